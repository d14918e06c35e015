import { describe, expect, test } from 'vitest';
import { DEFAULT_SCENARIO } from './defaults';
import { parseScenario } from './parse';
import { readScenario, readScenarioBytes } from './read';
import { rerunnable } from './rerun';

function problemsIn(text) {
  try {
    readScenario(text);
  } catch (error) {
    return error.problems.map(({ line, message }) => `${line}: ${message}`);
  }
  return [];
}

describe('a file as people save or type it', () => {
  const clean = 'title: Überweisung\nproducer:\n  acks: 1\nfaults:\n  - kind: lose-ack\n    message: 3\n';
  const json = JSON.stringify(
    { title: 'Überweisung', producer: { acks: 1 }, faults: [{ kind: 'lose-ack', message: 3 }] },
    null,
    '\t',
  );

  test.each([
    ['a BOM', `\uFEFF${clean}`],
    ['CRLF', clean.replaceAll('\n', '\r\n')],
    ['CR alone', clean.replaceAll('\n', '\r')],
    ['a Markdown fence', `\`\`\`yaml\n${clean}\`\`\`\n`],
    ['no-break spaces', clean.replaceAll(' ', '\u00A0')],
    ['JSON with tabs', json],
    ['JSON with a BOM and CRLF', `\uFEFF${json.replaceAll('\n', '\r\n')}`],
    ['quoted numbers', clean.replace('acks: 1', 'acks: "1"').replace('3', "'3'")],
    ['document markers and comments', `# ours\n---\n${clean}---\n`],
    ['trailing spaces', clean.replaceAll('\n', '  \n')],
    ['empty sections', `${clean}topic:\nchanges:\nexpect:\n`],
  ])('%s gives the same scenario', (_name, text) => {
    expect(readScenarioBytes(new TextEncoder().encode(text))).toEqual(readScenario(clean));
  });

  test.each(['all', 'ALL', '-1', '"-1"', '" All "'])('acks: %s means all', (acks) => {
    expect(readScenario(`producer: { acks: ${acks} }`).producer.acks).toBe('all');
  });

  test('text that is not UTF-8 is refused, with its line', () => {
    expect(() => readScenarioBytes(Buffer.from(`seed: 1\n${clean}`, 'latin1'))).toThrow(
      'line 2: this is not UTF-8',
    );
    expect(() => readScenarioBytes(Buffer.from(`\uFEFF${clean}`, 'utf16le'))).toThrow(
      'line 1: this is not UTF-8',
    );
  });
});

describe('defaults', () => {
  test('every key is optional', () => {
    expect(readScenario('{}')).toEqual(DEFAULT_SCENARIO);
  });

  test('a transactional id turns idempotence on, and commit: transaction the output', () => {
    const { producer, consumer } = readScenario(
      'producer: { transactional.id: t }\nconsumer: { commit: transaction }',
    );
    expect([producer['enable.idempotence'], consumer.output]).toEqual([true, true]);
  });

  test('a filled-in scenario reads as itself, also through JSON', () => {
    const scenario = readScenario(
      'consumer: {}\nchanges: [{ message: 2, producer: { acks: "0" } }]\nfaults: [{ kind: lose-ack, probability: 0.5 }, { kind: stop-followers, message: 2 }]',
    );
    expect(readScenario(JSON.stringify(scenario))).toEqual(scenario);
    expect(scenario.faults.map(({ times }) => times)).toEqual([undefined, 1]);
  });

  test('a stream that stopped early loses what it never reached, and keeps the seeds of its faults', () => {
    const faults = [
      { kind: 'lose-ack', message: 50 },
      { kind: 'lose-ack', probability: 0.5 },
      { kind: 'lose-ack', message: 60 },
    ];
    const again = parseScenario(
      rerunnable(parseScenario({ faults, changes: [{ message: 70 }] }, { endless: true })),
    );
    expect([again.faults.map(({ probability }) => probability), again.changes]).toEqual([[0, 0.5], []]);
  });
});

describe('a bad scenario gets its line and cause', () => {
  test.each([
    ['seed: 1\nproducer:\n  retires: 3', '3: unknown key "retires" in producer; did you mean "retries"?'],
    [
      'producer:\n  enableIdempotence: true',
      '2: unknown key "enableIdempotence" in producer; did you mean "enable.idempotence"?',
    ],
    ['producer:\n  max.in.flight: 1', 'did you mean "max.in.flight.requests.per.connection"?'],
    [
      'producer:\n  min.insync.replicas: 1',
      '2: unknown key "min.insync.replicas" in producer; it belongs under "topic"',
    ],
    ['seed: 1\nfault: []', '2: unknown key "fault"; did you mean "faults"?'],
    [
      'faults:\n- kind: lose-ack\n  mesage: 3',
      '3: unknown key "mesage" in faults[0]; did you mean "message"?',
    ],
    [
      'faults:\n- kind: loose-ack\n  message: 3',
      /^2: faults\[0\]\.kind is "loose-ack", but must be one of .*did you mean "lose-ack"/,
    ],
    [
      'faults:\n- { kind: reject, message: 3, error: NOT_ENOUGH_REPLICA }',
      'did you mean "NOT_ENOUGH_REPLICAS"?',
    ],
    ['faults:\n- { kind: delay-ack, message: 3 }', '2: faults[0].ms is missing, but must be a whole number'],
    ['faults:\n- lose-ack', '2: faults[0] is "lose-ack", but must be a map'],
    [
      'application:\n  messages: many',
      '2: application.messages is "many", but must be a whole number from 1 to 1,000,000',
    ],
    ['application:\n  messages: 1.000', '2: application.messages is "1.000", but must be a whole number'],
    ['producer:\n  acks: 2', '2: producer.acks is 2, but must be one of 0, 1, all, -1'],
    ['producer: fast', '1: producer is "fast", but must be a map'],
    [
      'producer:\n  enable.idempotence: true\n  acks: 1',
      '3: producer.acks: enable.idempotence needs acks: all',
    ],
    [
      'producer:\n  enable.idempotence: true\n  retries: 0',
      '3: producer.retries: enable.idempotence needs at least one retry',
    ],
    [
      'producer: { acks: 1 }\nchanges:\n- message: 2\n  producer: { enable.idempotence: true }',
      '4: changes[0].producer.acks',
    ],
    [
      'faults:\n- kind: lose-ack\n  message: 99',
      '3: faults[0].message: there is no message 99: the scenario sends 10',
    ],
    ['faults:\n- kind: lose-ack', '2: faults[0]: a fault takes either a message or a probability'],
    ['faults:\n- { kind: crash-consumer, message: 1 }', '2: faults[0]: crash-consumer needs a consumer'],
    ['faults:\n- { kind: abort-transaction, message: 1 }', 'needs a producer with a transactional.id'],
    ['expect:\n  ledger: {}', '2: expect.ledger: without a consumer there is no ledger'],
    ['expect:\n  log: { lost: 3 }', '2: expect.log.lost is 3, but must be a list of message numbers'],
    ['topic: { partitions: 65 }', 'from 1 to 64'],
    ['producer:\n  acks: 1\n  acks: 0', '3: not valid YAML or JSON: Map keys must be unique'],
    ['producer:\n\tacks: 1', '2: not valid YAML or JSON: Tabs are not allowed'],
    ['seed: 1\n---\nseed: 2', '2: a file holds one scenario'],
    ['version: 2\nnovelty: 1', '1: this scenario has version 2'],
    ['# nothing\n', '1: the file is empty'],
    ['- 1', '1: the scenario is a list, but must be a map'],
    [`title: ${'['.repeat(100_000)}`, 'nested deeper than 64'],
    [`title: ${'x'.repeat(300_000)}`, 'at most 256 KB'],
    [
      [
        'a0: &a0 [x, x, x, x, x]',
        ...Array.from({ length: 12 }, (_, n) => `a${n + 1}: &a${n + 1} [${`*a${n}, `.repeat(5)}]`),
      ].join('\n'),
      'aliases cannot be resolved',
    ],
  ])('case %#', (text, problem) => {
    expect(problemsIn(text)).toEqual([
      expect[typeof problem === 'string' ? 'stringContaining' : 'stringMatching'](problem),
    ]);
  });
});
