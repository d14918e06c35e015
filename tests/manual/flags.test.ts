// Whatever the manual says to type must get past the real parser, also where commands.test.ts cannot run it.
import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import config from '../../vitest.config';
import { describeWith } from '../support/needs';
import { scratchFolder } from '../support/scratch';
import { blocksOf, PAGES, tokensOf } from './pages';
import { ACKLAB, SCRIPT_PARSERS, SCRIPTS } from './parsers';

/** With no PATH and in an empty folder, bash starts nothing. It only splits the words, and hands them over. */
const LISTENER = `PATH=; exec 3>&1 >&2
  said() { printf '%s\\037' "$@" >&3; printf '\\036' >&3; }
  for name in acklab npm npx; do eval "$name() { said $name \\"\\$@\\"; }"; done
  cd() { :; }; command_not_found_handle() { :; }`;
const PLACEHOLDER = /^[A-Z][A-Z:_]*$/;
const NPM_COMMANDS = ['audit', 'ci', 'install', 'pack'];
const FLAGS_OF_OTHER_TOOLS = [
  '--install-links',
  '--omit',
  '--testTimeout',
  '--producer-props',
  '--command-property',
];

function callsIn(shell) {
  const options = { cwd: scratchFolder(), encoding: 'utf8', stdio: ['ignore', 'pipe', 'ignore'] };
  const said = execFileSync('bash', ['-c', `${LISTENER}\n${shell}\ntrue`], options);
  return said
    .split('\x1e')
    .slice(0, -1)
    .map((call) => call.split('\x1f').slice(0, -1));
}

/** The `run` steps of a CI job. */
function stepsIn(value) {
  if (typeof value !== 'object' || value === null) return [];
  return Object.entries(value).flatMap(([key, inner]) =>
    key === 'run' ? [inner.replace(/\$\{\{.*?\}\}/g, 'URL')] : stepsIn(inner),
  );
}

function shellOf({ lang, text, commands }) {
  if (lang === 'yaml' && /\brun:/.test(text)) return stepsIn(parse(text)).join('\n');
  return commands.map(({ line }) => line).join('\n');
}

/** A sentence may name a command without its arguments, or with a word in capitals for one. */
function parseWith(parser, words, inProse) {
  try {
    parser.parse(words, { from: 'user' });
  } catch (error) {
    const isLeftOpen =
      /missingArgument|missingMandatory|optionMissing/.test(error.code) ||
      (error.code === 'commander.invalidArgument' &&
        words.some((word) => PLACEHOLDER.test(word) && error.message.includes(`'${word}'`)));
    if (error.exitCode !== 0 && !(inProse && isLeftOpen)) throw error;
  }
}

function expectVitestTakes(words) {
  const projects = config.test.projects.map(({ test }) => test.name);
  for (const [index, word] of words.entries()) {
    if (PLACEHOLDER.test(word) || ['run', '--project', '-t'].includes(word) || words[index - 1] === '-t')
      continue;
    if (words[index - 1] === '--project') expect(projects).toContain(word);
    else expect(readdirSync(dirname(word)).join('\n'), word).toContain(basename(word));
  }
}

function expectTaken([program, ...words], inProse) {
  if (program === 'acklab') return parseWith(ACKLAB, words, inProse);
  if (program === 'npx')
    return words[0] === 'vitest'
      ? expectVitestTakes(words.slice(1))
      : expect(existsSync(`node_modules/.bin/${words[0]}`)).toBe(true);
  if (NPM_COMMANDS.includes(words[0])) return;
  const [script, ...rest] = words[0] === 'run' ? words.slice(1) : words;
  expect(Object.keys(SCRIPTS)).toContain(script);
  // npm keeps for itself any flag that comes before `--`.
  const dashes = rest.includes('--') ? rest.indexOf('--') : rest.length;
  expect(rest.slice(0, dashes).filter((word) => word.startsWith('-'))).toEqual([]);
  const passed = rest.toSpliced(dashes, 1);
  if (script === 'start') parseWith(ACKLAB, passed, inProse);
  else if (SCRIPTS[script].startsWith('vitest')) expectVitestTakes(passed);
  else if (SCRIPT_PARSERS.has(script)) parseWith(SCRIPT_PARSERS.get(script), passed, inProse);
  else expect(passed, `npm run ${script} takes no arguments`).toEqual([]);
}

const spansOf = (page) => tokensOf(page, 'codespan').map(({ text }) => text);
const flagsOf = (commands) => commands.flatMap(({ options }) => options.map(({ long }) => long));

describeWith(['bash'], 'the real parsers', () => {
  test.each(PAGES)('take each command of %s', (page) => {
    const inBlocks = blocksOf(page).map(shellOf).filter(Boolean).flatMap(callsIn);
    const inProse = callsIn(
      spansOf(page)
        .filter((span) => /^(\w+=\S+ )*(acklab|npm|npx) /.test(span))
        .join('\n'),
    );
    for (const call of inBlocks) expect(() => expectTaken(call, false), call.join(' ')).not.toThrow();
    for (const call of inProse) expect(() => expectTaken(call, true), call.join(' ')).not.toThrow();
  });

  test.each([
    'acklab run retry-lose-ack --clustre local',
    'acklab run retry-lose-ack --cluster nearby',
    'acklab walk retry-lose-ack',
    'npm start -- report run.json',
    'npm run conformance --count 5',
    'npm run conformance -- --family birds',
    'npm run bench nothing',
    'npm run test:all -- --project none',
    'npm run nothing',
  ])('refuse `%s`', (line) => {
    const [call] = callsIn(line);
    expect(call).toEqual(line.split(' '));
    expect(() => expectTaken(call, false)).toThrow();
  });
});

test.each(PAGES)('%s has no command in a block that is not marked as one', (page) => {
  const unmarked = blocksOf(page).filter(({ commands }) => commands.length === 0);
  expect(unmarked.filter(({ text }) => /^(\$ |acklab |npm |npx )/m.test(text))).toEqual([]);
});

test.each(PAGES)('each flag that %s names exists', (page) => {
  const known = [
    '--help',
    ...flagsOf([...ACKLAB.commands, ...SCRIPT_PARSERS.values()]),
    ...FLAGS_OF_OTHER_TOOLS,
  ];
  const named = spansOf(page).flatMap((span) => span.match(/^--[\w-]+(?![\w.-])/) ?? []);
  expect(named.filter((flag) => !known.includes(flag))).toEqual([]);
});

test('the manual names each flag of acklab', () => {
  const manual = PAGES.filter((page) => page.startsWith('docs/')).map((page) => readFileSync(page, 'utf8'));
  const named = manual.join('\n').match(/--[a-z-]+/g);
  expect(flagsOf(ACKLAB.commands).filter((flag) => !named.includes(flag))).toEqual([]);
});
