import type { Defaults, Settings } from './clients/client';
import type { Entry, Source } from './containers/source';
import type { ClientDraft, ConsumerDraft, Given } from './dialects/dialect';
import { GAP, resolveValue } from './placeholders';
import { lineAt, unquoted } from './text';
import type { CheckOptions, Remark, Setting, SettingName } from './types';

export interface FileContext {
  text: string;
  source: Source;
  options: CheckOptions;
}

const MAX_VALUE_LENGTH = 80;

/** A value with a gap in it still has its fixed part, and code may join one on or draw one at random. */
function isNeverEmpty({ open = '' }: Entry, filled: string): boolean {
  return filled.replaceAll(GAP, '') !== '' || /["'] ?\+|\+ ?["']|^[$f]"|random|[gu]uid/i.test(open);
}

function settingOf(
  { name, value, origin, entry, translate = String }: Given,
  draft: ClientDraft,
  { text, source, options }: FileContext,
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
  return { ...setting, value: translate(origin === 'assumed' ? own : filled).slice(0, MAX_VALUE_LENGTH) };
}

export function settingsOf(draft: ClientDraft, context: FileContext): Settings {
  const winners = new Map(draft.given.map((given) => [given.name, given]));
  return new Map([...winners].map(([name, given]) => [name, settingOf(given, draft, context)]));
}

export function lineOfClient({ anchor, given }: ConsumerDraft, { text, source }: FileContext): number {
  const entry = anchor ?? given.findLast((each) => each.entry)?.entry ?? source.entries[0];
  return lineAt(text, entry?.at ?? 0);
}

export function rows(names: readonly SettingName[], settings: Settings, defaults: Defaults): Setting[] {
  return names.flatMap((name): Setting | Setting[] => {
    const value = defaults[name] ?? (name === 'transactional.id' ? null : undefined);
    return settings.get(name) ?? (value === undefined ? [] : [{ name, value, origin: 'client-default' }]);
  });
}

/** Those that wait for a variable. */
export function openAmong(settings: Settings): Setting[] {
  return [...settings.values()].filter(({ value, variable }) => value === null && variable !== undefined);
}

export function missingOf({ name: key, line, variable: detail }: Setting): Remark<'missing'> {
  return { code: 'missing', key, line, detail };
}

/** Only the rules of the Java client and of kafka-python know earlier releases. */
export function releaseOf({ client }: ClientDraft, { options, source }: FileContext): string | undefined {
  return client === 'java' || client === 'kafka-python'
    ? (options.clientVersion ?? source.version)
    : undefined;
}
