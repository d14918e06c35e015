import { groupTimesOf } from '@/lib/core/clients/group';
import { hitsConsumer, isBrokerFault } from '@/lib/core/faults/obstacles';
import { DEFAULT_CONSUMER } from '@/lib/core/scenario/defaults';
import type { ConsumerSettings, Fault } from '@/lib/core/scenario/types';
import { LIMITS } from '@/lib/limits';
import type { Precaution } from './precautions';
import type { Rerun } from './rerun';

/** The most that Kafka takes for a session. */
const LONGEST_SESSION_MS = 1_800_000;
/** A failed booking is tried again after a pause, and each has its commit. */
const OVERHEAD_MS = 150;
const TIME_MARGIN = 2;

function consumerOf({ scenario }: Rerun): ConsumerSettings {
  return scenario.consumer ?? DEFAULT_CONSUMER;
}

/** A change of the consumer's may make a fault fire that did not, so these count all that are planned. */
function plans({ scenario }: Rerun, test: (fault: Fault) => boolean): boolean {
  return scenario.faults.some(test);
}

/** Whether a fault can take a partition from a member that has all the time it needs. */
export function mayHandOver(rerun: Rerun): boolean {
  const onlyTakesTime = ({ kind }: Fault): boolean => kind === 'slow-booking' || kind === 'fail-booking';
  return plans(rerun, (fault) => isBrokerFault(fault) || (hitsConsumer(fault) && !onlyTakesTime(fault)));
}

/** The longest that the bookings of so many records can take. */
function workMs(rerun: Rerun, records: number): number {
  const usualMs = consumerOf(rerun).bookingMs + OVERHEAD_MS;
  return rerun.scenario.faults.reduce((total, fault) => {
    if (fault.kind !== 'slow-booking' && fault.kind !== 'fail-booking') return total;
    const times = fault.times ?? records;
    return total + times * (fault.kind === 'slow-booking' ? fault.ms : usualMs);
  }, records * usualMs);
}

/** A poll interval must cover a whole poll. Without one, the session must cover one booking. */
export const enoughTime: Precaution = (rerun) => {
  const { client, consumer, application } = rerun.scenario;
  const times = groupTimesOf(client, consumer);
  const hasPolls = times['max.poll.interval.ms'] !== undefined;
  const key = hasPolls ? 'max.poll.interval.ms' : 'session.timeout.ms';
  const records = hasPolls ? Math.min(application.messages, consumer?.['max.poll.records'] ?? Infinity) : 1;
  const ms = 1000 * Math.ceil((TIME_MARGIN * Math.max(workMs(rerun, records), Number(times[key]))) / 1000);
  return ms <= (hasPolls ? LIMITS.durationMs : LONGEST_SESSION_MS) && { consumer: { [key]: ms } };
};

/** Whether the group may drop a member that lives, and whose transaction this client would then commit. */
export function mayCommitAsZombie(rerun: Rerun): boolean {
  const times = groupTimesOf(rerun.scenario.client, rerun.scenario.consumer);
  const allowedMs = times['session.timeout.ms'] - times['heartbeat.interval.ms'];
  const silentMs = rerun.scenario.faults.reduce(
    (total, fault) => {
      if (fault.kind === 'pause-consumer') return total + (fault.ms ?? allowedMs) * (fault.times ?? 1);
      if (isBrokerFault(fault)) return total + allowedMs;
      const isLate = 'request' in fault && hitsConsumer(fault);
      return total + (isLate ? (fault.holdMs + ('ms' in fault ? fault.ms : 0)) * (fault.times ?? 1) : 0);
    },
    workMs(rerun, 1),
  );
  return rerun.mustAvoid('zombie-not-fenced') && silentMs >= allowedMs;
}

export const oneWorker: Precaution = () => ({ consumer: { workers: 1 } });

function commitsAhead(rerun: Rerun): boolean {
  const { commit, workers } = consumerOf(rerun);
  if (commit === 'auto') return workers > 1 || rerun.scenario.client === 'librdkafka';
  return commit === 'before' || (commit === 'after' && workers > 1);
}

const commitBehindWork: Precaution = (rerun) =>
  commitsAhead(rerun) &&
  (consumerOf(rerun).commit === 'before'
    ? mayHandOver(rerun)
    : plans(rerun, ({ kind }) => kind === 'crash-consumer')) && {
    consumer: { commit: consumerOf(rerun).workers > 1 ? 'batch' : 'after', deduplicate: true },
  };

export const fromEarliest: Precaution = (rerun) =>
  (mayHandOver(rerun) || plans(rerun, ({ kind }) => kind === 'slow-booking')) && {
    consumer: { 'auto.offset.reset': 'earliest' },
  };

const keepWhatFails: Precaution = (rerun) =>
  consumerOf(rerun).onError === 'skip' &&
  plans(
    rerun,
    ({ kind, message = rerun.evidence.message }) =>
      kind === 'fail-booking' && message === rerun.evidence.message,
  ) && { consumer: { onError: 'dead-letter' } };

/** Each closes one way in which the group passes over a record for good. */
export const AGAINST_SKIPPING: Precaution[] = [commitBehindWork, fromEarliest, keepWhatFails];
