import { retriesRunOut } from '@/lib/core/faults/durations';
import type { Fault, Scenario } from '@/lib/core/scenario/types';
import type { Messages } from '@/lib/i18n';
import { everyFault, fault, followersDown, type Untried, whyUntried } from './faults';

const LARGEST_UNIT = 10;
const LONGEST_PAUSE_MS = 200;
const MOST_UNITS = 6;

/** What a search leaves out. */
export type Gap = keyof Messages['search']['gap'];

export interface SearchSpace {
  /** The settings, with just enough messages and no fault. */
  probe: Scenario;
  /** First each fault alone and repeated, then pairs. */
  stages: Fault[][][];
  gaps: Gap[];
}

function unitSize({ producer, application }: Scenario): number {
  return producer['transactional.id'] === null ? application.batchSize : application.transactionSize;
}

/** A unit before the fault, the one that it hits, and enough after it to come back to the same partition. */
export function probeOf(scenario: Scenario): Scenario {
  const { batchSize, transactionSize, intervalMs, keys } = scenario.application;
  const application = {
    ...scenario.application,
    batchSize: Math.min(batchSize, LARGEST_UNIT),
    transactionSize: Math.min(transactionSize, LARGEST_UNIT),
    intervalMs: Math.min(intervalMs, LONGEST_PAUSE_MS),
  };
  const probe = { ...scenario, title: '', application, changes: [], faults: [], expect: {} };
  const units = Math.min(MOST_UNITS, 2 + Math.min(scenario.topic.partitions, keys || MOST_UNITS));
  const messages = (units - 1) * unitSize(probe) + Math.min(application.batchSize, unitSize(probe));
  return { ...probe, application: { ...application, messages } };
}

/** The first message meets a broker that knows nothing of the producer; a transaction has a start and an end. */
function moments(probe: Scenario): number[] {
  const size = unitSize(probe);
  const inTransaction = probe.producer['transactional.id'] !== null && size > probe.application.batchSize;
  return inTransaction ? [size + 1, 2 * size, 1] : [size + 1, 1];
}

/** Twice, and as often as it takes to use up the retries. */
function repeats({ producer }: Scenario, message: number): Fault[][] {
  const counts = new Set(retriesRunOut(producer) ? [producer.retries + 1, 2] : [2]);
  counts.delete(1);
  const kinds = ['lose-ack', 'lose-request', 'fail-after-write', 'reject'] as const;
  return [...counts].flatMap((times) => kinds.map((kind) => [fault(kind, { message, times })]));
}

/** One fault for each way in which things break; a delay or an error code breaks them in one of these ways too. */
function pairs(probe: Scenario, message: number): Fault[][] {
  const parts = [
    followersDown(probe),
    fault('crash-leader'),
    fault('lose-ack'),
    fault('crash-producer'),
    fault('lose-request'),
    fault('crash-consumer'),
    fault('lose-ack', { request: 'end-txn' }),
    fault('abort-transaction'),
  ];
  return [message, message + unitSize(probe)].flatMap((then) =>
    parts.flatMap((first) =>
      parts.map((second) => [
        { ...first, message },
        { ...second, message: then },
      ]),
    ),
  );
}

function gapsOfProbe(scenario: Scenario, probe: Scenario): Gap[] {
  const gaps: [Gap, boolean][] = [
    ['retries-outlast', !retriesRunOut(probe.producer)],
    ['smaller-units', unitSize(probe) < unitSize(scenario)],
    ['shorter-pauses', probe.application.intervalMs < scenario.application.intervalMs],
    ['changes', scenario.changes.length > 0],
  ];
  return gaps.flatMap(([gap, applies]) => (applies ? gap : []));
}

/** Every plan worth trying on these settings. It follows from what can break, never from what would happen then. */
export function searchSpace(scenario: Scenario, brokerFaults: boolean): SearchSpace {
  const probe = probeOf(scenario);
  const obstacle = (planned: Fault): Untried | undefined => whyUntried(planned, probe, brokerFaults);
  const faults = everyFault(probe);
  const [typical = [], ...others] = moments(probe).map((message) =>
    faults.map((one) => [{ ...one, message }]),
  );
  const second = unitSize(probe) + 1;
  return {
    probe,
    stages: [[...typical, ...repeats(probe, second), ...others.flat()], pairs(probe, second)].map((plans) =>
      plans.filter((plan) => !plan.some(obstacle)),
    ),
    gaps: [...new Set(faults.flatMap((one) => obstacle(one) ?? [])), ...gapsOfProbe(scenario, probe)],
  };
}
