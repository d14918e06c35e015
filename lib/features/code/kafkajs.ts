import { MAX_BACKOFF_MS } from '@/lib/core/kafka/backoff';
import type { ConsumerSettings, Scenario } from '@/lib/core/scenario/types';
import { TRANSFER_EUR } from '@/lib/money';

type Line = string | false | Line[];

/** A nested list is indented, and `false` is left out. */
function program(lines: Line[], indent = ''): string {
  return lines
    .filter((line) => line !== false)
    .map((line) => (Array.isArray(line) ? program(line, `${indent}  `) : `${line && indent}${line}\n`))
    .join('');
}

function producerOptions({ producer }: Scenario): Line[] {
  const id = producer['transactional.id'];
  return [
    `idempotent: ${producer['enable.idempotence']},`,
    id !== null && `transactionalId: ${JSON.stringify(id)},`,
    id !== null && `transactionTimeout: ${producer['transaction.timeout.ms']},`,
    `maxInFlightRequests: ${producer['max.in.flight.requests.per.connection']},`,
    `retry: { retries: ${producer.retries}, initialRetryTime: ${producer['retry.backoff.ms']}, maxRetryTime: ${MAX_BACKOFF_MS}, factor: 0 },`,
    'createPartitioner: Partitioners.DefaultPartitioner,',
  ];
}

function sending({ producer, application: { batchSize, intervalMs } }: Scenario): Line[] {
  const acks = producer.acks === 'all' ? -1 : producer.acks;
  if (producer['transactional.id'] === null)
    return [`await producer.send({ topic, acks: ${acks}, messages });`];
  return [
    'const transaction = await producer.transaction();',
    'try {',
    [
      `for (let at = 0; at < messages.length; at += ${batchSize}) {`,
      [
        intervalMs > 0 && `if (at > 0) await new Promise((resolve) => setTimeout(resolve, ${intervalMs}));`,
        `await transaction.send({ topic, acks: ${acks}, messages: messages.slice(at, at + ${batchSize}) });`,
      ],
      '}',
      'await transaction.commit();',
    ],
    '} catch (error) {',
    [
      '// After a failed commit or abort, a KafkaJS producer is of no more use.',
      'await transaction.abort().catch(restart);',
      'throw error;',
    ],
    '}',
  ];
}

const ON_ERROR = {
  skip: ['console.error(error); // They may have been stored all the same.'],
  resend: ['await send(messages).catch(console.error); // This can duplicate.'],
  restart: ['await restart();', 'await send(messages).catch(console.error); // This can duplicate.'],
};

export function producerProgram(scenario: Scenario): string {
  const { producer, application } = scenario;
  const transactional = producer['transactional.id'] !== null;
  const restarts = transactional || application.onError === 'restart';
  const overlaps = !application.awaitEachSend && !transactional;
  const unit = transactional ? application.transactionSize : application.batchSize;
  const key = ['null', "'account-0'"][application.keys] ?? `'account-' + (index % ${application.keys})`;
  return program([
    "import { Kafka, Partitioners } from 'kafkajs';",
    '',
    "const topic = 'transfers';",
    `const kafka = new Kafka({ brokers: ['localhost:9092'], requestTimeout: ${producer['request.timeout.ms']} });`,
    'const options = {',
    producerOptions(scenario),
    '};',
    `${restarts ? 'let' : 'const'} producer = kafka.producer(options);`,
    'await producer.connect();',
    '',
    ...(restarts
      ? [
          'async function restart() {',
          [
            'await producer.disconnect();',
            'producer = kafka.producer(options);',
            'await producer.connect();',
          ],
          '}',
          '',
        ]
      : []),
    'async function send(messages) {',
    sending(scenario),
    '}',
    '',
    'async function deliver(messages) {',
    ['try {', ['await send(messages);'], '} catch (error) {', ON_ERROR[application.onError], '}'],
    '}',
    '',
    `const transfers = Array.from({ length: ${application.messages} }, (_, index) => ({`,
    [`key: ${key},`, `value: JSON.stringify({ transfer: index + 1, amountEur: ${TRANSFER_EUR} }),`],
    '}));',
    overlaps && 'const pending = [];',
    `for (let at = 0; at < transfers.length; at += ${unit}) {`,
    [
      overlaps
        ? `pending.push(deliver(transfers.slice(at, at + ${unit})));`
        : `await deliver(transfers.slice(at, at + ${unit}));`,
      (overlaps || application.intervalMs > 0) &&
        `await new Promise((resolve) => setTimeout(resolve, ${application.intervalMs}));`,
    ],
    '}',
    overlaps && 'await Promise.all(pending);',
    'await producer.disconnect();',
  ]);
}

function handling({ commit, output }: ConsumerSettings): Line[] {
  const book = 'await book(JSON.parse(message.value));';
  const record = "{ topic: 'results', messages: [{ key: message.key, value: message.value }] }";
  const next = 'const next = { partition, offset: String(Number(message.offset) + 1) };';
  const commitOffset = 'await consumer.commitOffsets([{ topic, ...next }]);';
  if (commit !== 'transaction') {
    return [
      commit !== 'auto' && next,
      commit === 'before' && commitOffset,
      book,
      output && `await producer.send(${record});`,
      commit === 'after' && commitOffset,
    ];
  }
  return [
    next,
    'const transaction = await producer.transaction();',
    `${book} // No Kafka transaction covers this.`,
    `await transaction.send(${record});`,
    'await transaction.sendOffsets({ consumerGroupId: groupId, topics: [{ topic, partitions: [next] }] });',
    'await transaction.commit();',
  ];
}

export function consumerProgram(consumer: ConsumerSettings): string {
  const { output, commit, deduplicate } = consumer;
  const transactionalId = commit === 'transaction' ? " transactionalId: 'ledger'," : '';
  return program([
    `import { Kafka${output ? ', Partitioners' : ''} } from 'kafkajs';`,
    '',
    "const groupId = 'ledger';",
    "const kafka = new Kafka({ brokers: ['localhost:9092'] });",
    'const consumer = kafka.consumer({',
    [
      'groupId,',
      `readUncommitted: ${consumer['isolation.level'] === 'read_uncommitted'},`,
      'retry: { restartOnFailure: async () => false },',
    ],
    '});',
    output &&
      `const producer = kafka.producer({ idempotent: true,${transactionalId} createPartitioner: Partitioners.DefaultPartitioner });`,
    '',
    deduplicate &&
      '// This stands for a unique key, written in the same database transaction as the booking.',
    deduplicate && 'const booked = new Set();',
    'async function book({ transfer, amountEur }) {',
    [
      deduplicate && 'if (booked.has(transfer)) return;',
      deduplicate && 'booked.add(transfer);',
      "console.log('booked', transfer, amountEur);",
    ],
    '}',
    '',
    output && 'await producer.connect();',
    'await consumer.connect();',
    "await consumer.subscribe({ topic: 'transfers', fromBeginning: true });",
    'await consumer.run({',
    [
      `autoCommit: ${commit === 'auto'},`,
      `eachMessage: async ({ ${commit === 'auto' ? '' : 'topic, partition, '}message }) => {`,
      handling(consumer),
      '},',
    ],
    '});',
  ]);
}
