// Types each page's commands into a shell, in order, and compares what they print with what the page shows.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { delimiter, join, resolve } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { scratchFolder } from '../support/cli';
import { DRIVER_NEEDS, describeWith, KAFKA_NEEDS } from '../support/needs';
import { SHARE } from '../support/share';
import { blocksOf, PAGES } from './pages';

/** A block that matches is not run, for this reason. flags.test.ts still hands it to the real parser. */
const NOT_RUN = [
  [/^npm test$/m, 'It runs the tests. Its block’s `npm start` also runs on the page of the Lab.'],
  [/--host 0\.0\.0\.0/, 'It listens beyond loopback.'],
  [/--bootstrap kafka\.example|kafka-acls\.sh/, 'It needs a cluster of the reader’s.'],
  [/-- (\.\/worker|java -jar app\.jar) /, 'It needs a program of the reader’s.'],
  [/^docker compose up/, 'It needs a Docker daemon, and downloads images.'],
  [/^npm install -g/m, 'It changes the machine. tests/install.test.ts runs it with a prefix of its own.'],
  [
    /^cd examples\/trials\//,
    'It builds a service and takes minutes. tests/drivers/trials.test.ts tries the same services.',
  ],
  [/^acklab cost --cluster local/, 'It measures for minutes. tests/kafka takes a short measurement.'],
  [
    /^npm run ((bench|conformance|scoreboard|trials)\b|campaign .*--(client|count \d{4}))/m,
    'It takes minutes or hours, and may rewrite recorded figures.',
  ],
];
/** These take minutes, so `.ci/run` leaves them out. tests/drivers/trials.test.ts has their first plan. */
const WHOLE_TRIAL = /^(acklab|npm start --) trial /m;

const NEEDS = [
  [/--client (java|librdkafka)/, DRIVER_NEEDS],
  [/--cluster local/, KAFKA_NEEDS],
  [/\bkcat\b/, ['kcat']],
  [/\bcurl\b/, ['curl']],
];
const SERVES = /^(npm start|acklab|(npm start --|acklab) serve\b.*)$/;
const USUAL_ADDRESS = 'http://127.0.0.1:3000';
/** Stands for the usual address until a page has started a server. */
const NOWHERE = 'http://127.0.0.1:0';
const PATIENTLY = { timeout: 60_000 };

const typedIn = ({ commands }) => commands.map(({ line }) => line).join('\n');

function isRun(block) {
  const typed = typedIn(block);
  return !NOT_RUN.some(([pattern]) => pattern.test(typed)) && (SHARE === 1 || !WHOLE_TRIAL.test(typed));
}

/** A line that is only `…` stands for any lines, and a `…` within a line for any part of it. */
function patternOf(shown) {
  const literal = (text) => text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
  const lines = shown
    .split('\n')
    .map((line) => (line === '…' ? '(?:.*\\n)*?' : `${line.split('…').map(literal).join('.*')}\\n`));
  return new RegExp(`^${shown && lines.join('')}$`);
}

/** As a clone looks once it is built, with `acklab` installed. A command that writes leaves the real one alone. */
function cloneForReader() {
  const [cwd, tools] = [scratchFolder(), scratchFolder()];
  for (const name of ['package.json', 'examples', 'scenarios'])
    cpSync(name, join(cwd, name), { recursive: true });
  for (const name of ['bin', 'lib', 'node_modules', 'scripts', 'server', 'tests', 'tsconfig.json'])
    symlinkSync(resolve(name), join(cwd, name));
  writeFileSync(join(tools, 'acklab'), `#!/bin/sh\nexec node '${resolve('bin/acklab.js')}' "$@"\n`, {
    mode: 0o755,
  });
  mkdirSync(join(tools, 'data'));
  // npm is to print no banner, and to skip `prestart`: importing support/cli has checked the build.
  const npm = { npm_config_loglevel: 'silent', npm_config_ignore_scripts: 'true' };
  const env = { ...process.env, ...npm, PATH: tools + delimiter + process.env.PATH };
  return { cwd, env, dataDir: join(tools, 'data') };
}

function type(line, { cwd, env }) {
  const shell = spawn('bash', ['-c', `exec 2>&1\n${line}`], {
    cwd,
    env,
    detached: true,
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  const command = { printed: '', ended: once(shell, 'close') };
  shell.stdout.setEncoding('utf8').on('data', (text) => (command.printed += text));
  onTestFinished(async () => {
    if (shell.exitCode === null && shell.signalCode === null) process.kill(-shell.pid);
    await command.ended;
  });
  return command;
}

/** On a free port, since the reader's own acklab may have the usual one. It runs until the page ends. */
async function serve({ line, output = '…' }, clone) {
  const dashes = line === 'npm start' ? '--' : '';
  const server = type(`${line} ${dashes} --port 0 --data-dir '${clone.dataDir}'`, clone);
  await expect.poll(() => server.printed, PATIENTLY).toMatch(/acklab is at \S+\n/);
  const [address = NOWHERE] = server.printed.match(/http:\/\/127\.0\.0\.1:\d+/) ?? [];
  await expect
    .poll(() => server.printed.replaceAll(address, USUAL_ADDRESS), PATIENTLY)
    .toMatch(patternOf(output));
  return address;
}

/** `status` is that of the command before, for `echo $?`. */
async function run({ line, output }, clone, { status, address }) {
  const command = type(`(exit ${status})\n${line.replaceAll(USUAL_ADDRESS, address)}`, clone);
  const [ownStatus] = await command.ended;
  // A page may break a line of JSON, so that it can be read.
  const shown = output?.startsWith('{') ? output.replace(/\n */g, '') : output;
  const printed = command.printed.replace(/(?<=.)$/, '\n').replaceAll('\u00a0', ' ');
  if (shown !== undefined) expect(printed, `${line}\n${printed}`).toMatch(patternOf(shown));
  return { status: ownStatus, printed };
}

async function follow(blocks) {
  const clone = cloneForReader();
  const state = { status: 0, address: NOWHERE };
  for (const { file, text, commands } of blocks) {
    if (file) writeFileSync(join(clone.cwd, file), `${text}\n`);
    for (const [index, command] of commands.entries()) {
      if (SERVES.test(command.line)) {
        state.address = await serve(command, clone);
        continue;
      }
      const { status, printed } = await run(command, clone, state);
      state.status = status;
      // A command may fail only where the page goes on to show its exit status.
      if (commands[index + 1]?.line !== 'echo $?') expect(status, `${command.line}\n${printed}`).toBe(0);
    }
  }
}

for (const page of PAGES) {
  const blocks = blocksOf(page).filter(isRun);
  const typed = blocks.map(typedIn).join('\n');
  if (!typed.trim()) continue;
  const needs = NEEDS.flatMap(([pattern, tools]) => (pattern.test(typed) ? tools : []));
  describeWith(['bash', ...needs], page, () =>
    test('its commands print what it shows', () => follow(blocks)),
  );
}

test('each reason not to run a block still has its block', () => {
  const blocks = PAGES.flatMap(blocksOf).map(typedIn);
  expect(NOT_RUN.filter(([pattern]) => !blocks.some((typed) => pattern.test(typed)))).toEqual([]);
});

test('output matches only if all that is shown is there, in order', () => {
  const printed = 'one 1\ntwo\nthree\n';
  for (const shown of ['…', 'one …\n…', '…\ntwo\n…\nthree']) expect(printed).toMatch(patternOf(shown));
  for (const shown of ['', 'one …', 'two\n…', '…\nthree\n…\ntwo\n…', 'one .\n…'])
    expect(printed).not.toMatch(patternOf(shown));
});
