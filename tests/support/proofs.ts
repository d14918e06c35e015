import { readFileSync } from 'node:fs';
import { expect } from 'vitest';
import { checkConfig } from '@/lib/features/config/check';
import { consumerProofsFor } from '@/lib/features/config/consumer-proofs';
import { proofsFor } from '@/lib/features/config/proofs';
import { CONFIGS } from './configs';
import { play } from './run';

export const DAMAGE = {
  unconfirmed: /^log.lost$/,
  noRetries: /^log.failed$/,
  leaderOnly: /^log.lost$/,
  retryDuplicates: /^log.duplicated$/,
  restartDuplicates: /^log.duplicated$/,
  replicas: /^log.lost$/,
  aborted: /^log.aborted,ledger.phantom$/,
  consumer: /^ledger.duplicated$/,
  outage: /^log.(failed|lost)$/,
};

const THREE_IN_SYNC = 'tests/fixtures/configs/clients/minisr3.yml';
const CALLED = [
  '11-sarama.go',
  '12-kafka-go.go',
  '13-franz-go.go',
  '14-kafka-python.py',
  '15-aiokafka.py',
].map((file) => ({
  file,
  text: readFileSync(`tests/fixtures/configs/whole/${file}.txt`, 'utf8'),
  options: {},
}));
const SAMPLES = [
  ...CONFIGS,
  ...CALLED,
  { file: 'minisr3.yml', text: readFileSync(THREE_IN_SYNC, 'utf8'), options: {} },
];

export const proofs = SAMPLES.flatMap(({ file, text, options }) =>
  checkConfig(text, options).producers.flatMap((producer, index) =>
    proofsFor(text, options, index, producer).map((proof) => ({ ...proof, file, producer })),
  ),
);

// Many files come down to the same settings, and share a run.
const results = new Map();

async function listsOf(scenario) {
  const key = JSON.stringify(scenario);
  if (!results.has(key)) results.set(key, play(scenario));
  const { verdict, codes } = await results.get(key);
  expect(codes.filter((code) => code.startsWith('kafkajs-'))).toEqual([]);
  return Object.entries(verdict)
    .flatMap(([part, lists]) =>
      Object.keys(lists ?? {}).flatMap((list) => (lists[list].length ? `${part}.${list}` : [])),
    )
    .join();
}

/** The weakness does its damage, and the cure survives the same fault. */
export async function expectProof({ kind, weakness, runs, producer }) {
  const outcomes = await Promise.all(runs.map(({ scenario }) => listsOf(scenario)));
  const isEndless = kind === 'outage' && producer.outage.unreachableMs === null;
  expect(outcomes).toEqual([
    ...(isEndless ? [] : [expect.stringMatching(DAMAGE[weakness])]),
    kind === 'aborted' ? 'log.aborted' : '',
  ]);
}

export const CONSUMER_DAMAGE = {
  commitsFirst: /^ledger.lost$/,
  commitsWhileBusy: /^ledger.lost$/,
  commitsQueue: /^ledger.lost$/,
  readsAgain: /^ledger.duplicated$/,
  skipsFailed: /^ledger.lost$/,
  startsAtLatest: /^ledger.lost$/,
  tooSlow: /^ledger.duplicated$/,
  readsAborted: /^log.aborted,(output.phantom,)?ledger.phantom$/,
};

const CONSUMERS = [
  'group.id=a\nfetch.wait.max.ms=100',
  'group.id=a\nfetch.wait.max.ms=100\nenable.auto.offset.store=false\nisolation.level=read_uncommitted',
  'group.id=a\nmax.poll.records=2',
  'mp.messaging.incoming.pay.enable.auto.commit=true',
  'p.put("group.id", "a"); c = new KafkaConsumer<>(p); var all = c.poll(1); c.commitSync(); book(all);',
].map((text) => ({ file: text, text, options: {} }));

export const consumerProofs = [...CONSUMERS, ...SAMPLES].flatMap(({ file, text, options }) =>
  checkConfig(text, options).consumers.flatMap((consumer, index) =>
    consumerProofsFor(text, options, index, consumer).map((proof) => ({ ...proof, file, consumer })),
  ),
);

/** A transaction's output is lost together with its booking. */
export async function expectConsumerProof({ weakness, runs }) {
  const [before, after] = await Promise.all(runs.map(({ scenario }) => listsOf(scenario)));
  expect(before.replace('output.lost,', '')).toMatch(CONSUMER_DAMAGE[weakness]);
  expect(after).toBe({ skipsFailed: 'ledger.deadLettered', readsAborted: 'log.aborted' }[weakness] ?? '');
}
