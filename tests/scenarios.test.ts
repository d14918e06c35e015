import { describe, test } from 'vitest';
import { mismatches } from '@/lib/core/judge/expectation';
import { embeddedCluster } from '@/server/cluster/embedded/embedded-cluster';
import { runPlanned } from '@/server/simulation/planned-run';
import { SHIPPED } from './support/shipped';

const repeats = Number(process.env.ACKLAB_REPEATS ?? 1);
const ROUNDS = { real: repeats, simulated: 10 * repeats };

const DEFECTS = {
  'kafkajs-abort-and-repeat': ['kafkajs-aborted-sequence-reused'],
  'kafkajs-retries-run-out': ['kafkajs-sequence-reused'],
  'kafkajs-unawaited-sends': ['kafkajs-sequence-changed', 'kafkajs-sequence-reused'],
  'kafkajs-zombie-consumer': ['kafkajs-zombie-not-fenced'],
  'transaction-lose-commit-ack': ['kafkajs-commit-not-retried'],
  'transaction-lose-commit-ack-restart': ['kafkajs-commit-not-retried'],
  'transaction-lose-commit-request': ['kafkajs-commit-not-retried'],
};

describe.concurrent.each(['real', 'simulated'])(
  'a shipped scenario meets its expect on the %s clock',
  (clock) => {
    for (const { file, scenario: titled } of SHIPPED) {
      test(file, { timeout: 60_000 * repeats }, async ({ expect }) => {
        // Without its title, so that a warning can only come from what happened.
        const scenario = { ...titled, title: '' };
        expect(scenario.expect).toHaveProperty('log');
        for (let order = 0; order < ROUNDS[clock]; order++) {
          const result = await runPlanned(scenario, { cluster: embeddedCluster(), clock, order });
          expect(result.environment.clock).toBe(clock);
          expect(mismatches(result)).toEqual([]);
          expect(result.faults.map(({ fired }) => fired)).toEqual(scenario.faults.map(({ times }) => times));
          expect(result.warnings.map(({ code }) => code).sort()).toEqual(
            DEFECTS[file.replace('.yaml', '')] ?? [],
          );
        }
      });
    }
  },
);
