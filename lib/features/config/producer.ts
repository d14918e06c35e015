import { answersOf, consumerOf, guaranteeOf, outageOf } from './answers';
import { badValue, CLIENT_RULES, startClient } from './clients';
import type { Defaults, Outcome, Settings } from './clients/client';
import type { Entry, Source } from './containers/source';
import type { ConsumerDraft, Draft, Given, Unread } from './dialects/dialect';
import { enforceExactlyOnce } from './exactly-once';
import { ignoredKeys } from './ignored';
import { otherKeyRemarks } from './other-keys';
import { GAP, resolveValue } from './placeholders';
import { remarksOf } from './remarks';
import { lineAt, unquoted } from './text';
import {
  type CheckOptions,
  type Client,
  CONSUMER_SETTINGS,
  type Effective,
  IN_FLIGHT,
  isModelled,
  type NoteCode,
  PRODUCER_SETTINGS,
  type ProducerCheck,
  type RefusalCode,
  type Remark,
  type Setting,
  type SettingName,
  type TopicCheck,
} from './types';

export interface Context {
  text: string;
  source: Source;
  options: CheckOptions;
  topic: TopicCheck;
}

const PRODUCER_ROWS = [
  'processing.guarantee',
  'exactly.once.support',
  ...PRODUCER_SETTINGS,
  'connect.retries',
] as const;
const MAX_VALUE_LENGTH = 80;

/** A value with a gap in it still has its fixed part, and code may join one on or draw one at random. */
function isNeverEmpty({ open = '' }: Entry, filled: string): boolean {
  return filled.replaceAll(GAP, '') !== '' || /["'] ?\+|\+ ?["']|^[$f]"|random|[gu]uid/i.test(open);
}

function settingOf(
  { name, value, origin, entry }: Given,
  draft: ConsumerDraft,
  { text, source, options }: Omit<Context, 'topic'>,
): Setting {
  if (!entry) return { name, value, origin };
  const { value: filled, variable, missing } = resolveValue(entry, source, options.variables);
  const setting = { name, origin, line: lineAt(text, entry.at), key: entry.written, variable };
  // Spring appends a number to its prefix, so even an empty one makes an id.
  const isPrefix = draft.dialect === 'spring-boot' && /prefix$/i.test(entry.key);
  if (missing) {
    const isId = name === 'transactional.id' && (isPrefix || isNeverEmpty(entry, filled));
    return { ...setting, value: isId ? filled || GAP : null };
  }
  if (filled === '' && isPrefix) return { ...setting, value: '0' };
  // A log and source code can say null; in a properties file it is a word like any other.
  const isNull = filled === 'null' && /^(log|code|kafkajs)$/.test(source.syntax);
  const isNoId =
    filled === '' && name === 'transactional.id' && (draft.client !== 'java' || origin === 'assumed');
  if (isNull || isNoId) return { ...setting, value: null, variable: undefined };
  // An application that maps its own keys usually takes any case.
  const own = unquoted(
    name === 'acks' ? filled.toLowerCase().replace('leader', '1').replace('none', '0') : filled,
  );
  return { ...setting, value: (origin === 'assumed' ? own : filled).slice(0, MAX_VALUE_LENGTH) };
}

export function settingsOf(draft: ConsumerDraft, context: Omit<Context, 'topic'>): Settings {
  const winners = new Map(draft.given.map((given) => [given.name, given]));
  return new Map([...winners].map(([name, given]) => [name, settingOf(given, draft, context)]));
}

/** A timeout decides the guarantee only where the client could refuse it. */
function decides(name: SettingName, settings: Settings): boolean {
  if (name === 'linger.ms' || name === 'request.timeout.ms')
    return settings.get('delivery.timeout.ms')?.line !== undefined;
  return /^(acks|retries|enable\.idempotence|max\.in|transactional|delivery|processing|exactly)/.test(name);
}

/** Whether a refusal stands whatever the open settings turn out to be. */
function isCertain({ code }: Remark<RefusalCode>, open: Setting[]): boolean {
  if (code === 'tooManyInFlight') return !open.some(({ name }) => name === 'enable.idempotence');
  return !code.startsWith('delivery');
}

function rows(names: readonly SettingName[], settings: Settings, defaults: Defaults): Setting[] {
  return names.flatMap((name): Setting | Setting[] => {
    const value = defaults[name] ?? (name === 'transactional.id' ? null : undefined);
    return settings.get(name) ?? (value === undefined ? [] : [{ name, value, origin: 'client-default' }]);
  });
}

/** The defaults as the client ends up with them: one setting can move another's. */
function adjusted(defaults: Defaults, effective: Effective): Defaults {
  return {
    ...defaults,
    acks: String(effective.acks),
    'enable.idempotence': String(effective.idempotent),
    retries: String(effective.retries),
    ...(defaults[IN_FLIGHT] && { [IN_FLIGHT]: String(effective.inFlight) }),
    ...(effective.deliveryTimeoutMs && { 'delivery.timeout.ms': String(effective.deliveryTimeoutMs) }),
  };
}

function notesOf(draft: Draft, settings: Settings, { effective, notes }: Outcome): Remark<NoteCode>[] {
  const byFramework = (name: SettingName, value: string): boolean =>
    settings.get(name)?.origin === 'framework-default' && settings.get(name)?.value === value;
  const { idempotent, acks, retries, inFlight } = effective;
  const applying: [NoteCode, SettingName, boolean][] = [
    ['frameworkAcks', 'acks', byFramework('acks', '1')],
    ['frameworkIdempotenceOff', 'enable.idempotence', byFramework('enable.idempotence', 'false')],
    ['canReorder', IN_FLIGHT, !idempotent && acks !== 0 && retries > 0 && inFlight > 1],
    ['transactionNeedsCode', 'transactional.id', effective.transactional && !draft.transactionSwitch],
    ['workerMustAgree', 'exactly.once.support', settings.get('exactly.once.support')?.value === 'required'],
  ];
  return [...applying.filter(([, , applies]) => applies).map(([code, key]) => ({ code, key })), ...notes];
}

/** Java reads a byte order mark as the first letters of the key behind it. */
export function withoutBomKey(draft: Draft): Draft {
  const hidden = draft.given.find(({ entry }) => entry?.behindBom)?.entry;
  if (!hidden || draft.client !== 'java') return draft;
  const unread: Unread[] = [...(draft.unread ?? []), { code: 'behindBom', entry: hidden }];
  return { ...draft, unread, given: draft.given.filter(({ entry }) => entry !== hidden) };
}

/** For a client that was seen and whose settings were not read. */
function unjudged(draft: Draft, { text, source, topic }: Context): ProducerCheck {
  return {
    name: draft.name ?? source.name ?? null,
    dialect: draft.dialect,
    client: draft.client,
    clientVersion: '',
    guarantee: 'unknown',
    acks: null,
    idempotent: null,
    settings: [],
    refusals: [],
    missing: [],
    undecided: remarksOf(draft.undecided, text),
    byVersion: [],
    ignored: [],
    notes: [],
    consumer: { inFile: false, isolation: 'unknown', commit: 'unknown', settings: [] },
    topic,
    effective: null,
    answers: null,
    outage: null,
  };
}

export function checkProducer(draft: Draft, context: Context): ProducerCheck {
  const { client, dialect, rivals = [], undecided = [] } = draft;
  if (dialect === 'unread' || !isModelled(client)) return unjudged(draft, context);
  const producer = judged(draft, client, context);
  const rival = rivals.find(
    ({ given = draft.given, client: other = client }) =>
      isModelled(other) && judged({ ...draft, given }, other, context).guarantee !== producer.guarantee,
  );
  return rival ? judged({ ...draft, undecided: [...undecided, rival] }, client, context) : producer;
}

function judged(draft: Draft, client: Client, context: Context): ProducerCheck {
  const { text, source, options, topic } = context;
  const { dialect } = draft;
  const rules = CLIENT_RULES[client];
  const clientVersion =
    (client === 'java' ? (options.clientVersion ?? source.version) : undefined) ?? rules.version;
  const settings = settingsOf(draft, context);
  const enforced = enforceExactlyOnce(settings, dialect, clientVersion);
  const outcome = startClient(client, clientVersion, settings);
  const { effective } = outcome;
  const others = otherKeyRemarks(draft, client, (entry) => resolveValue(entry, source, options.variables));
  const acks = settings.get('acks');
  const refusals = [
    ...remarksOf(draft.refusals, text),
    ...(enforced.refusals ?? []),
    ...(acks && draft.badAcks?.test(acks.value ?? '') ? [badValue(acks)] : []),
    ...outcome.refusals,
    ...remarksOf(others.refusals, text),
  ];
  const refused = new Set(others.refusals.map(({ entry }) => entry));
  const unread = ignoredKeys(draft, text).filter(
    ({ code, entry }) => !refused.has(entry) && !(code === 'overridden' && draft.undecided?.length),
  );
  const open = [...settings.values()].filter(
    ({ value, variable }) => value === null && variable !== undefined,
  );
  const undecided = remarksOf(
    [...(draft.undecided ?? []), ...(refusals.length > 0 ? [] : others.undecided)],
    text,
  );
  const isUnknown = undecided.length > 0 || open.some(({ name }) => decides(name, settings));
  const certain = refusals.filter(
    (refusal) => undecided.length === 0 && (!isUnknown || isCertain(refusal, open)),
  );
  const isRefused = certain.length > 0;
  const runs = !isUnknown && !isRefused;
  const plainDefaults = rules.defaults(clientVersion);
  const defaults = runs ? adjusted(plainDefaults, effective) : plainDefaults;
  const skipsFailed = draft.notes?.some(({ code }) => code === 'skips-failed-records') ?? false;
  const consumerRows = rows([...CONSUMER_SETTINGS, 'ack-mode'], settings, defaults);
  const consumer = consumerOf(consumerRows, draft, client, effective.transactional);
  const ownRows = rules.ownSettings.filter(
    (name) =>
      settings.get(name)?.origin === 'written' && name !== 'connect.retries' && dialect !== 'startup-log',
  );
  const check: ProducerCheck = {
    ...unjudged({ ...draft, client }, context),
    clientVersion,
    settings: rows([...PRODUCER_ROWS, ...ownRows], settings, defaults),
    refusals: certain,
    missing: open.map(({ name: key, line, variable: detail }) => ({ code: 'missing', key, line, detail })),
    undecided,
    ignored: [...remarksOf(unread, text), ...(enforced.ignored ?? [])],
    consumer,
  };
  if (!runs) return { ...check, guarantee: isRefused ? 'refused' : 'unknown' };
  return {
    ...check,
    guarantee: guaranteeOf(effective),
    acks: `${effective.acks}`,
    idempotent: effective.idempotent,
    notes: [...notesOf(draft, settings, outcome), ...remarksOf(draft.notes, text)],
    effective,
    answers: answersOf(effective, consumer, topic, skipsFailed),
    outage: outageOf(effective, draft.resends),
  };
}
