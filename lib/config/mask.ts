import { readSources } from './containers/read';
import type { Entry, Source } from './containers/source';
import { ConfigError } from './error';
import { applyEdits, bare, type Edit } from './text';

export const MASK = '••••••';

const SECRET_WORD =
  'pass(?:word|wd|wort|phrase|code)?|pwd?|psw|kennwort|secrets?|token|credentials?|authorization|user[._-]?info|connection[._-]?string|(?:api|access|secret|private|shared|account|license|keystore|ssl|encryption|signing|master|hmac|aes)[._-]?key|key[._-]?pem';
/** What may follow such a word in a key that still holds the secret itself. */
const QUALIFIER =
  'config|value|hash|base64|b64|data|plain|enc(?:rypted)?|prod(?:uction)?|stag(?:e|ing)|dev|test|qa|old|new|primary|secondary|\\d+';
const SECRET_KEY = new RegExp(`(${SECRET_WORD}|jaas(config)?)(${QUALIFIER})?$|connectionstrings`);
const QUOTED = String.raw`\\"[^\n]*?\\"|"(?:[^"\\\n]|\\.)*"|'[^'\n]*'`;
/** For comments, logs, and files that are not valid yet. The last group is the secret. */
const IN_TEXT = [
  new RegExp(
    String.raw`(?:${SECRET_WORD})(?:[._-]?(?:${QUALIFIER}))?\\?["'\]]{0,2}[ \t]*(?:[:=]|[,(](?=[ \t]*["']))[ \t]*(${QUOTED}|(?![[{|>&*"'\\=])[^\s"'\\]+(?<![,;)}]))`,
    'dgi',
  ),
  // user:password@host, with or without a scheme; then a token as the user and a signed address.
  /\w:\/\/[^\s:/]{0,200}:(?!\d{1,5}[/,?])([^\s"']{1,200})@/dg,
  /(?<=^|[\s"'=,])[\w.%-]{1,100}:(?!\/\/)([^\s"'=]{1,200})@(?!sha\d)[\w[]/dgm,
  /\w:\/\/([^\s:/@"']{16,200})@/dg,
  /[?&](?:sig|signature|key|code|auth)=([^\s&"']+)/dgi,
  /(?:\b(?:Bearer|Basic)[ \t]|\s--?(?:password|token|secret)[ \t]|\s(?:-u|--user)[ \t]["']?[\w.-]+:)([^\s"']{6,})/dg,
  new RegExp(
    String.raw`name:[ \t]*["']?[\w.-]{0,100}(?:${SECRET_WORD})["']?\s+(?:#[ \t]*)?value:[ \t]*(${QUOTED}|[^\s|>]+)`,
    'dgi',
  ),
  /-----BEGIN [A-Z\d ]*PRIVATE KEY(?: BLOCK)?-----((?:(?!-----)[\s\S])*)/dg,
];

/** A reference to a secret, or a switch. */
const NO_SECRET =
  /^["']?(\$\{[\w.-]+\}|\$\{(file|env|secrets):[^}]*\}?|\$\{[\w.-]+|\$\w+|\[hidden\]|null|true|false)["']?$/;

/** Long and drawn by a machine, as keys and tokens are: hexadecimal, or mixed and not made of words. */
function looksRandom(token: string): boolean {
  if (/^(?!\d+$)[\da-f]{32,}$/i.test(token) || /^(AKIA|ASIA)[A-Z\d]{16}$/.test(token)) return true;
  const inWords = token.match(/[A-Z]?[a-z]{3,}|(?<=^|_)[A-Z]{3,}(?=_|$)/g)?.join('').length ?? 0;
  return [/[a-z]/, /[A-Z]/, /\d/].every((kind) => kind.test(token)) && inWords < 0.55 * token.length;
}

/** Keeps what gives the value its shape: quotes, indentation, a block's header and continuation marks. */
function hidden(value: string): string {
  if (NO_SECRET.test(value.trim())) return value;
  const [, open = '', inner = value, close = ''] =
    /^(\\?["'`]|[|>][-+]?\r?\n)([\s\S]*?)(\\?["'`])?$/.exec(value) ?? [];
  const isBlock = /^[|>]/.test(open);
  return (
    open +
    (isBlock ? inner + close : inner).replace(/[^\s\\](?:[^\r\n]*[^\s\\])?/g, MASK) +
    (isBlock ? '' : close)
  );
}

function maskedEntry(text: string, source: Source, { span }: Entry): Edit {
  const raw = text.slice(span.start, span.end);
  // A masked number is valid JSON only in quotes.
  if (source.syntax === 'json' && /^-?\d/.test(raw)) return { ...span, text: `"${MASK}"` };
  const isCode = source.syntax === 'code' || source.syntax === 'kafkajs';
  return {
    ...span,
    text: isCode
      ? raw.replace(/"""[\s\S]*?"""|"(?:[^"\\\n]|\\.)*"|'[^'\n]*'|`[^`]*`/g, (literal) =>
          literal.startsWith('"""') ? `"""${hidden(literal.slice(3, -3))}"""` : hidden(literal),
        )
      : hidden(raw),
  };
}

function secretEntries(text: string, fileName?: string): Edit[] {
  try {
    return readSources(text, fileName).flatMap((source) =>
      source.entries
        .filter(({ key }) => source.secret || SECRET_KEY.test(bare(key)))
        .map((entry) => maskedEntry(text, source, entry)),
    );
  } catch (error) {
    // A file with a slip in it is shown so that it can be mended; one that is no configuration is not.
    if (error instanceof ConfigError && error.code !== 'binary' && error.code !== 'tooLarge') return [];
    throw error;
  }
}

/** The same file, line for line and still valid, without its passwords, tokens and keys. */
export function maskSecrets(text: string, fileName?: string): string {
  const byName = IN_TEXT.reduce(
    (masked, pattern) => {
      const spans = [...masked.matchAll(pattern)].map((match) => match.indices?.at(-1) ?? [0, 0]);
      return applyEdits(
        masked,
        spans.map(([start = 0, end = 0]) => ({ start, end, text: hidden(masked.slice(start, end)) })),
      );
    },
    applyEdits(text, secretEntries(text, fileName)),
  );
  return byName.replace(/(?<!\\)[\w+/-]{20,}/g, (token) => (looksRandom(token) ? MASK : token));
}
