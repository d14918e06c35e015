import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { checkConfig } from '@/lib/features/config/check';
import { leftOutOfRuns, proofsFor } from '@/lib/features/config/proofs';
import { simulate } from '@/server/simulation/simulate';
import { CONFIGS } from './support/configs';

const DAMAGE = {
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
const SAMPLES = [...CONFIGS, { file: 'minisr3.yml', text: readFileSync(THREE_IN_SYNC, 'utf8'), options: {} }];

const proofs = SAMPLES.flatMap(({ file, text, options }) =>
  checkConfig(text, options).producers.flatMap((producer, index) =>
    proofsFor(text, options, index, producer).map((proof) => ({ ...proof, file, producer })),
  ),
);

// Many files come down to the same settings, and share a run.
const results = new Map();

async function listsOf(scenario) {
  const key = JSON.stringify(scenario);
  if (!results.has(key)) results.set(key, simulate(scenario));
  const { verdict, faults, warnings } = await results.get(key);
  expect(faults.filter(({ fired }) => fired === 0)).toEqual([]);
  expect(warnings.filter(({ code }) => code.startsWith('kafkajs-'))).toEqual([]);
  return Object.entries(verdict)
    .flatMap(([part, lists]) =>
      Object.keys(lists ?? {}).flatMap((list) => (lists[list].length ? `${part}.${list}` : [])),
    )
    .join();
}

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
    return { settings: runs.map(({ scenario }) => scenario.producer), ...leftOutOfRuns(producer) };
  };
  const written = runsOf(['request.timeout.ms=45000', 'retry.backoff.ms=250', 'retries=3']);
  expect(written.shortened).toEqual([]);
  for (const one of written.settings)
    expect(one).toMatchObject({ 'request.timeout.ms': 45_000, 'retry.backoff.ms': 250, retries: 3 });
  const unwritten = runsOf(['retry.backoff.max.ms=5000']);
  expect(unwritten.settings[0]['request.timeout.ms']).toBe(30_000);
  expect(unwritten.shortened).toEqual(['retries', 'retry.backoff.max.ms']);
});

test.concurrent.each(proofs)(
  '$file: $weakness breaks it, and the cure survives',
  async ({ kind, weakness, runs, producer }) => {
    const outcomes = await Promise.all(runs.map(({ scenario }) => listsOf(scenario)));
    const isEndless = kind === 'outage' && producer.outage.unreachableMs === null;
    expect(outcomes).toEqual([
      ...(isEndless ? [] : [expect.stringMatching(DAMAGE[weakness])]),
      kind === 'aborted' ? 'log.aborted' : '',
    ]);
  },
);
