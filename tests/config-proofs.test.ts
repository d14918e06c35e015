import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { checkConfig } from '@/lib/features/config/check';
import { proofsFor } from '@/lib/features/config/proofs';
import { embeddedCluster } from '@/server/cluster/embedded/embedded-cluster';
import { runScenario } from '@/server/run/run';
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
  if (!results.has(key)) results.set(key, runScenario(scenario, { cluster: embeddedCluster() }));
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

// Outages mostly wait, so they come first and run side by side.
const ordered = proofs.toSorted((a, b) => Number(b.kind === 'outage') - Number(a.kind === 'outage'));

test.concurrent.each(ordered)(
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
