import { resolve } from 'node:path';
import { expect } from 'vitest';
import { launch } from './cli';

export const worker = (ways = '') => [
  '--',
  'node',
  resolve('tests/fixtures/service/worker.mjs'),
  ...ways.split(' '),
];
export const relay = (ways = '') => [
  '--',
  'node',
  resolve('tests/fixtures/service/relay.mjs'),
  ...ways.split(' '),
];

export const INPUT = ['--input', 'payments'];
export const BOOKED = ['--booked', 'cat {dir}/ledger.txt'];
export const FILL_OUTBOX = 'printf "a-1\\na-2\\na-3\\n" > {dir}/outbox.txt';
export const ACCEPTED = ['--accepted', 'cat {dir}/outbox.txt'];

export const faults = (...texts) => texts.flatMap((text) => ['--fault', text]);

export const launchOn = (command, ...args) =>
  launch([command, '--port', '0', '--idle', '150ms', ...args.flat()]);

/** One run that gets a verdict. It proves that each fault fired. */
export async function judged(...args) {
  const { status, stdout, stderr } = await launchOn('proxy', '--events', ...args).ended;
  const result = JSON.parse(stdout);
  expect(result.error, stderr).toBeUndefined();
  expect(result.faults.filter(({ fired }) => fired === 0)).toEqual([]);
  const of = (type) => result.events.filter((event) => event.type === type);
  const lists = Object.entries(result.verdict).flatMap(([part, own]) =>
    Object.entries(own ?? {}).map(([list, messages]) => [`${part}.${list}`, messages]),
  );
  const anomalies = Object.fromEntries(lists.filter(([, messages]) => messages.length > 0));
  return { ...result, status, stderr, of, anomalies, codes: result.warnings.map(({ code }) => code) };
}

export async function tried(...args) {
  const { status, stdout, stderr } = await launchOn('trial', '--json', ...args).ended;
  return { status, stderr, ...JSON.parse(stdout) };
}
