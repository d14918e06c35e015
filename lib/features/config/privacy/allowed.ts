// The allow-list. Readers find keys and values; what of them shows is decided here alone.

import { distance } from 'fastest-levenshtein';
import { CLIENT_SETTINGS } from '../types';
import type { Stencil } from './stencil';
import { isCommon, isMeasure, isSecret, wordsOf } from './words';

/** The keys that lead to a value, from the outermost. */
export type Path = string[];
export type SettingKind = 'delivery' | 'id' | 'profile';

/** A key in any spelling, so each dot is optional. */
const ending = (keys: string): RegExp =>
  new RegExp(`(^|\\.)(${keys.trim().split(/\s+/).join('|').replaceAll('.', '\\.?')})(\\.config)?$`);

const SETTINGS: [SettingKind, RegExp][] = [
  ['id', ending('transactional.id(.prefix)? transaction.id.prefix')],
  [
    'profile',
    ending(`spring.profiles(.active|.include|.default|.group[\\w.]+)? on.profile on.cloud.platform
      main.cloud.platform quarkus.profile micronaut.environments`),
  ],
  [
    'delivery',
    ending(`${CLIENT_SETTINGS.join(' ')}
      (required.)?acks? max.retries retry.count idempoten(ce|cy|t)(.enabled)? max.in.flight(.requests?)?
      (timeout|buffering.max|commit.interval).ms auto.commit(.enable|.offset)? auto.offset.reset ack.mode
      (processing|delivery?).guarantee exactly.once(.source)?.support (failure|commit|error|offset).strategy
      min.in.sync.replicas replication.factor`),
  ],
];

const SETTING_WORDS = `all none leader one true false yes no on off null t f read_committed read_uncommitted
  at_least_once at_most_once exactly_once exactly_once_v2 exactly_once_beta required requested enabled disabled
  preparing record batch time count count_time manual manual_immediate earliest latest fail ignore throttled
  checkpoint dead_letter_queue delayed_retry_topic sync async auto send_to_transaction sync_per_record
  async_per_record greedy marks fifo lifo rebootstrap generated smallest largest beginning end error classic consumer`
  .replaceAll('_', '')
  .split(/\s+/);

const NUMBER = /^[-+]?\d[\d_]{0,24}(\.\d{1,3})?([lL]|ms|[smhd]|[KMG]i?B?)?$/;
const SWITCH = /^(true|false|yes|no|on|off|null|~)$/i;
const KEY = /^[A-Za-z_%[][\w.%,:/"'[\]-]{0,300}$/;
const PLACEHOLDER = String.raw`(?:\$\{|\$\(|#\{|\{\{-?[ ]?|\$(?=[A-Z_]+\b))[\w.-]+|^[@%<][\w.-]+[@%>]$`;
const VALUE_PART = new RegExp(String.raw`(${PLACEHOLDER})|([\w.+-]+)|(?<=\s)#|[\s\S]`, 'g');

export function settingKind(path: Path): SettingKind | undefined {
  const words = wordsOf(path.slice(-6).join('.').slice(-300)).join('.');
  return SETTINGS.find(([, key]) => key.test(words.replace(/(\.\d+)+$/, '')))?.[0];
}

/** One of the words or numbers that a delivery setting takes, or a slip of one letter away from it. */
function isSettingWord(text: string): boolean {
  const word = text.toLowerCase().replace(/[_-]/g, '');
  return (
    NUMBER.test(text) ||
    /^\d\.\d\d?\.\d$/.test(text) ||
    SETTING_WORDS.some((known) => word === known || (known.length > 2 && distance(word, known) === 1))
  );
}

/**
 * `isSure` says that the text can only be a key. Otherwise it may be a line of a value, and just its common parts show.
 * So it is with two unknown parts in a row, as in a host name.
 */
export function showKey(key: Stencil, isSure: boolean): void {
  const { text } = key;
  if (!KEY.test(text)) return;
  const isOpen = isSure && !key.discreet;
  if (isCommon(text) || (isOpen && settingKind([text]))) {
    key.show();
    return;
  }
  const isWhole = isOpen && !/[:/]/.test(text);
  const parts = [...text.matchAll(isWhole || /^(?!.*__).*[a-z]/.test(text) ? /[\w-]+/g : /[^\W_]+/g)];
  const common = parts.map(({ 0: part, index }) => isCommon(part) || /^\[\d+\]/.test(text.slice(index - 1)));
  const shown = common.map(
    (is, at) => is || (isWhole && common[at - 1] !== false && common[at + 1] !== false),
  );
  if (!shown.includes(true)) return;
  let from = 0;
  for (const [at, { 0: part, index }] of parts.entries()) {
    if (shown[at]) continue;
    key.show(from, index);
    from = index + part.length;
  }
  key.show(from);
}

/** An id with a dot in it may be a host, and so may the default of a placeholder inside one. */
function isAllowedWord(word: string, kind: SettingKind, isDefault: boolean, discreet: boolean): boolean {
  if (kind === 'id') return word === 'null' || !(discreet || isDefault || word.includes('.'));
  return kind === 'profile' || isSettingWord(word) || isSettingWord(word.replace(/^-/, ''));
}

/** Up to the first thing that such a setting cannot hold. A placeholder shows its name. */
export function showSetting(value: Stencil, kind: SettingKind): void {
  let depth = 0;
  let isCut = false;
  // Profiles are joined by a comma or an operator. A word that follows without one is something else.
  let isJoined = true;
  for (const { 0: part, 1: placeholder, 2: word, index } of value.text.slice(0, 400).matchAll(VALUE_PART)) {
    const marks = kind === 'id' && depth === 0 ? /["']/ : /["':|&!(),#\s]/;
    const closes = depth > 0 && /^[})]$/.test(part);
    if (placeholder) isCut ||= kind === 'id' && value.discreet;
    else if (word) isCut ||= !isAllowedWord(word, kind, depth > 0, value.discreet);
    else isCut ||= !closes && !marks.test(part);
    if (word && kind === 'profile') isCut ||= !isJoined;
    isJoined = !word && (isJoined || /[,&|:]/.test(part));
    if (isCut && depth === 0) return;
    if (!isCut || closes) value.show(index, index + part.length);
    if (part === '#') return;
    if (placeholder) depth += placeholder.match(/[{(]/g)?.length ?? 0;
    if (closes) [depth, isCut] = [depth - 1, isCut && depth > 1];
  }
}

/** A long number under a key that measures nothing may be an account or a PIN. */
function isPlain(text: string, path: Path): boolean {
  if (path.length === 0 || path.some(isSecret)) return false;
  return SWITCH.test(text) || (NUMBER.test(text) && (text.length <= 3 || isMeasure(path.at(-1) ?? '')));
}

const INNER_SETTING =
  /(?<flag>\\n\\t|\$\{|\\?"|(?<![\w.\\-])(?:-D|--)?)(?<key>[A-Za-z%][\w.%[\]-]{0,200})(?<joint>\\?["']? ?[=:] ?\\?["']?|(?<=-acks) )(?=(?<value>(?:[\w.-]|\$\{[\w.:-]{1,99}\}){1,99})(?<close>\\?["'}])?)/dg;

/** Delivery settings inside other text, such as a command line or a line of a log. */
export function showInnerSettings(text: Stencil): void {
  for (const line of text.lines()) {
    for (const match of line.text.replace(/(^|\s)(#|\/\/).*/s, '').matchAll(INNER_SETTING)) {
      const kind = settingKind([match.groups?.key ?? '']);
      if (!kind) continue;
      for (const name of ['flag', 'joint', 'close']) line.group(match, name).show();
      showKey(line.group(match, 'key'), false);
      showSetting(line.group(match, 'value'), kind);
    }
  }
}

export function showValue(whole: Stencil, path: Path): void {
  const trimmed = whole.trimmed();
  const value = /^(["'`])[\s\S]*\1$/.test(trimmed.text) ? trimmed.insideQuotes() : trimmed;
  const kind = settingKind(path);
  if (kind) showSetting(value, kind);
  else if (isPlain(value.text, path)) value.show();
  else if (!path.some(isSecret)) showInnerSettings(value);
}

/** The name of a variable, where the file's own syntax takes it for a value. */
export function showVariableName(name: Stencil): void {
  showKey(name, /^\w+$/.test(name.text) && settingKind([name.text]) !== undefined);
}
