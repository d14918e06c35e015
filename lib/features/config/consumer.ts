import { badValue } from './clients';
import { type Defaults, type Settings, Values } from './clients/client';
import type { Committing, ConsumerRules } from './clients/consumer-rules';
import { CONSUMER_RULES } from './clients/consumers';
import { FRAMEWORK_COMMITS, KEEPS_POLLING } from './consumer-frameworks';
import type { ConsumerDraft } from './dialects/dialect';
import { isConsumerSetting } from './dialects/keys';
import { type Enforced, enforceExactlyOnce } from './exactly-once';
import { ignoredKeys } from './ignored';
import { otherConsumerKeyRemarks } from './other-keys';
import { resolveValue } from './placeholders';
import { remarksOf } from './remarks';
import {
  type FileContext,
  lineOfClient,
  missingOf,
  openAmong,
  releaseOf,
  rows,
  settingsOf,
} from './settings';
import {
  CONSUMER_SETTINGS,
  type Commit,
  type ConsumerBeside,
  type ConsumerCheck,
  type ConsumerGuarantee,
  type NoteCode,
  type RefusalCode,
  type Remark,
  type Setting,
  type SettingName,
} from './types';

const GUARANTEE_OF: Record<Commit, ConsumerGuarantee> = {
  before: 'can-lose',
  'auto-early': 'can-lose',
  auto: 'at-least-once',
  after: 'at-least-once',
  manual: 'at-least-once',
  transaction: 'transactional',
  unknown: 'unknown',
};

const FRAMEWORK_ROWS = ['processing.guarantee', 'ack-mode', 'commit-strategy'] as const;
const NOTED_VALUES: [NoteCode, SettingName, value: string][] = [
  ['startsAtLatest', 'auto.offset.reset', 'latest'],
  ['readsAborted', 'isolation.level', 'read_uncommitted'],
];
const BESIDE_ROWS = /^(isolation\.level|enable\.auto\..*|ack-mode)$/;

/** The settings as the client understands them. One that it cannot read is left out of the other rules. */
function readBy(
  rules: ConsumerRules,
  version: string,
  settings: Settings,
): { good: Settings; bad: Setting[] } {
  const defaults = rules.defaults(version);
  const good: Settings = new Map();
  const bad: Setting[] = [];
  for (const [name, setting] of settings) {
    if (isConsumerSetting(name) && defaults[name] === undefined) continue;
    const isRead = isConsumerSetting(name) && setting.value !== null;
    const value = isRead ? rules.read(name, setting.value ?? '') : setting.value;
    if (isRead && value === null) bad.push(setting);
    else good.set(name, { ...setting, value });
  }
  return { good, bad };
}

function committingOf(
  { commit, dialect }: ConsumerDraft,
  rules: ConsumerRules | undefined,
  values: Values,
  text: string,
): Committing | undefined {
  if (commit) return { when: commit.when, why: remarksOf([commit.why], text)[0] as Remark<NoteCode> };
  return rules && (FRAMEWORK_COMMITS[dialect]?.(values) ?? rules.commit(values));
}

function unjudged(draft: ConsumerDraft, context: FileContext): ConsumerCheck {
  const { text, source } = context;
  const undecided = remarksOf(draft.undecided, text);
  return {
    name: draft.name ?? source.name ?? null,
    line: lineOfClient(draft, context),
    dialect: draft.dialect,
    client: draft.client,
    clientVersion: '',
    guarantee: 'unknown',
    commit: 'unknown',
    reason: null,
    deciding: [],
    isolation: 'unknown',
    recordTime: null,
    settings: [],
    refusals: [],
    missing: [],
    undecided: undecided.length > 0 ? undecided : [{ code: 'consumerNotModelled', key: '' }],
    ignored: [],
    notes: [],
  };
}

/** A consumer's settings, as its framework and its client leave them. */
interface Started {
  rules?: ConsumerRules;
  version: string;
  defaults: Defaults;
  good: Settings;
  bad: Setting[];
  /** Whether it waits for a variable, or has a value that the application's own code may translate. */
  isOpen(name: SettingName): boolean;
  enforced: Enforced;
}

function started(draft: ConsumerDraft, context: FileContext): Started {
  const rules = CONSUMER_RULES[draft.client];
  const version = releaseOf(draft, context) ?? rules?.version ?? '';
  const settings = settingsOf(draft, context);
  const enforced = draft.dialect === 'streams' ? enforceExactlyOnce(settings, 'streams', version) : {};
  const { good, bad } = rules ? readBy(rules, version, settings) : { good: settings, bad: [] };
  const unsure = [...openAmong(good), ...bad.filter(({ origin }) => origin === 'assumed')];
  const isOpen = (name: SettingName): boolean => unsure.some((setting) => setting.name === name);
  return { rules, version, defaults: rules?.defaults(version) ?? {}, good, bad, isOpen, enforced };
}

/** A rule's answer counts only if each setting that it has looked at is known. */
function ifKnown<Answer>(
  { good, defaults, isOpen }: Started,
  rule: (values: Values) => Answer,
): Answer | undefined {
  const values = new Values(good, defaults);
  const answer = rule(values);
  return [...values.asked].some(isOpen) ? undefined : answer;
}

function refusalsOf(client: Started): Remark<RefusalCode>[] {
  const { rules, version, bad, isOpen, enforced } = client;
  return [
    ...(enforced.refusals ?? []).filter(({ key }) => key !== 'isolation.level'),
    ...bad.filter(({ name }) => !isOpen(name)).map(badValue),
    ...(ifKnown(client, (values) => rules?.refusals?.(values, version)) ?? []),
  ];
}

function notesOf(client: Started): Remark<NoteCode>[] {
  return NOTED_VALUES.flatMap(
    ([code, name, value]) =>
      ifKnown(client, (values) => (values.text(name) === value ? values.remark(code, name) : [])) ?? [],
  );
}

function verdictOf(
  draft: ConsumerDraft,
  client: Started,
  { when, why }: Committing,
  text: string,
): Partial<ConsumerCheck> {
  const noted = notesOf(client);
  // Whenever it commits, its successor begins behind all that it had not done.
  const forgets = draft.hasNoLastingGroup && noted.some(({ code }) => code === 'startsAtLatest');
  const reason: Remark<NoteCode> = forgets ? { code: 'newGroupAtEachStart', key: '' } : why;
  const timed = KEEPS_POLLING.includes(draft.dialect) ? undefined : client.rules?.recordTime;
  return {
    guarantee: forgets ? 'can-lose' : GUARANTEE_OF[when],
    commit: when,
    reason: reason.code,
    recordTime: (timed && ifKnown(client, timed)) ?? null,
    notes: [reason, ...remarksOf(draft.notes, text), ...noted],
  };
}

/** Such a default is not worth a row. */
function isBesideThePoint(name: SettingName, commit: Commit): boolean {
  return name === 'auto.commit.interval.ms' ? !commit.startsWith('auto') : /^(heartbeat|group)\./.test(name);
}

function judged(draft: ConsumerDraft, context: FileContext): ConsumerCheck {
  const { text, source, options } = context;
  const client = started(draft, context);
  const { rules, defaults, good, bad, isOpen } = client;
  const values = new Values(good, defaults);
  const committing = committingOf(draft, rules, values, text);
  if (draft.dialect === 'unread' || !committing) return unjudged(draft, context);
  const deciding = [...values.asked];
  const others = otherConsumerKeyRemarks(draft, (entry) => resolveValue(entry, source, options.variables));
  const refusals = [
    ...remarksOf([...(draft.refusals ?? []), ...others.refusals], text),
    ...refusalsOf(client),
  ];
  const undecided = [
    ...remarksOf([...(draft.undecided ?? []), ...(refusals.length > 0 ? [] : others.undecided)], text),
    ...bad
      .filter(({ name }) => isOpen(name) && deciding.includes(name))
      .map(({ key = '', line }) => ({ code: 'ownValue' as const, key, line })),
  ];
  const isRefused = undecided.length === 0 && refusals.length > 0;
  const all: Settings = new Map([...good, ...bad.map((each) => [each.name, each] as const)]);
  const names = new Set([
    ...deciding.filter((name) => all.has(name) || name in defaults),
    ...FRAMEWORK_ROWS,
    ...CONSUMER_SETTINGS,
  ]);
  const settings = rows([...names], all, defaults).filter(
    ({ name, origin }) => origin !== 'client-default' || !isBesideThePoint(name, committing.when),
  );
  const level = ifKnown(client, (each) => each.text('isolation.level'));
  const runs = undecided.length === 0 && !isRefused && !deciding.some(isOpen);
  return {
    ...unjudged(draft, context),
    clientVersion: client.version,
    guarantee: isRefused ? 'refused' : 'unknown',
    deciding: deciding.filter((name) => names.has(name) && settings.some((row) => row.name === name)),
    isolation: level === 'read_committed' || level === 'read_uncommitted' ? level : 'unknown',
    settings,
    refusals: isRefused ? refusals : [],
    missing: openAmong(good)
      .filter(({ name }) => names.has(name))
      .map(missingOf),
    undecided,
    ignored:
      undecided.length > 0
        ? []
        : [
            ...remarksOf(ignoredKeys(draft, text, 'consumer'), text),
            ...(client.enforced.ignored ?? []).filter(({ key }) => /commit|isolation/i.test(key)),
          ],
    ...(runs && verdictOf(draft, client, committing, text)),
  };
}

export function checkConsumer(draft: ConsumerDraft, context: FileContext): ConsumerCheck {
  const { rivals = [], undecided = [] } = draft;
  const consumer = judged(draft, context);
  const rival = rivals.find(
    ({ given = draft.given, client = draft.client }) =>
      judged({ ...draft, given, client }, context).guarantee !== consumer.guarantee,
  );
  return rival ? judged({ ...draft, undecided: [...undecided, rival] }, context) : consumer;
}

/** What a producer's answers take from a consumer. */
export function besideOf({ isolation, commit, settings }: ConsumerCheck, index?: number): ConsumerBeside {
  return {
    inFile: index !== undefined,
    index,
    isolation,
    commit,
    settings: settings.filter(({ name }) => BESIDE_ROWS.test(name)),
  };
}
