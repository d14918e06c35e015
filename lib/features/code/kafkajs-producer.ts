import { MAX_BACKOFF_MS } from '@/lib/core/kafka/backoff';
import type { Scenario } from '@/lib/core/scenario/types';
import { TRANSFER_EUR } from '@/lib/money';
import { type Line, program } from './lines';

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
