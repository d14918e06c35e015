import { answersOf, consumerOf, guaranteeOf, outageOf } from './answers';
import { badValue, CLIENT_RULES, startClient } from './clients';
import type { Defaults, Outcome, Settings } from './clients/client';
import type { Entry, Source } from './containers/source';
import type { Draft, Given, Unread } from './dialects/dialect';
import { enforceExactlyOnce } from './exactly-once';
import { ignoredKeys } from './ignored';
import { GAP, resolveValue } from './placeholders';
import { lineAt } from './text';
import {
  type CheckOptions,
  CONSUMER_SETTINGS,
  type Effective,
  type Finding,
  IN_FLIGHT,
  type NoteCode,
  PRODUCER_SETTINGS,
  type ProducerCheck,
  type RefusalCode,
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
  draft: Draft,
  { text, source, options }: Context,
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
  if (filled === 'null' && /^(log|code|kafkajs)$/.test(source.syntax))
    return { ...setting, value: null, variable: undefined };
  if (filled === '' && name === 'transactional.id' && (draft.client !== 'java' || origin === 'assumed')) {
    return { ...setting, value: null, variable: undefined };
  }
  // An application that maps its own keys usually takes any case.
  const mapped =
    origin === 'assumed' && name === 'acks'
      ? filled.toLowerCase().replace('leader', '1').replace('none', '0')
      : filled;
  return { ...setting, value: mapped.slice(0, MAX_VALUE_LENGTH) };
}

/** A timeout decides the guarantee only where the client could refuse it. */
function decides(name: SettingName, settings: Settings): boolean {
  if (name === 'linger.ms' || name === 'request.timeout.ms')
    return settings.get('delivery.timeout.ms')?.line !== undefined;
  return /^(acks|retries|enable\.idempotence|max\.in|transactional|delivery|processing|exactly)/.test(name);
}

/** Whether a refusal stands whatever the open settings turn out to be. */
function isCertain({ code }: Finding<RefusalCode>, open: Setting[]): boolean {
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

function notesOf(draft: Draft, settings: Settings, { effective, notes }: Outcome): Finding<NoteCode>[] {
  const byFramework = (name: SettingName, value: string): boolean =>
    settings.get(name)?.origin === 'framework-default' && settings.get(name)?.value === value;
  const applying: [NoteCode, SettingName, boolean][] = [
    ['frameworkAcks', 'acks', byFramework('acks', '1')],
    ['frameworkIdempotenceOff', 'enable.idempotence', byFramework('enable.idempotence', 'false')],
    [
      'canReorder',
      IN_FLIGHT,
      !effective.idempotent && effective.acks !== 0 && effective.retries > 0 && effective.inFlight > 1,
    ],
    ['transactionNeedsCode', 'transactional.id', effective.transactional && !draft.transactionSwitch],
    ['workerMustAgree', 'exactly.once.support', settings.get('exactly.once.support')?.value === 'required'],
  ];
  return [
    ...applying.filter(([, , applies]) => applies).map(([code, key]) => ({ code, key })),
    ...notes,
    ...(draft.notes ?? []).map((code) => ({ code, key: '' })),
  ];
}

/** Java reads a byte order mark as the first letters of the key behind it. */
export function withoutBomKey(draft: Draft): Draft {
  const hidden = draft.given.find(({ entry }) => entry?.behindBom)?.entry;
  if (!hidden || draft.client !== 'java') return draft;
  const unread: Unread[] = [...(draft.unread ?? []), { code: 'behindBom', entry: hidden }];
  return { ...draft, unread, given: draft.given.filter(({ entry }) => entry !== hidden) };
}

export function checkProducer(draft: Draft, context: Context): ProducerCheck {
  const { text, source, options, topic } = context;
  const { client, dialect } = draft;
  const clientVersion =
    (client === 'java' ? (options.clientVersion ?? source.version) : undefined) ??
    CLIENT_RULES[client].version;
  const winners = new Map(draft.given.map((given) => [given.name, given]));
  const settings: Settings = new Map(
    [...winners].map(([name, given]) => [name, settingOf(given, draft, context)]),
  );
  const enforced = enforceExactlyOnce(settings, clientVersion);
  const outcome = startClient(client, clientVersion, settings);
  const { effective } = outcome;
  const unread = ignoredKeys(draft, text).map(({ code, entry, detail }) => ({
    code,
    key: entry.written,
    line: lineAt(text, entry.at),
    detail,
  }));
  // librdkafka stops at a key that it does not know, where the other clients pass over it.
  const unknown =
    client === 'librdkafka' && dialect === 'plain' && !draft.name
      ? unread.filter(({ code }) => code === 'notRead' || code === 'topicSetting')
      : [];
  const acks = settings.get('acks');
  const refusals = [
    ...enforced.refusals,
    ...(acks && draft.badAcks?.test(acks.value ?? '') ? [badValue(acks)] : []),
    ...outcome.refusals,
    ...unknown.map((key) => ({ ...key, code: 'unknownProperty' as const })),
  ];
  const open = [...settings.values()].filter(
    ({ value, variable }) => value === null && variable !== undefined,
  );
  const isUnknown = open.some(({ name }) => decides(name, settings));
  const certain = refusals.filter((refusal) => !isUnknown || isCertain(refusal, open));
  const isRefused = certain.length > 0;
  const runs = !isUnknown && !isRefused;
  const plainDefaults = CLIENT_RULES[client].defaults(clientVersion);
  const defaults = runs ? adjusted(plainDefaults, effective) : plainDefaults;
  const { transactional } = effective;
  const consumer = consumerOf(rows([...CONSUMER_SETTINGS, 'ack-mode'], settings, defaults), {
    inFile: draft.hasConsumer,
    client,
    dialect,
    transactional,
  });
  return {
    name: draft.name ?? source.name ?? null,
    dialect,
    client,
    clientVersion,
    guarantee: runs ? guaranteeOf(effective) : isRefused ? 'refused' : 'unknown',
    acks: runs ? `${effective.acks}` : null,
    idempotent: runs ? effective.idempotent : null,
    settings: rows(PRODUCER_ROWS, settings, defaults),
    refusals: certain,
    missing: open.map(({ name, line, variable }) => ({ code: 'missing', key: name, line, detail: variable })),
    ignored: [...unread.filter((key) => !unknown.includes(key)), ...enforced.ignored],
    notes: runs ? notesOf(draft, settings, outcome) : [],
    consumer,
    topic,
    effective: runs ? effective : null,
    answers: runs ? answersOf(effective, consumer, topic) : null,
    outage: runs ? outageOf(effective) : null,
  };
}
