import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { parseScenario } from './parse';
import { readScenario } from './read';
import { writeScenario } from './write';

test('every shipped scenario reads back as it was written', () => {
  const files = readdirSync('scenarios').filter((file) => file.endsWith('.yaml'));
  expect(files.length).toBeGreaterThan(0);
  for (const file of files) {
    const scenario = readScenario(readFileSync(`scenarios/${file}`, 'utf8'));
    expect(readScenario(writeScenario(scenario)), file).toEqual(scenario);
  }
});

test.each(['1.000', 'a: b # c', 'two\nlines', 'null'])('the text %j stays that text', (text) => {
  const scenario = parseScenario({
    title: text,
    changes: [{ message: 2, producer: { 'transactional.id': 'null' } }],
    faults: [{ kind: 'lose-ack', probability: 0.5, times: 1 }],
  });
  expect(readScenario(writeScenario(scenario))).toEqual(scenario);
});

test('defaults are left out', () => {
  const written = { producer: { acks: 1 }, consumer: {}, faults: [{ kind: 'lose-ack', message: 3 }] };
  expect(writeScenario(parseScenario({ ...written, expect: { log: { duplicated: [3] } } }))).toBe(`version: 1
producer:
  acks: 1
consumer: {}
faults:
  - {kind: lose-ack, message: 3}
expect:
  log:
    duplicated: [3]
`);
});
