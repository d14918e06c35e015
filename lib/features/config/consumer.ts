import { badValue } from './clients';
import { type Settings, Values } from './clients/client';
import type { Committing, ConsumerRules } from './clients/consumer-rules';
import { CONSUMER_RULES } from './clients/consumers';
import { FRAMEWORK_COMMITS, KEEPS_POLLING } from './consumer-frameworks';
import type { ConsumerDraft } from './dialects/dialect';
import { isConsumerSetting } from './dialects/keys';
import { enforceExactlyOnce } from './exactly-once';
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

function notesOf(values: Values, isOpen: (name: SettingName) => boolean): Remark<NoteCode>[] {
  const applying: [NoteCode, SettingName, string][] = [
    ['startsAtLatest', 'auto.offset.reset', 'latest'],
    ['readsAborted', 'isolation.level', 'read_uncommitted'],
  ];
  return applying
    .filter(([, name, value]) => !isOpen(name) && values.text(name) === value)
    .map(([code, name]) => values.remark(code, name));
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

function judged(draft: ConsumerDraft, context: FileContext): ConsumerCheck {
  const { text } = context;
  const rules = CONSUMER_RULES[draft.client];
  if (draft.dialect === 'unread' || !(rules ?? draft.commit)) return unjudged(draft, context);
  const clientVersion = releaseOf(draft, context) ?? rules?.version ?? '';
  const settings = settingsOf(draft, context);
  const enforced = draft.dialect === 'streams' ? enforceExactlyOnce(settings, 'streams', clientVersion) : {};
  const defaults = rules?.defaults(clientVersion) ?? {};
  const { good, bad } = rules ? readBy(rules, clientVersion, settings) : { good: settings, bad: [] };
  const values = new Values(good, defaults);
  const { when = 'unknown', why } = committingOf(draft, rules, values, text) ?? {};
  const deciding = [...values.asked];
  // An application may translate the values of its own keys.
  const unsure = [...openAmong(good), ...bad.filter(({ origin }) => origin === 'assumed')];
  const isOpen = (name: SettingName): boolean => unsure.some((setting) => setting.name === name);
  const timing = new Values(good, defaults);
  const conflicts = rules?.refusals?.(timing, clientVersion) ?? [];
  const refusals = [
    ...remarksOf(draft.refusals, text),
    ...(enforced.refusals ?? []).filter(({ key }) => key !== 'isolation.level'),
    ...bad.filter(({ name }) => !isOpen(name)).map(badValue),
    ...([...timing.asked].some(isOpen) ? [] : conflicts),
  ];
  const undecided = [
    ...remarksOf(draft.undecided, text),
    ...bad
      .filter(({ name }) => isOpen(name) && deciding.includes(name))
      .map(({ key = '', line }) => ({ code: 'ownValue' as const, key, line })),
  ];
  const isRefused = undecided.length === 0 && refusals.length > 0;
  const runs = undecided.length === 0 && !isRefused && !deciding.some(isOpen);
  const names = [...FRAMEWORK_ROWS, ...(when === 'transaction' ? deciding : []), ...CONSUMER_SETTINGS];
  const shown = rows(
    [...new Set(names)],
    new Map([...good, ...bad.map((each) => [each.name, each] as const)]),
    defaults,
  );
  const level = isOpen('isolation.level') ? '' : values.text('isolation.level');
  const check: ConsumerCheck = {
    ...unjudged(draft, context),
    clientVersion,
    guarantee: isRefused ? 'refused' : 'unknown',
    deciding: deciding.filter((name) => shown.some((row) => row.name === name)),
    isolation: level === 'read_committed' || level === 'read_uncommitted' ? level : 'unknown',
    settings: shown,
    refusals: isRefused ? refusals : [],
    missing: openAmong(good)
      .filter(({ name }) => deciding.includes(name) || names.includes(name))
      .map(missingOf),
    undecided,
    ignored: [...remarksOf(draft.unread, text), ...(enforced.ignored ?? [])],
  };
  if (!runs) return check;
  const pace = new Values(good, defaults);
  const recordTime = KEEPS_POLLING.includes(draft.dialect) ? undefined : rules?.recordTime?.(pace);
  return {
    ...check,
    guarantee: GUARANTEE_OF[when],
    commit: when,
    reason: why?.code ?? null,
    recordTime: recordTime && ![...pace.asked].some(isOpen) ? recordTime : null,
    notes: [...(why ? [why] : []), ...remarksOf(draft.notes, text), ...notesOf(values, isOpen)],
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
