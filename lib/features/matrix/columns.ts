import { LONGEST_WAIT_MS, pastPollTimeoutMs, pastTimeoutMs } from '@/lib/core/faults/durations';
import { hitsConsumer } from '@/lib/core/faults/obstacles';
import { DEFAULT_CONSUMER } from '@/lib/core/scenario/defaults';
import { overlay } from '@/lib/core/scenario/overlay';
import type { Fault, FaultOf, Scenario } from '@/lib/core/scenario/types';
import { fault } from '@/lib/features/explore/faults';
import { probeOf } from '@/lib/features/explore/probe';

export const CELL_MESSAGES = 10;
const message = 3;
const RESTART_MS = 500;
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
  'consumer-crash-committed': () => [fault('crash-consumer', { message, when: 'after-commit' })],
  'consumer-freezes': () => [fault('pause-consumer', { message })],
  'booking-slow': (scenario) => [fault('slow-booking', { message, ms: pastPollTimeoutMs(scenario) })],
  'booking-fails': ({ consumer = DEFAULT_CONSUMER }) => [
    fault('fail-booking', { message, times: consumer.attempts }),
  ],
  'member-joins': () => [fault('add-consumer', { message })],
  'member-joins-slow': (scenario) => [
    fault('add-consumer', { message }),
    fault('slow-booking', { message, ms: pastPollTimeoutMs(scenario) }),
  ],
  'member-restarts': () => [fault('remove-consumer', { message, ms: RESTART_MS })],
  'offset-commit-lost': () => [fault('lose-request', { message, request: 'offset-commit' })],
  'offset-commit-refused': () => [
    fault('reject', { message, request: 'offset-commit', error: 'REBALANCE_IN_PROGRESS' }),
  ],
} satisfies Record<string, (scenario: Scenario) => Fault[]>;

export type Column = keyof typeof PLANS;

export const COLUMNS = Object.keys(PLANS) as Column[];

/** The row's settings under the column's faults. A row without a consumer gets the usual one where they need it. */
export function cellScenario(settings: Scenario, column: Column): Scenario {
  const consumer = PLANS[column](settings).some(hitsConsumer) ? {} : undefined;
  const probe = probeOf(settings);
  const intervalMs = Math.max(
    probe.application.intervalMs,
    probe.producer.acks === 0 ? UNACKNOWLEDGED_PAUSE_MS : 0,
  );
  const scenario = overlay(probe, { application: { messages: CELL_MESSAGES, intervalMs }, consumer });
  return { ...scenario, faults: PLANS[column](scenario) };
}
