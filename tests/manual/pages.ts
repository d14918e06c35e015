import { readdirSync, readFileSync } from 'node:fs';
import { marked } from 'marked';

const markdownIn = (folder) =>
  readdirSync(folder)
    .filter((name) => name.endsWith('.md'))
    .map((name) => (folder === '.' ? name : `${folder}/${name}`));

/** Every token of a page in reading order, also those inside lists and tables. */
export function tokensOf(page, type) {
  const tokens = [];
  marked.walkTokens(marked.lexer(readFileSync(page, 'utf8')), (token) => void tokens.push(token));
  return tokens.filter((token) => token.type === type);
}

export const PAGES = ['.', 'docs', 'examples', 'examples/trials'].flatMap(markdownIn);

/** In a `console` block a command follows `$ `, and its output follows it. A shell block has only commands. */
function commandsIn({ lang, text }) {
  const joined = text.replaceAll('\\\n', '');
  if (lang === 'console')
    return joined
      .split(/^\$ /m)
      .slice(1)
      .map((part) => part.trimEnd().split('\n'))
      .map(([line, ...output]) => ({ line, output: output.join('\n') }));
  if (!/^(sh|bash|shell|zsh)$/.test(lang)) return [];
  return joined
    .split('\n')
    .filter((line) => line.trim())
    .map((line) => ({ line }));
}

/** A block with `title="NAME"` after its language is a file that the reader is asked to save. */
export function blocksOf(page) {
  return tokensOf(page, 'code').map((token) => ({
    lang: token.lang,
    text: token.text,
    file: token.lang?.match(/title="(.+)"/)?.[1],
    commands: commandsIn(token),
  }));
}
