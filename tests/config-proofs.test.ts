import { expect, test } from 'vitest';
import { checkConfig } from '@/lib/features/config/check';
import { leftOutOfRun, proofsFor } from '@/lib/features/config/proofs';
import {
  CONSUMER_DAMAGE,
  consumerProofs,
  DAMAGE,
  expectConsumerProof,
  expectProof,
  proofs,
} from './support/proofs';

test('every weakness is met by some file, and no scenario carries a text from one', () => {
  expect(new Set(proofs.map(({ weakness }) => weakness))).toEqual(new Set(Object.keys(DAMAGE)));
  const ids = proofs.flatMap(({ runs }) =>
    runs.map(({ scenario }) => scenario.title + scenario.producer['transactional.id']),
  );
  expect(new Set(ids)).toEqual(new Set(['null', 'transfers']));
});

test('the runs have the time-outs of the file, or of its client, and name what they change', () => {
  const runsOf = (lines) => {
    const text = ['bootstrap.servers=b:9092', 'acks=1', ...lines].join('\n');
    const [producer] = checkConfig(text, {}).producers;
    const runs = proofsFor(text, {}, 0, producer).flatMap((proof) =>
      proof.runs.filter(({ isFixed }) => !isFixed),
    );
    return {
      settings: runs.map(({ scenario }) => scenario.producer),
      ...leftOutOfRun(producer, runs[0].scenario),
    };
  };
  const written = runsOf(['request.timeout.ms=45000', 'retry.backoff.ms=250', 'retries=3']);
  expect(written.shortened).toEqual([]);
  for (const one of written.settings)
    expect(one).toMatchObject({ 'request.timeout.ms': 45_000, 'retry.backoff.ms': 250, retries: 3 });
  const unwritten = runsOf(['retry.backoff.max.ms=5000']);
  expect(unwritten.settings[0]['request.timeout.ms']).toBe(30_000);
  expect(unwritten.shortened).toEqual(['retries', 'retry.backoff.max.ms']);
});

test.concurrent.each(proofs)('$file: $weakness breaks it, and the cure survives', expectProof);

test('every weakness of a consumer is met, and a crash loses only where the verdict says so', () => {
  expect(new Set(consumerProofs.map(({ weakness }) => weakness))).toEqual(
    new Set(Object.keys(CONSUMER_DAMAGE)),
  );
  for (const { kind, weakness, consumer } of consumerProofs)
    if (kind === 'crash') expect(weakness !== 'readsAgain').toBe(consumer.guarantee === 'can-lose');
});

test.concurrent.each(consumerProofs)(
  '$file: $weakness breaks its consumer, and the cure survives',
  expectConsumerProof,
);
