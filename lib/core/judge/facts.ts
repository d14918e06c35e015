import type { EventOf, Outcome, TopicRole } from '@/lib/core/events/types';
import type { ListOf, VerdictPart } from '@/lib/core/scenario/types';
import { invariant } from './not-judged';

/** Where a message's records stand in one topic. */
export interface Presence {
  copies: number;
  /** Records that a read_committed reader does not get yet, and may still get. */
  undecided: number;
  /** In how many partitions its first copy lies behind a later message. */
  overtaken: number;
  /** A record of it was aborted or cut off. */
  discarded: boolean;
}

/** All that the verdict on one message rests on. */
export interface MessageFacts {
  told: Outcome | null;
  acknowledged: boolean;
  deduplicated: boolean;
  input: Presence;
  output: Presence | null;
  deadLetter: Presence | null;
  bookings: number;
  /** Its latest attempt is known to have stored nothing that lasts. It lets a live run call it lost early. */
  vanished: boolean;
  /** A consumer with one worker has booked a later offset. It does the same for the ledger. */
  passed: boolean;
}

/** What a run can see beyond its log. */
export type Parts = Record<'output' | 'deadLetter' | 'ledger', boolean>;

export function partsOf({ scenario: { consumer }, service }: EventOf<'started'>): Parts {
  return (
    service ?? {
      output: consumer?.output ?? false,
      deadLetter: consumer?.onError === 'dead-letter',
      ledger: consumer !== undefined,
    }
  );
}

function noPresence(): Presence {
  return { copies: 0, undecided: 0, overtaken: 0, discarded: false };
}

export function noFacts({ output, deadLetter }: Parts): MessageFacts {
  return {
    told: null,
    acknowledged: false,
    deduplicated: false,
    input: noPresence(),
    output: output ? noPresence() : null,
    deadLetter: deadLetter ? noPresence() : null,
    bookings: 0,
    vanished: false,
    passed: false,
  };
}

export function presenceIn(facts: MessageFacts, topic: TopicRole): Presence {
  const presence = facts[topic];
  invariant(presence, `the run has no ${topic} topic`);
  return presence;
}

export type Rule = (facts: MessageFacts, settled: boolean) => boolean;

const toldSuccess = ({ told }: MessageFacts): boolean => told === 'success' || told === 'forgotten';
const absent = (presence: Presence | null, settled: boolean): boolean =>
  presence?.copies === 0 && (settled || presence.undecided === 0);
const lostInLog: Rule = (facts, settled) =>
  toldSuccess(facts) && absent(facts.input, settled) && (settled || facts.vanished);
const hasNoCopy: Rule = ({ input }, settled) => absent(input, settled) && (settled || input.discarded);
const isSetAside = ({ deadLetter }: MessageFacts): boolean => (deadLetter?.copies ?? 0) > 0;
/** It is owed to the consumer, and waiting longer will not bring it. */
const overdue: Rule = (facts, settled) =>
  !isSetAside(facts) &&
  (lostInLog(facts, settled) ||
    (facts.input.copies > 0 && (settled || (facts.passed && facts.bookings === 0))));

/** The definition of each list. Before the run has settled, a rule holds only once there is evidence for it. */
export const RULES: { [Part in VerdictPart]: Record<ListOf<Part>, Rule> } = {
  log: {
    lost: lostInLog,
    duplicated: (facts) => facts.input.copies > 1,
    reordered: (facts) => facts.input.overtaken > 0,
    failed: (facts, settled) => facts.told === 'error' && absent(facts.input, settled),
    writtenDespiteError: (facts) =>
      (facts.told === 'error' || facts.told === 'aborted') && facts.input.copies > 0,
    aborted: (facts) => facts.told === 'aborted' && facts.input.copies === 0,
  },
  output: {
    lost: (facts, settled) => absent(facts.output, settled) && overdue(facts, settled),
    duplicated: (facts) => presenceIn(facts, 'output').copies > 1,
    phantom: (facts, settled) => presenceIn(facts, 'output').copies > 0 && hasNoCopy(facts, settled),
  },
  ledger: {
    lost: (facts, settled) => facts.bookings === 0 && overdue(facts, settled),
    duplicated: (facts) => facts.bookings > 1,
    phantom: (facts, settled) => facts.bookings > 0 && hasNoCopy(facts, settled),
    deadLettered: (facts) => facts.bookings === 0 && isSetAside(facts),
  },
};
