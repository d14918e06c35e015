import { LONGEST_WAIT_MS, OUTAGE_MS } from '@/lib/core/faults/durations';
import { clusterRefuses, followersNeeded, needsAck } from '@/lib/core/faults/obstacles';
import type { Fault, Scenario } from '@/lib/core/scenario/types';
import { fault } from '@/lib/features/explore/faults';
import type { Habits } from './habits';
import type { Place, RowName, TrialCell, TrialGap, TrialRow } from './types';

/** Long enough for a commit that does not wait for the write to overtake it. */
const HOLD_MS = 300;
/** librdkafka looks for time-outs once a second. */
const PAST_TIMEOUT_MS = 1500;

export interface Setting {
  habits: Habits;
  scenario: Scenario;
  cluster: { brokerFaults: boolean };
  /** acklab makes the input up, so there can be more or less of it. */
  setsMessageCount: boolean;
}

interface Recipe {
  /** The messages that it can be aimed at. */
  at: 'reads' | 'commits' | 'writes';
  faults: Fault[] | ((habits: Habits) => Fault[]);
  applies?(setting: Setting): boolean;
}

const crashAfterCommit = fault('crash-consumer', { when: 'after-commit' });
const OFFSETS = { request: 'offset-commit' } as const;
const END = { request: 'end-txn' } as const;

const inTransactions = ({ habits }: Setting): boolean => habits.writesInTransactions;
const inGroup = ({ habits }: Setting): boolean => habits.isInGroup;
const lateMs = ({ requestTimeoutMs = 0 }: Habits): number => requestTimeoutMs + PAST_TIMEOUT_MS;

/** The most telling first, for a small budget. Each error is one that a client may retry. */
export const RECIPES: Record<RowName, Recipe> = {
  crashAfterCommit: { at: 'commits', faults: [crashAfterCommit] },
  crashWhileBusy: {
    at: 'commits',
    faults: [crashAfterCommit],
    applies: ({ habits, setsMessageCount }) =>
      (habits.commitsSeveral || habits.sweep !== undefined) && setsMessageCount,
  },
  crashBeforeCommit: { at: 'commits', faults: [fault('crash-consumer', { when: 'before-commit' })] },
  crashBeforeAck: { at: 'writes', faults: [fault('crash-producer', { when: 'before-ack' })] },
  crashBeforeSend: { at: 'writes', faults: [fault('crash-producer', { when: 'before-send' })] },
  commitOvertakesWrite: {
    at: 'writes',
    faults: [fault('lose-request', { holdMs: HOLD_MS }), crashAfterCommit],
    applies: ({ habits }) => habits.commits.length > 0,
  },
  crashBeforeEnd: {
    at: 'writes',
    faults: [fault('crash-producer', { when: 'before-commit' })],
    // Else it is the moment of the crash before the commit.
    applies: ({ habits }) => habits.writesInTransactions && !habits.commitsInTransactions,
  },
  loseAck: { at: 'writes', faults: [fault('lose-ack')] },
  freeze: { at: 'reads', faults: [fault('pause-consumer')], applies: inGroup },
  shutDown: { at: 'reads', faults: [fault('remove-consumer')] },
  secondInstance: { at: 'reads', faults: [fault('add-consumer')], applies: inGroup },
  loseOffsetCommit: { at: 'commits', faults: [fault('lose-request', OFFSETS)] },
  loseOffsetAck: { at: 'commits', faults: [fault('lose-ack', OFFSETS)] },
  rejectOffsetCommit: { at: 'commits', faults: [fault('reject', { ...OFFSETS, error: 'NOT_COORDINATOR' })] },
  loseRequest: { at: 'writes', faults: [fault('lose-request')] },
  reject: { at: 'writes', faults: [fault('reject')] },
  failAfterWrite: { at: 'writes', faults: [fault('fail-after-write')] },
  loseEndAck: { at: 'writes', faults: [fault('lose-ack', END)], applies: inTransactions },
  loseEnd: { at: 'writes', faults: [fault('lose-request', END)], applies: inTransactions },
  rejectEnd: {
    at: 'writes',
    faults: [fault('reject', { ...END, error: 'NOT_COORDINATOR' })],
    applies: inTransactions,
  },
  outage: { at: 'writes', faults: [fault('outage', { ms: OUTAGE_MS })] },
  crashLeader: { at: 'writes', faults: [fault('crash-leader', { when: 'before-replication' })] },
  crashLeaderBeforeAck: { at: 'writes', faults: [fault('crash-leader', { when: 'before-ack' })] },
  stopFollowers: { at: 'writes', faults: [fault('stop-followers', { ms: OUTAGE_MS })] },
  delayAck: { at: 'writes', faults: (habits) => [fault('delay-ack', { ms: lateMs(habits) })] },
  delayRequest: { at: 'writes', faults: (habits) => [fault('delay-request', { ms: lateMs(habits) })] },
  stallReplication: {
    at: 'writes',
    faults: (habits) => [fault('stall-replication', { ms: lateMs(habits) })],
  },
};

export function needsSecondInstance(faults: Fault[]): boolean {
  return faults.some(({ kind }) => kind === 'pause-consumer' || kind === 'add-consumer');
}

function gapOf(faults: Fault[], { habits, cluster }: Setting): TrialGap | undefined {
  if (clusterRefuses(faults, cluster)) return 'no-broker-faults';
  if (habits.isStatic && needsSecondInstance(faults)) return 'static-member';
  return faults.some((one) => 'ms' in one && Number(one.ms) > LONGEST_WAIT_MS) ? 'too-slow' : undefined;
}

function canFire(planned: Fault, { habits, scenario }: Setting): boolean {
  return (
    (habits.awaitsAcks || !needsAck(planned)) &&
    followersNeeded(planned) < scenario.topic['replication.factor']
  );
}

/** The middle is the first message of the input's second half. */
export function aimed(faults: Fault[], messages: number[], place: Place): Fault[] {
  const message = messages[place === 'early' ? 0 : Math.ceil(messages.length / 2)] ?? messages[0];
  return faults.map((planned) => ({ ...planned, message }));
}

/** The plans follow from what the service was seen to do, never from what would happen then. */
export function rowsFor(setting: Setting): { rows: TrialRow[]; gaps: TrialGap[] } {
  const { habits } = setting;
  const gaps = new Set<TrialGap>();
  const rows = (Object.entries(RECIPES) as [RowName, Recipe][]).flatMap(
    ([name, { at, applies, ...recipe }]) => {
      const faults = typeof recipe.faults === 'function' ? recipe.faults(habits) : recipe.faults;
      const messages = habits[at];
      if (
        messages.length === 0 ||
        applies?.(setting) === false ||
        !faults.every((one) => canFire(one, setting))
      )
        return [];
      const gap = gapOf(faults, setting);
      if (gap) gaps.add(gap);
      if (gap) return [];
      const isSame = messages.length === 1 || (at === 'commits' && habits.sweep?.isLate);
      const cell = (place: Place): TrialCell => ({
        faults: aimed(faults, messages, place),
        state: place === 'middle' && isSame && name !== 'crashWhileBusy' ? 'same' : 'waiting',
        harms: [],
      });
      return { name, cells: { early: cell('early'), middle: cell('middle') } };
    },
  );
  return { rows, gaps: [...gaps] };
}
