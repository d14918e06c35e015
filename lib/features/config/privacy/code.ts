import { settingKind, showSetting, showValue } from './allowed';
import type { Stencil } from './stencil';
import { isCommon, isSecret } from './words';

// What is left open runs to the end of the file, so a slip hides more and never less.
const TOKEN = new RegExp(
  [
    String.raw`(?<comment>(?:\/\/|#).*|\/\*[\s\S]*?(?:\*\/|$))`,
    String.raw`(?<string>"""[\s\S]*?(?:"""|$)|'''[\s\S]*?(?:'''|$)|@"(?:[^"]|"")*"?|r#+"[\s\S]*?(?:"#|$)|(?<quote>["'\x60])(?:\\[\s\S]|(?!\k<quote>)[^\\])*\k<quote>?)`,
    String.raw`(?<number>-?\d[\w.]*)`,
    String.raw`(?<name>[\p{L}_$][\p{L}\d_$]*)`,
    String.raw`(?<mark>\S)`,
  ].join('|'),
  'gu',
);
const KINDS = ['comment', 'string', 'number', 'name', 'mark'] as const;

interface Token {
  kind: (typeof KINDS)[number];
  part: Stencil;
  /** The text that follows, for a look ahead. */
  next: string;
  beginsLine: boolean;
}

function tokensOf(file: Stencil): Token[] {
  let end = 0;
  return Array.from(file.text.matchAll(TOKEN), ({ 0: text, index, groups = {} }) => {
    const beginsLine = /[\r\n]/.test(file.text.slice(end, index));
    end = index + text.length;
    const kind = KINDS.find((each) => groups[each] !== undefined) ?? 'mark';
    return { kind, part: file.part(index, end), next: file.text.slice(end, end + 12), beginsLine };
  });
}

export function showCommentMarks(comment: Stencil): void {
  comment.show(0, comment.text.startsWith('#') ? 1 : 2);
  if (/^\/\*[\s\S]*\*\/$/.test(comment.text)) comment.show(comment.text.length - 2);
}

/** A quote in a regular expression, or a string within a string, turns strings and code inside out. */
function isMisread({ kind, part: { text } }: Token): boolean {
  if (kind !== 'string') return false;
  const quote = /"""|'''|["'`]/.exec(text)?.[0] ?? '';
  if (text.lastIndexOf(quote) === text.indexOf(quote)) return true;
  if (quote.length > 1) return false;
  return (quote !== '`' && /[\r\n]/.test(text)) || text.lastIndexOf('{') > text.lastIndexOf('}');
}

/** The names that the code calls, assigns to or declares. Prose and the parts of a host name do none of that. */
function ownNames(tokens: Token[]): Set<string> {
  if (tokens.some(isMisread)) return new Set();
  const declared = tokens.filter(
    ({ kind, next }, at) =>
      kind === 'name' &&
      (/^(\(|<\w|\{| :?= |=["'\d]|: )/.test(next) ||
        (/^(class|new|interface|[(<])$/.test(tokens[at - 1]?.part.text ?? '') && /^[ ,)>\r\n]/.test(next))),
  );
  return new Set(declared.map(({ part }) => part.text));
}

function keyOf({ kind, part: { text }, next }: Token): string | undefined {
  if (kind === 'name')
    return /^(\s*([:=(]|to )|\]\s*=)/.test(next) || /_[A-Z]+$/.test(text) ? text : undefined;
  const key =
    kind === 'string' && /^\s*([,:\]]|=>|to )/.test(next) ? /^.([a-z][\w.-]*).$/.exec(text)?.[1] : undefined;
  return key && (key.includes('.') || settingKind([key]) || isSecret(key)) ? key : undefined;
}

/** Source code in the C family, Python or Go: its syntax and names, and of its literals only keys and settings. */
export function showCode(file: Stencil): void {
  const tokens = tokensOf(file);
  const names = file.discreet ? new Set() : ownNames(tokens);
  // The key whose value is being read, and whether that value has begun.
  let key: string | undefined;
  let hasBegun = false;
  for (const token of tokens) {
    const { kind, part, beginsLine } = token;
    const { text } = part;
    if (kind === 'comment') {
      showCommentMarks(part);
      continue;
    }
    if (hasBegun && (beginsLine || /^[,;)}]$/.test(text))) [key, hasBegun] = [undefined, false];
    const isSecretValue = key !== undefined && isSecret(key) && !settingKind([key]);
    const setting = key === undefined ? undefined : settingKind([key]);
    const ownKey = isSecretValue ? undefined : keyOf(token);
    if (kind === 'mark') {
      if ((isSecretValue && hasBegun ? /[().[\]]/ : /[()[\]{}<>.,;:=+*?!&|@/-]/).test(text)) part.show();
      if (/^[;)}]$/.test(text)) key = undefined;
    } else if (kind === 'name') {
      const isBareSecret = isSecretValue && !hasBegun && !/^[.(]/.test(token.next);
      const isNamed = setting === 'delivery' && !file.discreet && !/^\.(?![A-Za-z]*[A-Z])/.test(token.next);
      if (text === 'to' || (!isBareSecret && (isCommon(text) || names.has(text) || isNamed))) part.show();
      else if (setting === 'delivery') showSetting(part, setting);
    } else if (ownKey && isCommon(ownKey)) part.show();
    else if (kind === 'number' || /^["'`](?!["']{2})/.test(text)) showValue(part, [key ?? 'secret']);
    // A call such as `String.valueOf(` is part of a setting's value.
    if (ownKey && !(setting && token.next.startsWith('('))) [key, hasBegun] = [ownKey, false];
    else if (kind !== 'mark' && text !== 'to') hasBegun = true;
  }
}
