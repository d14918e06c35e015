import { type Path, settingKind, showInnerSettings, showKey, showValue, showVariableName } from './allowed';
import type { Stencil } from './stencil';
import { isCommon, isSecret } from './words';

const COMMENT = /^(?<mark>#---$|#|!|;|\/\/|--(?= ))/d;
const STRUCTURE = /^(---|[[\]{}(),;]{1,4})$/;
const SECTION = /^(?<open>\[)(?<key>[\w.-]+)(?<close>\])$/d;
const PAIR =
  /^(?:[\w.-]{1,80} {1,40}\|[ \t]+)?(?<lead>(?:(?:export|set|ENV|-)[ \t]+|\$env:)?["']?)(?<key>[A-Za-z_%][\w.%,[\]-]{0,300})(?<joint>["']?[ \t]{0,80}(?:[=:]|\{$)|[ \t](?=[\w-]+$))(?<value>.*)$/ds;
const VALUE_AND_MARK = /^(?<value> ?(?:"[^"]*"|'[^']*'|[\w.+-]*))(?<mark>,$|,?\s+#|(?<=^ )[{[|>]-?$)/d;
const TOOL = /^[^=:"']*\bkafka-(console-producer|producer-perf-test)\b/;
const LANDMARK =
  /\b(Producer|Consumer|Streams|AdminClient)Config values:|\bKafka version ?: ?\d+\.\d+\.\d+\s*$/;

interface Line {
  line: Stencil;
  indent: number;
  pair: RegExpExecArray | null;
}

/** What ends the comment or the quoted value that this line leaves open. */
function closerOf(text: string): string | undefined {
  if (/(^|\s)\/\*(?!.*\*\/)/.test(text.slice(0, 2000))) return '*/';
  if (text.lastIndexOf('<!--') > text.lastIndexOf('-->')) return '-->';
  const [, quote, rest = ''] = /^[^=:]*[=:][ \t]*("""|'''|["'`])(.*)$/s.exec(text) ?? [];
  return quote && !rest.replace(/\\./g, '').includes(quote) ? quote : undefined;
}

/** The lines that begin something. Comments, and lines that go on with a value, are left out and so stay hidden. */
function statements(file: Stencil): Line[] {
  const found: Line[] = [];
  let closer: string | undefined;
  let isContinued = false;
  let isTool = false;
  let foldedBelow = Number.POSITIVE_INFINITY;
  for (const whole of file.lines()) {
    const line = whole.trimmed();
    const { text } = line;
    const indent = whole.text.search(/\S/);
    if (indent < 0) continue;
    const isInside: boolean = closer !== undefined || isContinued || indent > foldedBelow;
    const comment: RegExpExecArray | null = isInside ? null : COMMENT.exec(text);
    if (comment) line.group(comment, 'mark').show();
    if (closer !== undefined && text.replace(/\\./g, '').includes(closer)) closer = undefined;
    // The further lines of a run of one of Kafka's tools hold its settings.
    isTool = isContinued ? isTool : !isInside && !comment && TOOL.test(text);
    if (isContinued && isTool && closer === undefined) showInnerSettings(line);
    isContinued = !comment && text.endsWith('\\');
    if (isInside || comment) continue;
    closer = closerOf(text);
    const pair = PAIR.exec(text);
    const { lead = '', joint = '', value = '' } = pair?.groups ?? {};
    const isFolding = joint.endsWith(':') && /^\s+[^\s#&{[]/.test(value);
    foldedBelow = isFolding ? indent + (lead.startsWith('-') ? lead.length : 0) : Number.POSITIVE_INFINITY;
    if (!/^(\/\*|<!--)/.test(text)) found.push({ line, indent, pair });
  }
  return found;
}

/** `host:9092`, `two words` and the padding of base64 look like a key with a value, too. */
function isPlainly({ groups: { joint = '', value = '' } = {} }: RegExpExecArray): boolean {
  if (joint.endsWith('=')) return /^[^=]/.test(value);
  return joint.endsWith('{') || (joint.endsWith(':') && /^(\s|$)/.test(value));
}

function isKey(pair: RegExpExecArray): boolean {
  const key = pair.groups?.key ?? '';
  return isPlainly(pair) || isCommon(key) || settingKind([key]) !== undefined;
}

function showPair(line: Stencil, pair: RegExpExecArray, path: Path, isSure: boolean): void {
  const [key, value] = [line.group(pair, 'key'), line.group(pair, 'value')];
  for (const name of ['lead', 'joint']) line.group(pair, name).show();
  showKey(key, isSure && isPlainly(pair) && !path.slice(0, -1).some(isSecret));
  // What follows `#` may be more of a secret.
  const marked = path.some(isSecret) ? null : VALUE_AND_MARK.exec(value.text);
  if (marked) value.group(marked, 'mark').show();
  if (key.text === 'name' && /^\s*[A-Z\d]+_\w+$/.test(value.text)) showVariableName(value.trimmed());
  else showValue(marked ? value.group(marked, 'value') : value, path);
}

/**
 * Properties, variables, INI and HOCON, and whatever no parser accepts: a log, a script, YAML with an error.
 * Its keys are sure only if `mayBeSure`, and every line is well formed.
 */
export function showLines(file: Stencil, mayBeSure: boolean): void {
  const lines = statements(file);
  const isSure =
    mayBeSure &&
    lines.every(({ line, pair }) => pair || STRUCTURE.test(line.text) || SECTION.test(line.text));
  let parents: { indent: number; key: string }[] = [];
  let variable = 'secret';
  for (const { line, indent, pair } of lines) {
    const section = SECTION.exec(line.text);
    const landmark = LANDMARK.exec(line.text);
    parents = parents.filter((parent) => parent.indent < indent).slice(-40);
    const path = parents.map(({ key }) => key);
    if (landmark) {
      line.show(landmark.index, landmark.index + landmark[0].length);
      showInnerSettings(line);
    } else if (section) {
      for (const name of ['open', 'close']) line.group(section, name).show();
      showKey(line.group(section, 'key'), false);
      parents = [{ indent: indent - 1, key: section.groups?.key ?? '' }];
    } else if (pair && isKey(pair)) {
      const { key = '', value = '' } = pair.groups ?? {};
      showPair(line, pair, [...path, key === 'value' ? variable : key], isSure);
      variable = key === 'name' ? value.trim() : 'secret';
      parents.push({ indent, key });
    } else if (STRUCTURE.test(line.text)) line.show();
    else {
      if (line.text.startsWith('- ')) line.show(0, 1);
      if (!path.some(isSecret)) showInnerSettings(line);
    }
  }
}
