import type { ChildClientId, ClientId } from '@/lib/core/clients/types';
import { nearestFor } from '@/lib/core/scenario/client-rules';
import type { ProducerSettings } from '@/lib/core/scenario/types';
import { LIMITS } from '@/lib/limits';
import { numberOf, type Proof, type ProofRun } from './proofs';
import type { ProducerCheck } from './types';

/** Each send is awaited, and so waits all of it. */
const LONGEST_LINGER_MS = 500;

function bufferSettings(producer: ProducerCheck): Partial<ProducerSettings> {
  return {
    'linger.ms': Math.min(LONGEST_LINGER_MS, numberOf(producer, 'linger.ms') ?? 0),
    // To librdkafka, 0 means no deadline.
    'delivery.timeout.ms': Math.min(
      LIMITS.durationMs,
      producer.effective?.deliveryTimeoutMs || LIMITS.durationMs,
    ),
  };
}

function runOn(client: ChildClientId, run: ProofRun, producer: ProducerCheck): ProofRun {
  const settings = nearestFor(client, { ...run.scenario.producer, ...bufferSettings(producer) });
  return { ...run, scenario: { ...run.scenario, client, producer: settings } };
}

/** On the configuration's own client, if that can run. An outage lasts minutes, so it stays on KafkaJS's scaled clock. */
export function onOwnClient(proof: Proof, producer: ProducerCheck, runnable: readonly ClientId[]): Proof {
  const client = runnable.find((id) => id === producer.client);
  if (!client || client === 'kafkajs' || proof.kind === 'outage') return proof;
  const fixed = proof.fix?.producer ?? producer;
  return { ...proof, runs: proof.runs.map((run) => runOn(client, run, run.isFixed ? fixed : producer)) };
}
