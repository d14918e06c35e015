import fc from 'fast-check';
import { stepsOf, weighted } from './drawing';

export const GROUP_PARTITIONS = 3;

/** A classic group has two members at most: among more, Kafka picks the next leader by their random ids. */
export type ClassicName = 'classic' | 'classic-static';
export type ConsumerName = 'consumer' | 'consumer-static' | 'consumer-pattern';
export type Name = ClassicName | ConsumerName;

interface Actor<Who> {
  who: Who;
  /** It speaks with the generation or epoch before its latest, or as the member that it was before a restart. */
  stale: boolean;
}

export type ClassicStep =
  /** `restart` joins without a member id. */
  | { op: 'join' | 'restart'; who: ClassicName; protocols: string[]; version: number }
  | (Actor<ClassicName> & { op: 'sync' | 'heartbeat' | 'leave' })
  | { op: 'expire'; who: ClassicName };

export type ConsumerStep =
  /** `owns` says what it reports: what it was last given, also what it was told to give up, or nothing new. */
  | (Actor<ConsumerName> & { op: 'beat'; owns: 'given' | 'old' | 'unsaid' })
  | (Actor<ConsumerName> & { op: 'quit' | 'quit-for-now' })
  /** `successor` joins under a new member id. */
  | { op: 'enter' | 'successor' | 'unsubscribe' | 'fall-silent'; who: ConsumerName };

export type GroupStep =
  | ClassicStep
  | ConsumerStep
  | (Actor<Name | 'outsider'> & { op: 'commit' | 'commit-in-transaction'; partition: number; old: boolean })
  | (Actor<Name | 'outsider'> & { op: 'fetch-offsets'; requireStable: boolean; old: boolean })
  | { op: 'end-transaction'; commit: boolean }
  | { op: 'evict'; who: Name }
  | { op: 'describe' | 'delete-offsets' | 'delete-group' };

type Choices = [weight: number, arbitrary: fc.Arbitrary<GroupStep>][];

const op = fc.constant;
const stale = weighted([5, false], [1, true]);
const old = weighted([3, false], [1, true]);

function classicSteps(who: fc.Arbitrary<ClassicName>): Choices {
  const protocols = weighted(
    [10, ['range', 'roundrobin']],
    [2, ['roundrobin', 'range']],
    [1, ['sticky']],
  ).map((names) => [...names]);
  return [
    [
      24,
      fc.record({
        op: weighted([5, 'join'], [1, 'restart']),
        who,
        protocols,
        version: weighted([3, 9], [1, 5]),
      }),
    ],
    [26, fc.record({ op: weighted([7, 'sync'], [4, 'heartbeat'], [1, 'leave']), who, stale })],
    [1, fc.record({ op: op('expire'), who })],
  ];
}

function consumerSteps(who: fc.Arbitrary<ConsumerName>): Choices {
  return [
    [40, fc.record({ op: op('beat'), who, stale, owns: weighted([5, 'given'], [1, 'old'], [1, 'unsaid']) })],
    [5, fc.record({ op: fc.constantFrom('quit', 'quit-for-now'), who, stale })],
    [
      10,
      fc.record({
        op: weighted([4, 'enter'], [3, 'successor'], [2, 'unsubscribe'], [1, 'fall-silent']),
        who,
      }),
    ],
  ];
}

function otherSteps(member: fc.Arbitrary<Name>): Choices {
  const who = fc.oneof({ weight: 5, arbitrary: member }, { weight: 1, arbitrary: op('outsider' as const) });
  const mostlyStale = weighted([2, false], [1, true]);
  return [
    [
      16,
      fc.record({
        op: weighted([2, 'commit'], [1, 'commit-in-transaction']),
        who,
        stale: mostlyStale,
        partition: fc.nat(GROUP_PARTITIONS),
        old,
      }),
    ],
    [6, fc.record({ op: op('fetch-offsets'), who, stale, requireStable: fc.boolean(), old })],
    [3, fc.record({ op: op('end-transaction'), commit: fc.boolean() })],
    [2, fc.record({ op: op('evict'), who: member })],
    [8, fc.record({ op: weighted([4, 'describe'], [1, 'delete-offsets'], [1, 'delete-group']) })],
  ];
}

const classic = fc.constantFrom<ClassicName>('classic', 'classic-static');
const consumer = weighted<ConsumerName>([2, 'consumer'], [2, 'consumer-static'], [1, 'consumer-pattern']);

/** In the last kind, a group changes its protocol back and forth while it has members. */
export const groupSteps: fc.Arbitrary<GroupStep[]> = fc.oneof(
  stepsOf<GroupStep>(...classicSteps(classic), ...otherSteps(classic)),
  stepsOf<GroupStep>(...consumerSteps(consumer), ...otherSteps(consumer)),
  classic.chain((one) =>
    stepsOf<GroupStep>(
      ...classicSteps(op(one)),
      ...consumerSteps(consumer),
      ...otherSteps(fc.oneof(op(one), consumer)),
    ),
  ),
);
