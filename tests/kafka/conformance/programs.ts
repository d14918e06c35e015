import fc from 'fast-check';

export const PARTITIONS = 2;

export type Producer = 'plain' | 'idempotent-a' | 'idempotent-b' | 'transactional-a' | 'transactional-b';

interface Actor {
  who: Producer;
  /** It speaks with the epoch before its latest, as a zombie would. */
  stale: boolean;
}

export interface ProduceStep extends Actor {
  /** `repeat` sends the batch from `back` batches ago again; `overlap` begins there too, with a length of its own. */
  op: 'produce' | 'repeat' | 'overlap' | 'gap' | 'from-zero';
  partition: number;
  records: number;
  back: number;
  acks: -1 | 1;
  /** How a transactional producer errs: it does not add the partition first, or does not flag the batch. */
  slip: 'none' | 'not-added' | 'not-flagged';
}

export type Step =
  | ProduceStep
  | (Actor & { op: 'add-partition'; partition: number })
  | (Actor & { op: 'commit' | 'abort' })
  /** `new-epoch` raises the epoch without asking; `init` is a successor's InitProducerId. */
  | { op: 'new-epoch' | 'init'; who: Producer }
  | { op: 'read'; partition: number };

function weighted<const Value>(...choices: [weight: number, value: Value][]): fc.Arbitrary<Value> {
  return fc.constantFrom(...choices.flatMap(([weight, value]) => Array<Value>(weight).fill(value)));
}

const partition = weighted([3, 0], [1, 1]);
const stale = weighted([6, false], [1, true]);
const idempotent = weighted<Producer>([4, 'idempotent-a'], [1, 'idempotent-b']);
const transactional = weighted<Producer>([3, 'transactional-a'], [1, 'transactional-b']);
const anyone = fc.oneof(idempotent, transactional);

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
    slip: weighted([8, 'none'], [2, 'not-added'], [1, 'not-flagged']),
  });
}

function stepsOf(...choices: [weight: number, arbitrary: fc.Arbitrary<Step>][]): fc.Arbitrary<Step[]> {
  const step = fc.oneof(...choices.map(([weight, arbitrary]) => ({ weight, arbitrary })));
  return fc.array(step, { maxLength: 40, size: 'max' });
}

const newEpoch = (who: fc.Arbitrary<Producer>): fc.Arbitrary<Step> =>
  fc.record({ op: fc.constant('new-epoch'), who });
const read: fc.Arbitrary<Step> = fc.record({ op: fc.constant('read'), partition });

/** One program in four keeps to idempotence, so that a producer gets far enough to outrun the broker's memory. */
export const programs: fc.Arbitrary<Step[]> = fc.oneof(
  { weight: 1, arbitrary: stepsOf([24, produce(idempotent)], [1, newEpoch(idempotent)], [1, read]) },
  {
    weight: 3,
    arbitrary: stepsOf(
      [16, produce(transactional)],
      [4, produce(idempotent)],
      [1, produce(fc.constant('plain'))],
      [2, fc.record({ op: fc.constant('add-partition'), who: transactional, stale, partition })],
      [8, fc.record({ op: fc.constantFrom('commit', 'abort'), who: transactional, stale })],
      [3, fc.record({ op: fc.constant('init'), who: transactional })],
      [1, newEpoch(anyone)],
      [2, read],
    ),
  },
);
