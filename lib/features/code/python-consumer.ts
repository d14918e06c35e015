import type { ConsumerSettings } from '@/lib/core/scenario/types';
import { type Line, program, when } from './lines';

function handling({ output, onError, attempts }: ConsumerSettings): Line[] {
  const givingUp = onError === 'skip' ? 'return  # It is lost.' : 'return write("dead-letters", message)';
  return [
    'def handle(message):',
    [
      onError === 'retry' ? 'while True:' : 'for attempt in itertools.count(1):',
      [
        'try:',
        ['book(message.value().decode())', 'break'],
        'except Exception:',
        [...when(onError !== 'retry', `if attempt == ${attempts}:`, [givingUp]), 'time.sleep(0.1)'],
      ],
      output && 'write("results", message)',
    ],
  ];
}

function eachMessage({ commit, workers }: ConsumerSettings): Line[] {
  const handOver = workers > 1 ? 'pool.submit(handle, message)' : 'handle(message)';
  if (commit === 'auto') return [handOver];
  if (commit === 'before') return ['if commit(message):', [handOver], 'else:', ['go_back(message)']];
  if (commit !== 'transaction')
    return workers > 1 ? [`running[${handOver}] = message`] : [handOver, 'commit(message)'];
  return [
    'producer.begin_transaction()',
    'handle(message)  # No Kafka transaction covers the booking.',
    'after = TopicPartition(message.topic(), message.partition(), message.offset() + 1)',
    'try:',
    [
      'producer.send_offsets_to_transaction([after], consumer.consumer_group_metadata())',
      'producer.commit_transaction()',
    ],
    'except KafkaException:  # The group has moved on.',
    ['producer.abort_transaction()', 'go_back(message)'],
  ];
}

/** librdkafka through confluent-kafka. */
export function pythonConsumer(consumer: ConsumerSettings): string {
  const { commit, deduplicate, workers, onError } = consumer;
  const writes = consumer.output || onError === 'dead-letter';
  const commitsForPool = workers > 1 && (commit === 'after' || commit === 'batch');
  const transactionalId = commit === 'transaction' ? ', "transactional.id": "ledger-1"' : '';
  const definition = (...lines: Line[]): Line[] => [...lines, '', ''];
  return program(
    [
      onError !== 'retry' && 'import itertools',
      'import time',
      workers > 1 && 'from concurrent.futures import ThreadPoolExecutor',
      '',
      'from confluent_kafka import Consumer, KafkaException, Producer, TopicPartition',
      '',
      'config = dict(line.strip().split("=", 1) for line in open("consumer.properties"))',
      'consumer = Consumer(config)',
      writes &&
        `producer = Producer({"bootstrap.servers": config["bootstrap.servers"], "enable.idempotence": True${transactionalId}})`,
      workers > 1 && `pool = ThreadPoolExecutor(${workers})`,
      commitsForPool && 'running = {}',
      deduplicate &&
        'booked = set()  # This stands for a unique key, written in the same database transaction as the booking.',
      '',
      '',
      ...definition('def book(transfer):', [
        ...when(deduplicate, 'if transfer in booked:', ['return'], 'booked.add(transfer)'),
        'print(f"booked {transfer}", flush=True)',
      ]),
      ...when(
        writes,
        ...definition('def write(topic, message):', [
          'errors = []',
          'producer.produce(topic, message.value(), message.key(), on_delivery=lambda error, _: errors.append(error))',
          'while not errors:',
          ['producer.poll(0.01)'],
          'if errors[0]:',
          ['raise KafkaException(errors[0])'],
        ]),
      ),
      ...definition(...handling(consumer)),
      ...when(
        commit !== 'auto' && commit !== 'transaction',
        ...definition('def commit(message):', [
          'try:',
          ['consumer.commit(message, asynchronous=False)', 'return True'],
          'except KafkaException:  # The group has moved on.',
          ['return False'],
        ]),
      ),
      ...when(
        commit === 'before' || commit === 'transaction',
        ...definition('def go_back(message):', [
          'if message.partition() in [each.partition for each in consumer.assignment()]:',
          ['consumer.seek(TopicPartition(message.topic(), message.partition(), message.offset()))'],
        ]),
      ),
      commit === 'transaction' && 'producer.init_transactions()',
      'consumer.subscribe(["transfers"])',
      'while True:',
      [
        'message = consumer.poll(0.1)',
        'if message is not None and not message.error():',
        eachMessage(consumer),
        ...when(commitsForPool, 'for task in list(running):', [
          'if task.done():',
          ['task.result()', 'commit(running.pop(task))'],
          ...when(commit === 'batch', 'else:', ['break  # Nothing passes a message that is not booked.']),
        ]),
      ],
    ],
    '    ',
  );
}
