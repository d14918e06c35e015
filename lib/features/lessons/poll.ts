import { LESSONS } from './shipped';
import { both } from './shipped/parts';
import type { Text } from './types';

export interface Belief {
  statement: Text;
  /** The lesson step that settles it, and the reading of that step under which it would be true. */
  lesson: string;
  step: number;
  trueIf: string;
}

const ON_GUARANTEES: Belief[] = [
  {
    statement: both(
      'With an idempotent producer, no transfer is ever in the log twice.',
      'Mit idempotentem Producer steht nie eine Überweisung doppelt im Log.',
    ),
    lesson: 'idempotence-ends',
    step: 0,
    trueIf: '1',
  },
  {
    statement: both(
      'After a timeout, the message may be in the log.',
      'Nach einem Timeout kann die Nachricht im Log stehen.',
    ),
    lesson: 'timeout',
    step: 0,
    trueIf: '1',
  },
  {
    statement: both(
      'Kafka’s exactly-once covers my database too.',
      'Kafkas Exactly-once schützt auch meine Datenbank.',
    ),
    lesson: 'database',
    step: 0,
    trueIf: '1',
  },
  {
    statement: both(
      'Even with acks=all, acknowledged messages can be lost.',
      'Auch mit acks=all können bestätigte Nachrichten verloren gehen.',
    ),
    lesson: 'acks-and-isr',
    step: 3,
    trueIf: '3',
  },
  {
    statement: both(
      'Since Kafka 3, every producer is idempotent by default.',
      'Seit Kafka 3 ist jeder Producer standardmäßig idempotent.',
    ),
    lesson: 'client-defaults',
    step: 1,
    trueIf: '1',
  },
];

const ON_CONSUMERS: Belief[] = [
  {
    statement: both(
      'A group that starts at latest misses only what is older than the group.',
      'Eine Gruppe, die bei latest startet, verpasst nur, was älter ist als sie.',
    ),
    lesson: 'latest',
    step: 3,
    trueIf: '1',
  },
  {
    statement: both(
      'A single message can hold up its whole partition.',
      'Eine einzige Nachricht kann ihre ganze Partition aufhalten.',
    ),
    lesson: 'poison',
    step: 0,
    trueIf: '0',
  },
  {
    statement: both(
      'If each worker commits after its booking, nothing is lost.',
      'Committet jeder Worker nach seiner Buchung, geht nichts verloren.',
    ),
    lesson: 'worker-pool',
    step: 2,
    trueIf: '1',
  },
  {
    statement: both(
      'A consumer that never crashes can still book a transfer twice.',
      'Auch ein Consumer, der nie abstürzt, kann doppelt buchen.',
    ),
    lesson: 'slow-handler',
    step: 2,
    trueIf: '2',
  },
  {
    statement: both(
      'Every restart of a consumer makes its group rebalance.',
      'Jeder Neustart eines Consumers löst ein Rebalancing aus.',
    ),
    lesson: 'deployment',
    step: 4,
    trueIf: '2',
  },
];

/** A poll is asked at a workshop's start and again at its end. The one on guarantees has no id. */
export const POLL_IDS = [undefined, 'consumers'] as const;

export type PollId = (typeof POLL_IDS)[number];

export function beliefsOf(poll: PollId): Belief[] {
  return poll === 'consumers' ? ON_CONSUMERS : ON_GUARANTEES;
}

export const POLL_OPTIONS = ['yes', 'no'] as const;

/** It follows from what the settling step claims, which its run is held to. */
export function rightAnswerTo({ lesson, step, trueIf }: Belief): (typeof POLL_OPTIONS)[number] {
  const settling = LESSONS[lesson]?.steps[step];
  return settling?.claims[settling.measure] === trueIf ? 'yes' : 'no';
}
