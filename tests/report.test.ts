import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { runReport } from '@/components/panels/report/reports';
import { REPORT_COLORS } from '@/components/panels/report/styles';
import { readScenario } from '@/lib/core/scenario/read';
import { eventsCsv } from '@/lib/features/keep/csv';
import { embeddedCluster } from '@/server/cluster/embedded/embedded-cluster';
import { runnerOn } from '@/server/simulation/planned-run';
import { acklab, scratchFile } from './support/cli';
import { shipped } from './support/shipped';

const RECORDING = 'tests/fixtures/stored/recording-1.json';
const textOf = (html) => html.replace(/<style>.*?<\/style>/s, '').replace(/<[^>]+>/g, '');

async function report(...args) {
  const out = scratchFile('report.html', 'earlier');
  const ended = await acklab('report', ...args, '--out', out);
  return { ...ended, html: readFileSync(out, 'utf8') };
}

test('acklab run tells the story of an anomaly, and its cure', async () => {
  const { stdout } = await acklab('run', 'retry-lose-ack');
  expect(stdout).toMatch(/Story of message 3:\n.*1\. The producer sends it/);
  expect(stdout).toMatch(/5\. It is stored again.*offset 3/);
  expect(stdout).toContain('Change one thing: enable.idempotence=true');
});

test('a report holds the evidence, loads nothing, and keeps a title as text', async () => {
  const title = '<img src=x onerror=alert(1)>';
  const hostile = readFileSync(RECORDING, 'utf8').replaceAll('Überweisung 2 doppelt', title);
  const { status, stderr, html } = await report(scratchFile('run.json', hostile));
  expect([status, stderr]).toEqual([0, expect.stringMatching(/^Wrote .*\n$/)]);
  expect(html).toContain('&lt;img src=x onerror=alert(1)&gt;');
  expect(html).not.toMatch(/<(script|img|link|a|iframe)\b|url\(|@import/);
  expect(html).toContain('<figure><svg');
  const text = textOf(html);
  for (const part of [
    'transfer 2 was booked twice',
    'Lose the ack of message 2',
    'fired once',
    'New settings from message 3: enable.idempotence=true',
    'The ack is lost',
    'min.insync.replicas2',
    'Embedded cluster',
    'kafkajs 2.2.4',
    'duplicated: [2]',
    'The verdict was the same in 20 orders',
  ]) {
    expect(text).toContain(part);
  }
  const untried = /These faults: .*?\./.exec(text)[0];
  expect(untried).toContain('Crash the leader');
  expect(untried).not.toContain('Lose the ack');
});

test('several recordings give a comparison, in German too', async () => {
  const { stdout } = await acklab('run', 'idempotent-lose-ack', '--events');
  const { html } = await report(RECORDING, scratchFile('second.json', stdout), '--lang', 'de');
  expect(html).toContain('<html lang="de">');
  expect(textOf(html)).toMatch(/Überweisung 2 wurde doppelt gebucht.*2\. Idempotentjede einmal gespeichert/);
});

test('a damaged recording is bad input, and no file is overwritten', async () => {
  const whole = readFileSync(RECORDING, 'utf8');
  expect(await report(scratchFile('cut.json', whole.slice(0, 4000)))).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('cut.json: The recording is cut off'),
    html: 'earlier',
  });
  const own = scratchFile('run.json', whole);
  expect((await acklab('report', own, '--out', own)).status).toBe(2);
  expect(readFileSync(own, 'utf8')).toBe(whole);
});

test('the report has the colours of the light theme', () => {
  const [light] = readFileSync('app/globals.css', 'utf8').split(':root[data-theme="dark"]');
  const colors = [...light.matchAll(/--color-([\w-]+): (#\w+)/g)].map(([, name, value]) => [name, value]);
  expect(Object.fromEntries(colors)).toMatchObject(REPORT_COLORS);
});

test('a report tells the one loss among many duplicates', async () => {
  const scenario = readScenario(readFileSync('tests/fixtures/runs/one-loss-many-duplicates.yaml', 'utf8'));
  const { view } = await runnerOn(embeddedCluster())(scenario, new AbortController().signal);
  const { log, ledger } = view.verdict();
  const [lost] = [...log.lost, ...ledger.lost];
  expect(log.duplicated.filter((message) => message < lost).length).toBeGreaterThan(4);
  expect(runReport(view, 'en')).toMatch(new RegExp(`<h2>[^<]* ${lost}</h2>`));
});

test('the report and the CSV of a group tell of its members, dead letters and ended sessions', async () => {
  const run = async (name) =>
    (await runnerOn(embeddedCluster())(shipped(name), new AbortController().signal)).view;
  const setAside = await run('consumer-poison-dead-letter');
  expect(textOf(runReport(setAside, 'en'))).toMatch(/1 dead-lettered m4.*Member 1.*Dead-lettered/s);
  expect(textOf(runReport(setAside, 'en'))).not.toContain('acklab ended');
  expect(eventsCsv(setAside.timeline.events)).toMatch(/,batch,4,.*,deadLetter,/);
  const crashed = await run('consumer-commit-after');
  expect(textOf(runReport(crashed, 'en'))).toContain('acklab ended the session of a silent member early');
  expect(eventsCsv(crashed.timeline.events)).toMatch(/,session-ended,.*timeoutMs/);
});
