const MASK = '•••';

const NAME = String.raw`[a-z\d][\w-]{0,62}(?:\.[a-z\d][\w-]{0,62}){0,9}`;
const START = String.raw`(?<![\w.-])(?<!\$\{)`;
const ENDINGS = 'com|net|org|io|de|at|ch|eu|uk|cloud|internal|intern|intra|intranet|local|lan|corp|svc|bank';
/** `linger.ms:20000` is a setting. */
const NO_SETTING = '(?<![._-]ms|size|bytes|memory|retries|records|timeout)';

/** What is a host wherever it stands, in a comment too. */
const ANYWHERE = [
  new RegExp(String.raw`(?<=://(?:[^\s/@]{1,200}@)?)(?![^\s/@]{0,200}@)${NAME}`, 'gi'),
  new RegExp(String.raw`${START}${NAME}${NO_SETTING}(?=\\?:(?:\d{4,5}|443)\b)`, 'gi'),
  new RegExp(String.raw`${START}${NAME}\.(?:${ENDINGS})(?![\w-]|\.\w|["'\]]*[ \t]*(?:=|:(?!\d)))`, 'gi'),
  /(?<![\w.])\d{1,3}(?:\.\d{1,3}){3}(?![\w.]\w)/g,
  /(?<=\[)[\da-f]{0,4}(?::[\da-f]{0,4}){2,7}(?=\])/gi,
];

/** A key that names hosts, and its value: the rest of the line, and the list items or continued lines below. */
const HOST_SETTING =
  /((?:servers?|brokers?|broker[._-]?list|host(?:name)?s?|address(?:es)?|endpoints?)(?:_CONFIG)?["'\]]{0,2}(?:[ \t]*[:=]|,(?=[ \t]*")|\s{1,200}value:))((?:[^\n]*\\\r?\n)*[^\n]*(?:\n[ \t]*-[ \t]+[^\s:=]+(?::\d+)?[ \t\r]*$)*)/gim;

/** In such a value every bare word is a host, up to whatever follows the setting on the same line. */
function maskedValue(value: string): string {
  const quoted = /^[ \t]?(["'])[^"'\n]*\1/.exec(value)?.[0].length;
  const next =
    quoted ?? value.search(/[ \t]["']?[\w.-]{1,200}["']?[ \t]?[:=][ \t"']|,"[\w.-]{1,200}":|[ \t]#/);
  const end = next < 0 ? value.length : next;
  const word = new RegExp(String.raw`${START}(?<!\$)(?!\d+\b)${NAME}(?![\w.-]|://)`, 'gi');
  return value.slice(0, end).replace(word, MASK) + value.slice(end);
}

/** The text for a projector or a hand-out, line for line. It is for showing only, and errs towards hiding. */
export function maskHosts(text: string): string {
  const masked = ANYWHERE.reduce((shown, pattern) => shown.replace(pattern, MASK), text);
  return masked.replace(HOST_SETTING, (_, key: string, value: string) => key + maskedValue(value));
}
