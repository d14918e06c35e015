import fc from 'fast-check';
import { TOPIC_CONFIGS } from '@/server/cluster/embedded/configs/topic-configs';
import { stepsOf, weighted } from './drawing';
import { type LogStep, logSteps } from './log-steps';

export interface Setting {
  name: string;
  value: string | null;
}

/** A program begins with `create`. Its writes come before its changes of settings, which reach a log a little later. */
export type TopicStep =
  | LogStep
  | { op: 'create'; configs: Setting[] }
  | { op: 'write'; partition: number; keyed: boolean; age: number; records: number; padding: number }
  | { op: 'delete-records'; partition: number; offset: number }
  | {
      op: 'try-creating';
      name: 'new' | 'same' | 'bad';
      partitionCount: number;
      replicationFactor: number;
      configs: Setting[];
    }
  | { op: 'alter'; whole: boolean; validateOnly: boolean; configs: (Setting & { operation: number })[] }
  | { op: 'grow'; count: number; assignments: number[][] | null; validateOnly: boolean }
  | { op: 'describe-partitions'; limit: number; from: number }
  | { op: 'describe-cluster'; endpointType: number }
  | { op: 'delete'; byId: boolean };

/** Records are up to this many seconds old, and timestamps count from the oldest. */
export const OLDEST_S = 100;

const EFFECTIVE: Record<string, string[]> = {
  'cleanup.policy': ['compact', 'compact,delete', 'delete', ''],
  'compression.type': ['producer', 'uncompressed', 'gzip', 'snappy', 'lz4', 'zstd'],
  'max.message.bytes': ['1000', '2000'],
  'message.timestamp.type': ['LogAppendTime', 'CreateTime'],
  'message.timestamp.before.max.ms': ['75000'],
  'message.timestamp.after.max.ms': ['0', '7200000'],
};
const VALUES = [
  '0',
  '1',
  ' 2 ',
  '-1',
  '-2',
  '-3',
  '0.5',
  '10',
  '18',
  '23',
  '1048576',
  '3000000000',
  'true',
  'FALSE',
  '',
  'compact',
  'delete',
  'gzip',
  '0:1',
  '*',
  null,
];

const effective = fc.constantFrom(
  ...Object.entries(EFFECTIVE).flatMap(([name, values]) => values.map((value) => ({ name, value }))),
);
const any = fc.record({
  name: fc.constantFrom(...Object.keys(TOPIC_CONFIGS), 'no.such.setting'),
  value: fc.constantFrom(...VALUES),
});
const settings = <One extends Setting>(one: fc.Arbitrary<One>, maxLength: number): fc.Arbitrary<One[]> =>
  fc.uniqueArray(one, { maxLength, selector: ({ name }) => name });
const op = fc.constant;
const partition = weighted([5, 0], [1, 1]);
const validateOnly = weighted([4, false], [1, true]);
const timestamp = fc.oneof(fc.constantFrom(-1, -2, -3, -4, -5, -6, -7), fc.nat(OLDEST_S));
const operation = weighted([6, 0], [1, 1], [1, 2], [1, 3]);

const writing = stepsOf<TopicStep>(
  [
    8,
    fc.record({
      op: op('write'),
      partition,
      keyed: weighted([5, true], [1, false]),
      // In seconds. A negative age lies ahead.
      age: fc.constantFrom(10, 30, 50, OLDEST_S, -5000),
      records: fc.integer({ min: 1, max: 3 }),
      padding: weighted([4, 0], [1, 1500]),
    }),
  ],
  [2, fc.record({ op: op('delete-records'), partition, offset: fc.integer({ min: -2, max: 8 }) })],
  [8, logSteps(partition, timestamp)],
);

const administering = stepsOf<TopicStep>(
  [
    6,
    fc.record({
      op: op('try-creating'),
      name: weighted([10, 'new'], [1, 'same'], [1, 'bad']),
      partitionCount: weighted([8, 2], [1, 0], [1, 100]),
      replicationFactor: weighted([8, 3], [1, 0], [1, 4]),
      configs: settings(any, 2),
    }),
  ],
  [
    8,
    fc.record({
      op: op('alter'),
      whole: weighted([4, false], [1, true]),
      validateOnly,
      configs: settings(
        fc.tuple(fc.oneof(any, effective), operation).map(([one, operation]) => ({ ...one, operation })),
        2,
      ),
    }),
  ],
  [
    2,
    fc.record({
      op: op('grow'),
      count: fc.integer({ min: 1, max: 5 }),
      assignments: weighted<number[][] | null>([4, null], [1, [[3, 2, 1]]], [1, [[1, 2]]], [1, [[1, 1, 2]]]),
      validateOnly,
    }),
  ],
  [1, fc.record({ op: op('describe-partitions'), limit: fc.constantFrom(1, 2, 100), from: fc.nat(2) })],
  [1, fc.record({ op: op('describe-cluster'), endpointType: fc.nat(2) })],
);

export const topicSteps: fc.Arbitrary<TopicStep[]> = fc
  .tuple(settings(effective, 3), writing, administering, fc.boolean())
  .map(([configs, first, second, byId]) => [
    { op: 'create', configs },
    ...first,
    ...second,
    { op: 'delete', byId },
  ]);
