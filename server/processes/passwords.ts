import { MASK } from '@/lib/features/config/privacy/stencil';

const NAME = '(?:password|passwd|_pwd|secret|token|api[-_.]?key)';
/** `$NAME` only refers to one. */
const VALUE = String.raw`(?!["']?\$)(?:"[^"]*"|'[^']*'|[^\s"'&;]+)`;
const NAMED = new RegExp(
  String.raw`(${NAME}"?(?:=| = |: |":)|(?<!\S)--(?!no-)[\w.-]*${NAME} +(?!-))${VALUE}`,
  'gi',
);
const IN_URL = /(:\/\/[^\s:/@]*:)(?!\$)[^\s/]+(?=@)/g;
const FLAG = new RegExp(String.raw`^--(?!no-)[\w.-]*${NAME}$`, 'i');
const ASSIGNMENT = new RegExp(String.raw`^(-[\w.-]*${NAME}=).+`, 'is');
const VARIABLE = new RegExp(`${NAME}$`, 'i');
/** A shorter one, such as `postgres`, is also a word of the command. */
const SHORTEST_FROM_ENVIRONMENT = 10;

const FROM_ENVIRONMENT = Object.entries(process.env).flatMap(([name, value = '']) =>
  VARIABLE.test(name) && value.length >= SHORTEST_FROM_ENVIRONMENT ? value : [],
);

/** A user's commands and their output go into reports, which a CI publishes. */
export function withoutPasswords(text: string): string {
  return FROM_ENVIRONMENT.reduce((sofar, secret) => sofar.replaceAll(secret, MASK), text)
    .replace(IN_URL, `$1${MASK}`)
    .replace(NAMED, `$1${MASK}`);
}

export function wordsWithoutPasswords(words: string[]): string[] {
  return words.map((word, at) =>
    FLAG.test(words[at - 1] ?? '') && !word.startsWith('-')
      ? MASK
      : withoutPasswords(word.replace(ASSIGNMENT, `$1${MASK}`)),
  );
}
