import type { ConsumerSettings } from '@/lib/core/scenario/types';
import { type Line, program, when } from './lines';

const RECORD = 'ConsumerRecord<String, String> record';

function handling({ output, onError, attempts }: ConsumerSettings): Line[] {
  const write = (topic: string): string =>
    `producer.send(new ProducerRecord<>("${topic}", record.key(), record.value())).get();`;
  return [
    `static Void handle(${RECORD}) throws Exception {`,
    [
      onError === 'retry' ? 'while (true) {' : 'for (int attempt = 1; ; attempt++) {',
      [
        'try {',
        ['book(record.value());', 'break;'],
        '} catch (RuntimeException failure) {',
        [
          onError === 'skip' && `if (attempt == ${attempts}) return null; // It is lost.`,
          ...when(
            onError === 'dead-letter',
            `if (attempt == ${attempts}) {`,
            [write('dead-letters'), 'return null;'],
            '}',
          ),
          'Thread.sleep(100);',
        ],
        '}',
      ],
      '}',
      output && write('results'),
      'return null;',
    ],
    '}',
  ];
}

/** A record stays in `rest` for as long as a refused commit must bring it again. */
function eachRecord({ commit, workers }: ConsumerSettings): Line[] {
  const handOver = workers > 1 ? 'pool.submit(() -> handle(record));' : 'handle(record);';
  const take = 'var record = rest.remove();';
  if (commit === 'transaction')
    return [
      'producer.beginTransaction();',
      'handle(rest.peek()); // No Kafka transaction covers the booking.',
      'producer.sendOffsetsToTransaction(after(rest.peek()), consumer.groupMetadata());',
      'producer.commitTransaction();',
      'rest.remove();',
    ];
  if (commit === 'before') return ['consumer.commitSync(after(rest.peek()));', take, handOver];
  if (commit === 'auto') return [take, handOver];
  if (workers === 1) return [take, handOver, commit === 'after' && 'consumer.commitSync(after(record));'];
  return [take, 'running.put(pool.submit(() -> handle(record)), after(record));'];
}

/** Only the polling thread may use the consumer. */
function poolCommits({ commit }: ConsumerSettings): Line[] {
  return [
    'for (var task : List.copyOf(running.keySet())) {',
    [
      commit === 'batch'
        ? 'if (!task.isDone()) break; // Nothing passes a record that is not booked.'
        : 'if (!task.isDone()) continue;',
      'task.get();',
      'finished.putAll(running.remove(task));',
    ],
    '}',
    'if (!finished.isEmpty()) consumer.commitSync(finished);',
  ];
}

function polling(consumer: ConsumerSettings): Line[] {
  const { commit, workers } = consumer;
  const commitsForPool = workers > 1 && (commit === 'after' || commit === 'batch');
  const work = [
    'while (!rest.isEmpty()) {',
    eachRecord(consumer),
    '}',
    ...(commitsForPool
      ? poolCommits(consumer)
      : when(commit === 'batch', 'if (!records.isEmpty()) consumer.commitSync();')),
  ];
  const refusal = [
    '// The group has moved on. What this member still owns comes again.',
    commit === 'transaction' && 'producer.abortTransaction();',
    'while (!rest.isEmpty()) {',
    [
      'var record = rest.removeLast();',
      'var partition = new TopicPartition(record.topic(), record.partition());',
      'if (consumer.assignment().contains(partition)) consumer.seek(partition, record.offset());',
    ],
    '}',
  ];
  return [
    commitsForPool &&
      'var running = new LinkedHashMap<Future<Void>, Map<TopicPartition, OffsetAndMetadata>>();',
    'while (true) {',
    [
      'var records = consumer.poll(Duration.ofMillis(100));',
      'var rest = new ArrayDeque<ConsumerRecord<String, String>>();',
      'records.forEach(rest::add);',
      commitsForPool && 'var finished = new HashMap<TopicPartition, OffsetAndMetadata>();',
      ...(commit === 'auto'
        ? work
        : [
            'try {',
            work,
            '} catch (CommitFailedException | RebalanceInProgressException refused) {',
            refusal,
            '}',
          ]),
    ],
    '}',
  ];
}

const IMPORTS = [
  'java.io.FileInputStream',
  'java.time.Duration',
  'java.util.*',
  'java.util.concurrent.*',
  'org.apache.kafka.clients.consumer.*',
  'org.apache.kafka.clients.producer.*',
  'org.apache.kafka.common.TopicPartition',
  'org.apache.kafka.common.errors.RebalanceInProgressException',
  'org.apache.kafka.common.serialization.*',
];

export function javaConsumer(consumer: ConsumerSettings): string {
  const { commit, deduplicate, workers } = consumer;
  const writes = consumer.output || consumer.onError === 'dead-letter';
  const transactionalId = commit === 'transaction' ? ', "transactional.id", "ledger-1"' : '';
  return program([
    ...IMPORTS.map((name) => `import ${name};`),
    '',
    'public class Ledger {',
    [
      writes && 'static KafkaProducer<String, String> producer;',
      ...when(
        deduplicate,
        '// This stands for a unique key, written in the same database transaction as the booking.',
        'static final Set<String> booked = ConcurrentHashMap.newKeySet();',
      ),
      (writes || deduplicate) && '',
      'static void book(String transfer) {',
      [deduplicate && 'if (!booked.add(transfer)) return;', 'System.out.println("booked " + transfer);'],
      '}',
      '',
      ...handling(consumer),
      '',
      ...when(
        commit !== 'auto' && (commit !== 'batch' || workers > 1),
        `static Map<TopicPartition, OffsetAndMetadata> after(${RECORD}) {`,
        [
          'return Map.of(new TopicPartition(record.topic(), record.partition()), new OffsetAndMetadata(record.offset() + 1));',
        ],
        '}',
        '',
      ),
      'public static void main(String[] arguments) throws Exception {',
      [
        'var config = new Properties();',
        'config.load(new FileInputStream("consumer.properties"));',
        ...when(
          writes,
          `var writing = Map.<String, Object>of("bootstrap.servers", config.get("bootstrap.servers")${transactionalId});`,
          'producer = new KafkaProducer<>(writing, new StringSerializer(), new StringSerializer());',
        ),
        commit === 'transaction' && 'producer.initTransactions();',
        workers > 1 && `var pool = Executors.newFixedThreadPool(${workers});`,
        'var consumer = new KafkaConsumer<>(config, new StringDeserializer(), new StringDeserializer());',
        'consumer.subscribe(List.of("transfers"));',
        ...polling(consumer),
      ],
      '}',
    ],
    '}',
  ]);
}
