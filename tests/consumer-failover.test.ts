import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import pLimit from 'p-limit';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { CLEAN_LEDGER, CLEAN_OUTPUT, play, start } from './support/run';

const pick = fc.constantFrom;
const RUNS = 40 * Number(process.env.ACKLAB_FUZZ ?? 1);

test.concurrent.each(['consumer-failover', 'consumer-followers'])(
  '%s books each transfer once',
  async (name) => {
    const { verdict, of } = await play(parse(readFileSync(`tests/fixtures/runs/${name}.yaml`, 'utf8')));
    expect([verdict.ledger, verdict.output ?? CLEAN_OUTPUT, of('consumer-crashed')]).toEqual([
      CLEAN_LEDGER,
      CLEAN_OUTPUT,
      [],
    ]);
  },
);

const safe = fc.record({
  topic: fc.record({ partitions: pick(1, 3) }),
  producer: pick({ 'enable.idempotence': true, retries: 12 }, { 'transactional.id': 't', retries: 12 }),
  application: fc.record({
    messages: fc.constant(6),
    keys: fc.constant(6),
    intervalMs: pick(0, 100, 400),
    transactionSize: fc.constant(1),
  }),
  consumer: fc.record({ commit: pick('before', 'after', 'auto', 'transaction'), output: fc.boolean() }),
  faults: fc
    .tuple(
      pick(
        { kind: 'crash-leader' },
        { kind: 'crash-leader', when: 'before-ack' },
        { kind: 'stop-followers', ms: 1000 },
        { kind: 'stop-followers', ms: 6000 },
        { kind: 'stall-replication', ms: 500 },
      ),
      fc.integer({ min: 1, max: 6 }),
    )
    .map(([action, message]) => [{ ...action, message }]),
});

test(
  'with safe settings, a broker fault alone never makes the consumer skip or repeat',
  async () => {
    const inTurn = pLimit(20);
    const drawn = fc.sample(safe, {
      seed: Number(process.env.ACKLAB_SEED ?? 16),
      numRuns: RUNS,
      unbiased: true,
    });
    const results = await Promise.all(drawn.map((written) => inTurn(() => start(written).run.result)));
    results.forEach(({ verdict, faults }, at) => {
      expect
        .soft([faults[0].fired, verdict.ledger, verdict.output ?? CLEAN_OUTPUT], JSON.stringify(drawn[at]))
        .toEqual([1, CLEAN_LEDGER, CLEAN_OUTPUT]);
    });
  },
  60_000 + 3000 * RUNS,
);
