import { givenToConsumer } from '@/lib/core/clients/group';
import type { ConsumerSettings } from '@/lib/core/scenario/types';
import { type Line, program, when } from './lines';

function handling({ commit, output, onError, attempts }: ConsumerSettings): Line[] {
  const sender = commit === 'transaction' ? 'transaction' : 'producer';
  const write = (topic: string): string =>
    `${sender}.send({ topic: '${topic}', messages: [{ key, value }] })`;
  const givingUp = {
    retry: '',
    skip: 'return; // It is lost.',
    'dead-letter': `return ${write('dead-letters')};`,
  }[onError];
  return [
    `async function handle({ key, value }${commit === 'transaction' ? ', transaction' : ''}) {`,
    [
      givingUp ? 'for (let attempt = 1; ; attempt++) {' : 'for (;;) {',
      [
        'try {',
        [
          `await book(JSON.parse(value));${commit === 'transaction' ? ' // No Kafka transaction covers this.' : ''}`,
          'break;',
        ],
        '} catch {',
        [givingUp !== '' && `if (attempt === ${attempts}) ${givingUp}`, 'await sleep(100);'],
        '}',
      ],
      '}',
      output && `await ${write('results')};`,
    ],
    '}',
  ];
}

function eachBatch({ workers }: ConsumerSettings): Line[] {
  const commit = 'commit(partition, messages.at(-1))';
  return [
    'eachBatch: async ({ batch: { partition, messages }, heartbeat }) => {',
    workers > 1
      ? [
          'const handled = messages.map((message) => pool(() => handle(message)));',
          `committed = Promise.all([committed, ...handled]).then(() => ${commit}.catch(console.error));`,
        ]
      : ['for (const message of messages) await handle(message).then(heartbeat);', `await ${commit};`],
    '},',
  ];
}

function eachMessage({ commit, workers }: ConsumerSettings): Line[] {
  const committing = 'commit(partition, message)';
  const afterwards = commit === 'after' ? `.then(() => ${committing}).catch(console.error)` : '';
  const body =
    commit === 'transaction'
      ? [
          'const transaction = await producer.transaction();',
          'await handle(message, transaction);',
          'const partitions = [{ partition, offset: after(message) }];',
          'await transaction.sendOffsets({ consumerGroupId: groupId, topics: [{ topic, partitions }] });',
          'await transaction.commit();',
        ]
      : [
          commit === 'before' && `await ${committing};`,
          workers > 1
            ? `pool(() => handle(message)${afterwards}); // Not awaited.`
            : 'await handle(message);',
          commit === 'after' && workers === 1 && `await ${committing};`,
        ];
  return [`eachMessage: async ({ ${commit === 'auto' ? '' : 'partition, '}message }) => {`, body, '},'];
}

export function kafkaJsConsumer(consumer: ConsumerSettings): string {
  const { commit, deduplicate, workers } = consumer;
  const given = givenToConsumer('kafkajs', consumer);
  const writes = consumer.output || consumer.onError === 'dead-letter';
  const transactionalId = commit === 'transaction' ? " transactionalId: 'ledger-1'," : '';
  const option = (name: string, value: number | undefined): Line =>
    value !== undefined && `${name}: ${value},`;
  return program([
    "import { setTimeout as sleep } from 'node:timers/promises';",
    `import { Kafka${writes ? ', Partitioners' : ''} } from 'kafkajs';`,
    workers > 1 && "import pLimit from 'p-limit';",
    '',
    "const topic = 'transfers';",
    "const groupId = 'ledger';",
    "const kafka = new Kafka({ brokers: ['localhost:9092'] });",
    'const consumer = kafka.consumer({',
    [
      'groupId,',
      `readUncommitted: ${consumer['isolation.level'] === 'read_uncommitted'},`,
      option('sessionTimeout', given['session.timeout.ms']),
      option('heartbeatInterval', given['heartbeat.interval.ms']),
      'retry: { restartOnFailure: async () => false },',
    ],
    '});',
    writes &&
      `const producer = kafka.producer({ idempotent: true,${transactionalId} createPartitioner: Partitioners.DefaultPartitioner });`,
    workers > 1 && `const pool = pLimit(${workers});`,
    workers > 1 && commit === 'batch' && 'let committed;',
    '',
    ...when(
      deduplicate,
      '// This stands for a unique key, written in the same database transaction as the booking.',
      'const booked = new Set();',
    ),
    'async function book({ transfer, amountEur }) {',
    [
      ...when(deduplicate, 'if (booked.has(transfer)) return;', 'booked.add(transfer);'),
      "console.log('booked', transfer, amountEur);",
    ],
    '}',
    '',
    ...handling(consumer),
    '',
    ...when(commit !== 'auto', 'const after = ({ offset }) => String(Number(offset) + 1);', ''),
    ...when(
      commit !== 'auto' && commit !== 'transaction',
      'async function commit(partition, message) {',
      [
        'await consumer.commitOffsets([{ topic, partition, offset: after(message) }]).catch((error) => {',
        ['throw error.cause ?? error; // Only the broker’s own error makes KafkaJS join again.'],
        '});',
      ],
      '}',
      '',
    ),
    writes && 'await producer.connect();',
    'await consumer.connect();',
    `await consumer.subscribe({ topic, fromBeginning: ${consumer['auto.offset.reset'] === 'earliest'} });`,
    'await consumer.run({',
    [
      `autoCommit: ${commit === 'auto'},`,
      option('autoCommitInterval', given['auto.commit.interval.ms']),
      ...(commit === 'batch' ? eachBatch(consumer) : eachMessage(consumer)),
    ],
    '});',
  ]);
}
