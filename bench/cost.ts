import { DEFAULT_CONDITIONS } from '@/lib/features/cost/types';
import { withCluster } from '@/server/cli/with-cluster';
import { measureCost } from '@/server/cost/measure';
import type { Measurement } from './measurement';

const TARGETS = [
  { client: 'kafkajs', sendsAtOnce: 1, min: 0.9, max: 1.1 },
  { client: 'kafkajs', sendsAtOnce: 5, min: 0.15, max: 0.25 },
  { client: 'java', sendsAtOnce: 5, min: 0.9, max: 1.1 },
] as const;

/** Idempotence is nearly free, except under KafkaJS's lock. It needs Java. */
export function cost(): Promise<Measurement[]> {
  return withCluster({ cluster: 'local' }, async (cluster, signal) => {
    const measurements: Measurement[] = [];
    for (const { client, sendsAtOnce, min, max } of TARGETS) {
      const conditions = { ...DEFAULT_CONDITIONS, roundTripMs: 20, sendsAtOnce };
      const { timing } = await measureCost({
        cluster,
        client,
        conditions,
        signal,
        modes: ['acks-all', 'idempotent'],
      });
      const ratio = timing?.prices.find(({ mode }) => mode === 'idempotent')?.ratio;
      measurements.push({
        name: `idempotent throughput of ${client}, 20 ms round trip, ${sendsAtOnce} at once`,
        figures: `${ratio?.median} of acks=all (${ratio?.min} to ${ratio?.max})`,
        target: `${min} to ${max}`,
        met: ratio !== undefined && ratio.median >= min && ratio.median <= max,
      });
    }
    return measurements;
  });
}
