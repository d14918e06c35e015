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

/** Asked at a workshop's start and again at its end. */
export const BELIEFS: Belief[] = [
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

export const POLL_OPTIONS = ['yes', 'no'] as const;

/** It follows from what the settling step claims, which its run is held to. */
export function rightAnswerTo({ lesson, step, trueIf }: Belief): (typeof POLL_OPTIONS)[number] {
  const settling = LESSONS[lesson]?.steps[step];
  return settling?.claims[settling.measure] === trueIf ? 'yes' : 'no';
}
