import { LONGEST_WAIT_MS, pastTimeoutMs } from '@/lib/core/faults/durations';
import { overlay } from '@/lib/core/scenario/overlay';
import type { Fault, FaultOf, Scenario } from '@/lib/core/scenario/types';
import { fault } from '@/lib/features/explore/faults';
import { probeOf } from '@/lib/features/explore/probe';

export const CELL_MESSAGES = 10;
const message = 3;
/** With acks=0 nothing else holds the sends apart, and one fault would hit them all. */
const UNACKNOWLEDGED_PAUSE_MS = 50;
/** They go at the last message, since each further one would only wait as well, and for as long in every row. */
const FOLLOWERS_GONE = fault('stop-followers', { message: CELL_MESSAGES, ms: LONGEST_WAIT_MS });

/** A sole replica has no successor, so it dies late for the same reason. */
function leaderCrash({ topic }: Scenario, when: FaultOf<'crash-leader'>['when']): Fault {
  return fault('crash-leader', {
    message: topic['replication.factor'] > 1 ? message : CELL_MESSAGES - 1,
    when,
  });
}

const PLANS = {
  'request-lost': () => [fault('lose-request', { message })],
  'ack-lost': () => [fault('lose-ack', { message })],
  'ack-late': (scenario) => [fault('delay-ack', { message, ms: pastTimeoutMs(scenario) })],
  'six-acks-lost': () => [fault('lose-ack', { message, times: 6 })],
  'commit-ack-lost': () => [fault('lose-ack', { message, request: 'end-txn' })],
  'leader-crash': (scenario) => [leaderCrash(scenario, 'before-replication')],
  'leader-crash-replicated': (scenario) => [leaderCrash(scenario, 'before-ack')],
  'brokers-down': () => [FOLLOWERS_GONE],
  'crash-before-send': () => [fault('crash-producer', { message, when: 'before-send' })],
  'crash-after-write': () => [fault('crash-producer', { message, when: 'before-ack' })],
  'crash-after-commit': () => [fault('crash-producer', { message, when: 'after-success' })],
  zombie: () => [fault('zombie-producer', { message })],
  'consumer-crash': () => [fault('crash-consumer', { message })],
} satisfies Record<string, (scenario: Scenario) => Fault[]>;

export type Column = keyof typeof PLANS;

export const COLUMNS = Object.keys(PLANS) as Column[];

export const DEFAULT_COLUMNS: Column[] = [
  'request-lost',
  'ack-lost',
  'leader-crash',
  'brokers-down',
  'crash-before-send',
  'crash-after-write',
  'crash-after-commit',
  'consumer-crash',
];

/** The row's settings under the column's faults. A row without a consumer gets the usual one to crash. */
export function cellScenario(settings: Scenario, column: Column): Scenario {
  const consumer = column === 'consumer-crash' ? {} : undefined;
  const probe = probeOf(settings);
  const intervalMs = Math.max(
    probe.application.intervalMs,
    probe.producer.acks === 0 ? UNACKNOWLEDGED_PAUSE_MS : 0,
  );
  const scenario = overlay(probe, { application: { messages: CELL_MESSAGES, intervalMs }, consumer });
  return { ...scenario, faults: PLANS[column](scenario) };
}
