import fc from 'fast-check';
import { stepsOf, weighted } from './drawing';
import { type LogStep, logSteps } from './log-steps';

export const PARTITIONS = 2;

/** `transactional-a` has KafkaJS's versions, and `-b` the last of the classic protocol. `-c` and `-d` speak protocol 2. */
export type Producer = 'plain' | `idempotent-${'a' | 'b'}` | `transactional-${'a' | 'b' | 'c' | 'd'}`;

interface Actor {
  who: Producer;
  /** It speaks with the epoch before its latest, as a zombie would, or a request that is late. */
  stale: boolean;
}

export interface ProduceStep extends Actor {
  /** `repeat` sends the batch from `back` batches ago again; `overlap` begins there too, with a length of its own. */
  op: 'produce' | 'repeat' | 'overlap' | 'gap' | 'from-zero';
  partition: number;
  records: number;
  back: number;
  acks: -1 | 1;
  /** Makes a record large, so that a log outgrows the first entry of Kafka's index. */
  padding: number;
  /** How a transactional producer errs: it does not add the partition first, or does not flag the batch. */
  slip: 'none' | 'not-added' | 'not-flagged';
}

export type Step =
  | ProduceStep
  | (Actor & { op: 'add-partition'; partition: number })
  | (Actor & { op: 'commit' | 'abort' | 'ask-for-epoch' })
  /** `new-epoch` raises the epoch without asking; `init` is a successor's InitProducerId. */
  | { op: 'new-epoch' | 'init' | 'describe'; who: Producer }
  | LogStep;

const partition = weighted([3, 0], [1, 1]);
const stale = weighted([6, false], [1, true]);
const idempotent = weighted<Producer>([4, 'idempotent-a'], [1, 'idempotent-b']);
const classic = weighted<Producer>([3, 'transactional-a'], [2, 'transactional-b']);
const bumping = weighted<Producer>([6, 'transactional-c'], [2, 'transactional-d'], [1, 'transactional-b']);

function produce(who: fc.Arbitrary<Producer>): fc.Arbitrary<Step> {
  return fc.record({
    op: weighted([10, 'produce'], [4, 'repeat'], [1, 'overlap'], [2, 'gap'], [1, 'from-zero']),
    who,
    stale,
    partition,
    records: fc.integer({ min: 1, max: 3 }),
    // Up to two more than the five batches that a broker remembers.
    back: fc.integer({ min: 1, max: 7 }),
    acks: weighted([4, -1], [1, 1]),
    padding: weighted([2, 0], [1, 1500]),
    slip: weighted([8, 'none'], [2, 'not-added'], [1, 'not-flagged']),
  });
}

const newEpoch = (who: fc.Arbitrary<Producer>): fc.Arbitrary<Step> =>
  fc.record({ op: fc.constant('new-epoch'), who });
const look = logSteps(partition, fc.constantFrom(-1, -2));

function transactionalSteps(who: fc.Arbitrary<Producer>, late: fc.Arbitrary<boolean>): fc.Arbitrary<Step[]> {
  return stepsOf<Step>(
    [16, produce(who)],
    [3, produce(idempotent)],
    [1, produce(fc.constant('plain'))],
    [2, fc.record({ op: fc.constant('add-partition'), who, stale, partition })],
    [9, fc.record({ op: fc.constantFrom('commit', 'abort'), who, stale: late })],
    [1, fc.record({ op: fc.constant('ask-for-epoch'), who, stale: late })],
    [3, fc.record({ op: weighted([2, 'init'], [1, 'describe']), who })],
    [1, newEpoch(fc.oneof(idempotent, who))],
    [6, look],
  );
}

/** One program in five keeps to idempotence, so that a producer gets far enough to outrun the broker's memory. */
export const producerSteps: fc.Arbitrary<Step[]> = fc.oneof(
  { weight: 1, arbitrary: stepsOf<Step>([24, produce(idempotent)], [1, newEpoch(idempotent)], [3, look]) },
  { weight: 2, arbitrary: transactionalSteps(classic, stale) },
  { weight: 2, arbitrary: transactionalSteps(bumping, weighted([2, false], [1, true])) },
);
