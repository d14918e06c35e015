import { answersOf, guaranteeOf, outageOf } from './answers';
import { badValue, CLIENT_RULES, startClient } from './clients';
import type { Defaults, Outcome, Settings } from './clients/client';
import { besideOf, checkConsumer } from './consumer';
import type { ClientDraft, Draft, Unread } from './dialects/dialect';
import { enforceExactlyOnce } from './exactly-once';
import { ignoredKeys } from './ignored';
import { otherKeyRemarks } from './other-keys';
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
  type Client,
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

export interface Context extends FileContext {
  topic: TopicCheck;
}

const PRODUCER_ROWS = [
  'processing.guarantee',
  'delivery.guarantee',
  'exactly.once.support',
  ...PRODUCER_SETTINGS,
  'connect.retries',
] as const;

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
export function withoutBomKey<Client extends ClientDraft>(draft: Client): Client {
  const hidden = draft.given.find(({ entry }) => entry?.behindBom)?.entry;
  if (!hidden || draft.client !== 'java') return draft;
  const unread: Unread[] = [...(draft.unread ?? []), { code: 'behindBom', entry: hidden }];
  return { ...draft, unread, given: draft.given.filter(({ entry }) => entry !== hidden) };
}

/** For a client that was seen and whose settings were not read. */
function unjudged(draft: Draft, context: Context): ProducerCheck {
  const { text, source, topic } = context;
  return {
    name: draft.name ?? source.name ?? null,
    line: lineOfClient(draft, context),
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
  const clientVersion = releaseOf({ ...draft, client }, context) ?? rules.version;
  const settings = settingsOf(draft, context);
  const enforced = enforceExactlyOnce(settings, dialect, clientVersion);
  const outcome = startClient(client, clientVersion, settings);
  const isUnflushed = draft.isUnflushed && outcome.effective.acks === 'all' && outcome.effective.retries > 0;
  const effective: Effective = { ...outcome.effective, ...(isUnflushed && { isUnflushed }) };
  const id = draft.beginsNoTransaction ? settings.get('transactional.id') : undefined;
  const others = otherKeyRemarks(draft, client, (entry) => resolveValue(entry, source, options.variables));
  const acks = settings.get('acks');
  const refusals = [
    ...remarksOf(draft.refusals, text),
    ...(enforced.refusals ?? []),
    ...(id?.value ? [{ code: 'beginsNoTransaction' as const, key: id.name, line: id.line }] : []),
    ...(acks && draft.badAcks?.test(acks.value ?? '') ? [badValue(acks)] : []),
    ...outcome.refusals,
    ...remarksOf(others.refusals, text),
  ];
  const refused = new Set(others.refusals.map(({ entry }) => entry));
  const unread = ignoredKeys(draft, text, 'producer').filter(
    ({ code, entry }) => !refused.has(entry) && !(code === 'overridden' && draft.undecided?.length),
  );
  const open = openAmong(settings);
  const undecided = [
    ...remarksOf(draft.undecided, text),
    ...(refusals.length > 0 ? [] : [...remarksOf(others.undecided, text), ...(outcome.undecided ?? [])]),
  ];
  const isUnknown = undecided.length > 0 || open.some(({ name }) => decides(name, settings));
  const certain = refusals.filter(
    (refusal) => undecided.length === 0 && (!isUnknown || isCertain(refusal, open)),
  );
  const isRefused = certain.length > 0;
  const runs = !isUnknown && !isRefused;
  const plainDefaults = rules.defaults(clientVersion);
  const defaults = runs ? adjusted(plainDefaults, effective) : plainDefaults;
  const assumed = checkConsumer(
    { ...draft, client, rivals: [], refusals: [], undecided: [], passedOn: [], scope: [], unread: [] },
    context,
  );
  const ownRows = rules.ownSettings.filter(
    (name) =>
      settings.get(name)?.origin === 'written' && name !== 'connect.retries' && dialect !== 'startup-log',
  );
  const check: ProducerCheck = {
    ...unjudged({ ...draft, client }, context),
    clientVersion,
    settings: rows([...PRODUCER_ROWS, ...ownRows], settings, defaults),
    refusals: certain,
    missing: open.map(missingOf),
    undecided,
    ignored: [
      ...remarksOf(unread, text),
      ...(enforced.ignored ?? []),
      ...(draft.hasConsumer ? [] : assumed.ignored),
    ],
    consumer: besideOf(assumed),
  };
  if (!runs) return { ...check, guarantee: isRefused ? 'refused' : 'unknown' };
  return {
    ...check,
    guarantee: guaranteeOf(effective),
    acks: `${effective.acks}`,
    idempotent: effective.idempotent,
    notes: [...notesOf(draft, settings, outcome), ...remarksOf(draft.notes, text)],
    effective,
    answers: answersOf(effective, assumed, topic, false),
    outage: rules.hasOutage?.(effective) === false ? null : outageOf(effective, draft.resends),
  };
}
