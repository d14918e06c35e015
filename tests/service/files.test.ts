import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { trialCases } from '@/server/cli/trial-junit';
import { scratchFile, scratchFolder } from '../support/cli';
import { BOOKED, faults, INPUT, launchOn, relay, worker } from '../support/service';

const HOSTILE = '<script>]]>&]]>';

async function withFiles(command, ...args) {
  const [junit, report] = ['junit.xml', 'report.html'].map((name) => join(scratchFolder(), name));
  const { status } = await launchOn(command, '--junit', junit, '--report', report, ...args).ended;
  return { status, xml: readFileSync(junit, 'utf8'), html: readFileSync(report, 'utf8') };
}

const markupOf = (xml) => xml.replace(/<!\[CDATA\[[\s\S]*?\]\]>/g, '');
const caseOf = (xml, name) => xml.split('<testcase ').find((one) => one.includes(`name="${name}`));

test('a failed trial has a test case for each cell and a report, in which an id stays text', async () => {
  const records = scratchFile('in.jsonl', `${JSON.stringify({ id: HOSTILE })}\n`);
  const flags = ['--records', records, '--plans', '2'];
  const { status, xml, html } = await withFiles('trial', INPUT, BOOKED, flags, worker('commit=after'));
  expect(status).toBe(1);
  expect(xml).toMatch(/<testsuite name="acklab.trial" [^>]*failures="1" errors="0"/);
  expect(caseOf(xml, 'No fault')).not.toMatch(/<(failure|error|skipped)/);
  expect(caseOf(xml, 'Crash before a commit is stored · Early')).toMatch(
    /<failure message="1 duplicated\. [\s\S]*<script>[\s\S]*acklab proxy --fault/,
  );
  expect(caseOf(xml, 'SIGTERM and a restart · Early')).toContain('<skipped');
  expect(caseOf(xml, 'Not covered: Failures inside the service')).toContain('<skipped');
  expect(markupOf(xml)).not.toMatch(/<script|\]\]>/);

  expect(html).toMatch(
    /<h1>Failed[\s\S]*1 duplicated[\s\S]*is process \d+[\s\S]*acklab proxy[\s\S]*Not covered/,
  );
  expect(html).toContain('&lt;script&gt;]]&gt;&amp;');
  expect(html).not.toMatch(/<script|<link|src=|EUR/);
});

test('no password of a command, a log or the environment reaches the files', async () => {
  vi.stubEnv('BANK_TOKEN', 's3cret-of-the-bank');
  onTestFinished(() => vi.unstubAllEnvs());
  const before = ['--before', 'echo "bank says $BANK_TOKEN"; PGPASSWORD=s3cret true'];
  const service = relay('stop=0 db=postgresql://bank:s3cret@127.0.0.1/ledger');
  const { status, xml, html } = await withFiles('trial', '--accepted', 'echo 1 # {dir}', before, service);
  expect(status).toBe(1);
  for (const text of [xml, html]) {
    expect(text).toMatch(/bank says ••••••[\s\S]*PGPASSWORD=••••••/);
    expect(text).not.toContain('s3cret');
  }
});

test.each(['trial', 'proxy'])('%s writes both files for a service that never starts', async (command) => {
  const dying = ['--', 'sh', '-c', `echo '${HOSTILE}'; exit 7`];
  const { status, xml, html } = await withFiles(command, INPUT, BOOKED, dying);
  expect(status).toBe(3);
  expect(xml).toMatch(/failures="0" errors="1"[\s\S]*status 7/);
  expect(markupOf(xml)).not.toContain('<script');
  expect(html).toMatch(/<h1>(Not judged|This report has no verdict)[\s\S]*status 7[\s\S]*&lt;script&gt;/);
});

test("proxy's report tells the run of a service, and nothing of the bank", async () => {
  const crash = faults('kind: crash-consumer, message: 3');
  const { html } = await withFiles('proxy', INPUT, BOOKED, crash, worker('commit=after'));
  expect(html).toMatch(/booked twice[\s\S]*fired once[\s\S]*Delivered again[\s\S]*no --output topic/);
  expect(html).not.toMatch(/EUR|transfer/);
});

test('a report replaces no file of another kind, and says so before the trial', async () => {
  const file = scratchFile('notes.txt', 'mine');
  const { status, stderr } = await launchOn('trial', '--report', file, INPUT, BOOKED, worker()).ended;
  expect([status, readFileSync(file, 'utf8')]).toEqual([2, 'mine']);
  expect(stderr).toMatch(/^\S+ --report would replace this file/);
});

test('a trial in which no fault fired is an error in JUnit, though each cell is only skipped', () => {
  const cell = (state) => ({ state, faults: [], harms: [] });
  const rows = [{ name: 'loseAck', cells: { early: cell('not-fired'), middle: cell('not-fired') } }];
  const trial = { phase: 'done', baseline: cell('clean'), rows, findings: [], notCovered: [] };
  const cases = trialCases({ trial, runs: new Map() });
  expect(cases.filter(({ isSkipped }) => isSkipped)).toHaveLength(2);
  expect(cases.flatMap(({ error }) => error ?? [])).toEqual([expect.stringMatching(/^Not judged/)]);
});
