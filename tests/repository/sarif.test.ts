import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import schema from '@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json';
import Ajv from 'ajv-draft-04';
import addFormats from 'ajv-formats';
import { expect, test } from 'vitest';
import { check } from '../support/check-command';
import { CANARY } from '../support/configs';
import { BANK, writeTree } from '../support/repository';
import { scratchFolder } from '../support/scratch';

const validate = addFormats(new Ajv({ strict: false, unicodeRegExp: false })).compile(schema);

function repository(files) {
  const top = writeTree(scratchFolder(), files);
  execFileSync('git', ['init', '-q', top]);
  return top;
}

async function sarifOf(path, ...args) {
  const file = join(scratchFolder(), 'acklab.sarif');
  const { status, error } = await check(path, '--sarif', file, ...args);
  expect(error).toBeUndefined();
  const text = readFileSync(file, 'utf8');
  const log = JSON.parse(text);
  validate(log);
  expect(validate.errors).toBeNull();
  expect(text).not.toContain(CANARY);
  const [run] = log.runs;
  const results = run.results.map(({ ruleId, ruleIndex, level, locations: [{ physicalLocation }] }) => {
    expect(run.tool.driver.rules[ruleIndex].id).toBe(ruleId);
    return `${level} ${ruleId} ${physicalLocation.artifactLocation.uri}:${physicalLocation.region.startLine}`;
  });
  return { log, run, results, status };
}

test('each finding is on its line, by its path from the top of the repository', async () => {
  const { results, run, status } = await sarifOf(repository(BANK));
  expect(results).toEqual([
    'error consumer-can-lose mailer/mailer.py:4',
    'error producer-can-lose payments/src/main/resources/application-prod.yml:6',
    'note unknown reports/Job.scala:3',
    'note consumer-can-repeat ledger/src/main/resources/application.yml:6',
    'warning skips-failed-records ledger/src/main/resources/application.yml:6',
  ]);
  expect(run.results[1].message.text).toContain('With the profile prod');
  expect(JSON.stringify(run.invocations)).toContain('logo.png');
  expect(status).toBe(0);
});

test('one file with an odd name has its requirement, its idle key and its topic', async () => {
  const text =
    'spring.kafka.producer.enable-idempotence=true\nspring.kafka.producer.acks=1\nkafka.topic.replication-factor=1\n';
  const top = repository({ 'ä #1/a%b.properties': text });
  const { results, status } = await sarifOf(join(top, 'ä #1/a%b.properties'), '--require', 'idempotent');
  const uri = '%C3%A4%20%231/a%25b.properties';
  expect(results).toEqual([
    `error producer-can-lose ${uri}:2`,
    `warning key-does-nothing ${uri}:1`,
    `error topic-one-copy ${uri}:3`,
    `error requirement-not-met ${uri}:2`,
  ]);
  expect(status).toBe(1);
});

test('the log of all samples is valid, and the schema does refuse a wrong one', async () => {
  const { log, results } = await sarifOf('tests/fixtures/configs');
  expect(results.length).toBeGreaterThan(100);
  log.runs[0].results[0].locations[0].physicalLocation.region.startLine = 0;
  expect(validate(log)).toBe(false);
});

test('a forgotten file name does not overwrite a configuration, but an earlier log is replaced', async () => {
  const top = repository({ 'a.yml': 'acks: 1\n', 'b.yml': 'acks: 0\n' });
  const { error } = await check('--sarif', join(top, 'a.yml'), join(top, 'b.yml'));
  expect(error.message).toContain('is no SARIF log');
  expect(readFileSync(join(top, 'a.yml'), 'utf8')).toBe('acks: 1\n');
  const intoTheFolder = () => check(top, '--sarif', join(top, 'found.json'));
  const first = await intoTheFolder();
  const second = await intoTheFolder();
  expect(second.error).toBeUndefined();
  expect(second.stdout.split('\n\n')[0]).toBe(first.stdout.split('\n\n')[0]);
});
