import { expect, test } from 'vitest';
import { checkConfig } from './check';
import { proposeConsumerFix } from './consumer-fix';

const lines = (...all) => all.join('\n');
const only = (text, options = {}) => {
  const { consumers } = checkConfig(text, options);
  expect(consumers).toHaveLength(1);
  return consumers[0];
};
const codes = (remarks) => remarks.map(({ code }) => code);
/** The guarantee, and the first reason for it. */
const verdict = ({ guarantee, reason, refusals, undecided, missing }) =>
  `${guarantee} ${reason ?? codes([...refusals, ...undecided, ...missing])[0]}`;

const JAVA = 'group.id=a\nkey.deserializer=org.apache.kafka.common.serialization.StringDeserializer';
const RD = 'group.id=a\nfetch.wait.max.ms=100';
const BOOT = 'spring.kafka.consumer';
const BINDING = 'spring.cloud.stream.bindings.pay-in-0';
const BINDER = 'spring.cloud.stream.kafka.binder.brokers=b:1';
const CHANNEL = 'mp.messaging.incoming.pay';
const STREAMS = 'application.id=a\nbootstrap.servers=b:1';

const python = (settings, body = 'book(m)') =>
  `from confluent_kafka import Consumer\nc = Consumer({'group.id': 'a'${settings}})\nwhile True:\n    m = c.poll(1)\n    ${body}\n`;
const java = (puts, body) => `import org.apache.kafka.clients.consumer.*;
class A { void run() {
  Properties props = new Properties();
  props.put(ConsumerConfig.GROUP_ID_CONFIG, "a");
  ${puts}
  KafkaConsumer<String, String> consumer = new KafkaConsumer<>(props);
  while (true) {
    ConsumerRecords<String, String> records = consumer.poll(SECOND);
    ${body}
  }
} }`;
const MANUAL = 'props.put("enable.auto.commit", "false");';
const EACH = 'for (var record : records) book(record);';
const POOL = 'for (var record : records) pool.submit(() -> book(record));';
const confluentGo = (body) =>
  `c, err := kafka.NewConsumer(&kafka.ConfigMap{"group.id": "a", "enable.auto.commit": false})\nfor {\nm, err := c.ReadMessage(-1)\n${body}\n}`;
const withoutAutoCommit = (text) => text.replace('run({', 'run({ autoCommit: false,');
const kafkajs = (options, run = '') =>
  `const c = new Kafka({}).consumer({ groupId: 'a', ${options} });\nawait c.subscribe({ topic });\nawait c.run({ ${run} eachMessage });`;
/** The ways in which a handler is written. */
const handlers = (body) =>
  [
    `await c.run({ eachMessage: async ({ message }) => {\n${body}\n} });`,
    `await c.run({ async eachBatch({ batch }) {\n${body}\n} });`,
    `const eachMessage = async ({ message }) => {\n${body}\n};\nawait c.run({ eachMessage });`,
    `async function handle({ message }) {\n${body}\n}\nawait c.run({ eachMessage: handle });`,
  ].map(
    (run) => `import { post, logger } from './ledger.js';
const ledger = require('./ledger.cjs');
const c = new Kafka({}).consumer({ groupId: 'a' });
async function save(one) {}
const store = async (one) => {};
function log(one) {}
${run}`,
  );
const dotnet = (members) => `using Confluent.Kafka;
var config = new ConsumerConfig { GroupId = "a", ${members} };
var consumer = new ConsumerBuilder<string, string>(config).Build();`;

const VERDICTS = [
  [JAVA, 'at-least-once commitsInPoll'],
  [`${JAVA}\nenable.auto.commit=false`, 'at-least-once manualCommit'],
  [`${JAVA}\nenable.auto.commit=\${AUTO}`, 'unknown missing'],
  [`${JAVA}\nmax.poll.records=\${N}\nauto.offset.reset=\${FROM}`, 'at-least-once commitsInPoll'],
  [`${JAVA}\nauto.offset.reset=smallest`, 'refused badValue'],
  [`${JAVA}\nsession.timeout.ms=3000`, 'refused heartbeatTooSlow'],
  [`${JAVA}\nsession.timeout.ms=3000\nheartbeat.interval.ms=\${BEAT}`, 'at-least-once commitsInPoll'],
  ['zookeeper.connect=z:2181\ngroup.id=a\nauto.offset.reset=smallest', 'unknown notModelled'],
  [RD, 'can-lose storesOnDelivery'],
  [`${RD}\nenable.auto.offset.store=false`, 'at-least-once manualStore'],
  [`${RD}\nenable.auto.commit=false`, 'at-least-once manualCommit'],
  [`${RD}\nmax.poll.interval.ms=10000`, 'refused pollIntervalBelowSession'],
  [python(", 'fetch.max.wait.ms': 10"), 'refused unknownProperty'],
  [python('', 'book(m); c.commit(m)'), 'can-lose storesOnDelivery'],
  [python(", 'enable.auto.commit': False"), 'at-least-once manualCommit'],
  [python(', **more'), 'unknown otherCode'],
  [dotnet('AutoOffsetReset = AutoOffsetReset.Earliest'), 'can-lose storesOnDelivery'],
  [
    dotnet('EnableAutoOffsetStore = false, IsolationLevel = IsolationLevel.ReadCommitted'),
    'at-least-once manualStore',
  ],
  ['{ "Kafka": { "GroupId": "a", "BootstrapServers": "b:9092" } }', 'unknown commitLeftToCode'],
  [
    '{ "Kafka": { "GroupId": "a", "BootstrapServers": "b:9092", "EnableAutoCommit": true } }',
    'can-lose storesOnDelivery',
  ],
  ['KAFKA_GROUP_ID=a\nKAFKA_ENABLE_AUTO_COMMIT=true', 'unknown whichClient'],
  ['KAFKA_GROUP_ID=a\nKAFKA_ENABLE_AUTO_COMMIT=false', 'at-least-once manualCommit'],
  ['KAFKA_GROUP_ID=a\nKAFKA_AUTO_COMMIT=false', 'unknown ownKey'],
  [java('', EACH), 'at-least-once commitsInPoll'],
  [java('', POOL), 'unknown handsOver'],
  [java('', 'for (var record : records) statement.execute(sql(record));'), 'at-least-once commitsInPoll'],
  [java(MANUAL, `${EACH}\nconsumer.commitSync();`), 'at-least-once manualCommit'],
  [java(MANUAL, `consumer.commitSync();\n${EACH}`), 'can-lose commitsFirst'],
  ...[
    java(MANUAL, `${POOL}\nconsumer.commitSync();`),
    java(MANUAL, `${POOL}\n// no need to wait\nconsumer.commitAsync();`),
    python(", 'enable.auto.commit': False", 'pool.submit(book, m)\n    c.commit(asynchronous=False)'),
    python(", 'enable.auto.offset.store': False", 'queue.put(m)\n    c.store_offsets(message=m)'),
    `${dotnet('EnableAutoCommit = false')}\nvar one = consumer.Consume();\nTask.Run(() => Book(one));\nconsumer.Commit(one);`,
    confluentGo('go book(m)\nc.CommitMessage(m)'),
    ...handlers('pool(book, message);\nawait c.commitOffsets([next]);').map(withoutAutoCommit),
  ].map((text) => [text, 'unknown commitsHandedOver']),
  ...[
    java(MANUAL, `${POOL}\nlatch.await();\nconsumer.commitSync();`),
    java(MANUAL, `${POOL}\nfor (var each : pending) each.get();\nconsumer.commitSync();`),
    java(MANUAL, `${POOL}\nconsumer.commitSync(finished);`),
    python(", 'enable.auto.commit': False", 'pool.submit(book, m).result()\n    c.commit(m)'),
    python(", 'enable.auto.commit': False", 'pool.submit(book, m)\n    db.commit()'),
    confluentGo('go func() {\nbook(m)\nc.CommitMessage(m)\n}()'),
    ...[
      'pool(async () => { await book(message); await c.commitOffsets([next]); });',
      'queue.add(() => book(message));\nawait queue.onIdle();\nawait c.commitOffsets([next]);',
    ].flatMap((body) => handlers(body).map(withoutAutoCommit)),
  ].map((text) => [text, 'at-least-once manualCommit']),
  [python('', 'pool.submit(book, m)\n    c.commit()'), 'can-lose storesOnDelivery'],
  [java(`if (safe) ${MANUAL}`, EACH), 'unknown branch'],
  [
    java(MANUAL, `${EACH}\nproducer.sendOffsetsToTransaction(offsets, group);`),
    'transactional codeSendsOffsets',
  ],
  [java('', `${EACH}\nproducer.sendOffsetsToTransaction(offsets, group);`), 'at-least-once commitsInPoll'],
  ['c, err := kafka.NewConsumer(&kafka.ConfigMap{"group.id": "a"})', 'can-lose storesOnDelivery'],
  [
    'use rdkafka::config::ClientConfig;\nlet c: StreamConsumer = ClientConfig::new().set("group.id", "a").create_with_context(x).unwrap();',
    'can-lose storesOnDelivery',
  ],
  [
    '{ "Kafka": { "GroupId": "a", "AutoOffsetReset": 1, "EnableAutoOffsetStore": false } }',
    'at-least-once manualStore',
  ],
  [kafkajs(''), 'at-least-once commitsAfterHandler'],
  [kafkajs('', 'autoCommit: false,'), 'at-least-once manualCommit'],
  ...[
    'pool(book, message);',
    'this.queue.add(() => book(message))',
    'if (message.value) buffer.push(message);',
    'void book(message);',
    'book(message).catch(console.error);',
    'batch.messages.forEach(async (one) => { await book(one); });',
    'save(message);',
    'store(message);',
    'if (!message.value) return;\npost(message);',
    'ledger.post(message);',
  ].flatMap((body) => handlers(body).map((text) => [text, 'unknown handlerDoesNotWait'])),
  ...[
    'await pool(book, message);',
    'logger.info(message);',
    'post(message);\nawait save(message);',
    'return this.queue.add(() => book(message))',
    'console.log(message); log(message); await save(message);',
    'const done = save(message);\nawait done;',
    'await book(message).catch(console.error);',
    'await Promise.all(batch.messages.map(async (one) => save(one)));',
    'for (const one of batch.messages) jobs.push(pool(book, one));\nawait Promise.all(jobs);',
  ].flatMap((body) => handlers(body).map((text) => [text, 'at-least-once commitsAfterHandler'])),
  [kafkajs('sessionTimeout: 3000'), 'refused heartbeatTooSlow'],
  [
    'ConsumerConfig values:\n\tenable.auto.commit = true\n\tgroup.id = a\n\tgroup.protocol = consumer\n\tsession.timeout.ms = 45000',
    'at-least-once commitsInPoll',
  ],
  ['ConsumerConfig values:\n\tenable.auto.commit = false\n\tgroup.id = null', 'unknown noGroup'],
  [`${BOOT}.group-id=a`, 'at-least-once commitsAfterListener'],
  [`${BOOT}.enable-auto-commit=on\n${BOOT}.auto-commit-interval=1s`, 'at-least-once commitsInPoll'],
  ['spring.kafka.listener.ack-mode=manual_immediate', 'at-least-once manualAck'],
  [`${BOOT}.group-id=a-\${random.uuid}`, 'can-lose newGroupAtEachStart'],
  [
    `${BOOT}.group-id=a-\${random.uuid}\n${BOOT}.auto-offset-reset=earliest`,
    'at-least-once commitsAfterListener',
  ],
  [java('', EACH).replace('"a"', 'UUID.randomUUID().toString()'), 'can-lose newGroupAtEachStart'],
  ['spring.kafka.listener.ack-mode=auto', 'refused badValue'],
  [
    `${BOOT}.enable-auto-commit=true\nspring.kafka.listener.ack-mode=manual`,
    'refused manualAckWithAutoCommit',
  ],
  [
    `${BOOT}.value-deserializer=org.apache.kafka.common.serialization.StringSerializer`,
    'refused notADeserializer',
  ],
  [
    `${BOOT}.group-id=a\nspring.kafka.producer.transaction-id-prefix=tx-`,
    'transactional offsetsInTransaction',
  ],
  [
    `${BOOT}.group-id=a\nspring.kafka.producer.properties.transactional.id=tx`,
    'at-least-once commitsAfterListener',
  ],
  [
    `${BOOT}.group-id=a\nspring.kafka.producer.transaction-id-prefix=tx-\nspring.kafka.producer.acks=1`,
    'refused producerRefused',
  ],
  [`${BINDER}\n${BINDING}.group=a`, 'at-least-once commitsAfterListener'],
  [`${BINDER}\n${BINDING}.destination=pay`, 'can-lose newGroupAtEachStart'],
  [
    `${BINDER}\n${BINDING}.destination=pay\nspring.cloud.stream.kafka.default.consumer.start-offset=earliest`,
    'at-least-once commitsAfterListener',
  ],
  [`${STREAMS}\nenable.auto.commit=true`, 'at-least-once commitsAfterFlush'],
  [`${STREAMS}\nprocessing.guarantee=exactly_once_v2`, 'transactional offsetsInTransaction'],
  [`${CHANNEL}.topic=a`, 'at-least-once commitsAcknowledged'],
  [`${CHANNEL}.commit-strategy=latest`, 'at-least-once commitsLatest'],
  [`${CHANNEL}.enable.auto.commit=true\n${CHANNEL}.commit-strategy=ignore`, 'can-lose pollsAhead'],
  [`${CHANNEL}.connector=helidon-kafka`, 'unknown notModelled'],
  ['micronaut.application.name=a\nkafka.consumers.pay.max.poll.records=5', 'at-least-once commitsInPoll'],
  ['camel.component.kafka.group-id=a', 'at-least-once commitsInPoll'],
  ['connector.class=FileStreamSink\ntopics=a', 'at-least-once commitsAfterFlush'],
  [
    'connector.class=FileStreamSink\ntopics=a\nconsumer.override.enable.auto.commit=true',
    'can-lose sinkBuffers',
  ],
];

test.each(VERDICTS)('%j is %s', (text, expected) => {
  expect(verdict(only(text))).toBe(expected);
  expect(verdict(only(text.replaceAll('\n', '\r\n')))).toBe(expected);
});

test('a producer says of the consumer beside it what the verdict on that does', () => {
  const { producers, consumers } = checkConfig(
    lines(
      BINDER,
      'spring.cloud.stream.kafka.binder.required-acks=all',
      'spring.cloud.stream.bindings.audit-in-0.destination=a',
      'spring.cloud.stream.bindings.audit-out-0.destination=b',
      `${BINDING}.group=a`,
      'spring.cloud.stream.bindings.pay-out-0.destination=c',
      'spring.cloud.stream.kafka.default.consumer.enable-dlq=true',
    ),
  );
  expect(
    producers.map(({ consumer, answers }) => [consumers[consumer.index].guarantee, answers.effect]),
  ).toEqual([
    ['can-lose', 'skipsOrRepeats'],
    ['at-least-once', 'repeats'],
  ]);
  const both = checkConfig(`${python('')}p = Producer({'acks': 'all'})\n`);
  expect(both.producers[0].consumer.commit).toBe(both.consumers[0].commit);
});

test.each([
  [`${BOOT}.group-id=a`, ['skips-failed-records', 'startsAtLatest', 'readsAborted']],
  [
    `${BOOT}.auto-offset-reset=earliest\n${BOOT}.isolation-level=READ-COMMITTED\nspring.kafka.retry.topic.enabled=true`,
    [],
  ],
  [`${RD}\nauto.offset.reset=smallest`, []],
  [`${RD}\nauto.offset.reset=\${FROM}`, []],
  ['group.id=a\nauto.offset.reset=none', ['javaAssumed', 'readsAborted']],
  [`${STREAMS}\nprocessing.guarantee=exactly_once_v2`, []],
  [
    `${STREAMS}\nisolation.level=read_committed\ndeserialization.exception.handler=a.LogAndContinueExceptionHandler`,
    ['skips-failed-records'],
  ],
  [
    'camel.component.kafka.auto-offset-reset=earliest',
    ['skips-failed-records', 'endpointOverrides', 'readsAborted'],
  ],
  [
    'camel.component.kafka.break-on-first-error=true',
    ['endpointOverrides', 'startsAtLatest', 'readsAborted'],
  ],
])('beside its reason, %j has the notes %j', (text, notes) =>
  expect(codes(only(text).notes).slice(1)).toEqual(notes),
);

test.each([
  [JAVA, { ms: 600, limitedBy: 'max.poll.interval.ms', records: 500 }],
  [
    `${BOOT}.max-poll-records=10\n${BOOT}.max-poll-interval=PT1M30S`,
    { ms: 9000, limitedBy: 'max.poll.interval.ms', records: 10 },
  ],
  [`${RD}\nmax.poll.interval.ms=60000`, { ms: 60_000, limitedBy: 'max.poll.interval.ms', records: 1 }],
  [kafkajs('sessionTimeout: 9000'), { ms: 9000, limitedBy: 'session.timeout.ms', records: 1 }],
  [`${JAVA}\nmax.poll.records=\${N}`, null],
  [`${CHANNEL}.topic=a`, null],
])('%j leaves a record %j', (text, time) => expect(only(text).recordTime).toEqual(time));

test('the deciding settings come first, and a key that never arrives is named', () => {
  const { deciding, settings } = only(`${RD}\nenable.auto.offset.store=\${STORE:false}`);
  expect(deciding).toEqual(['enable.auto.commit', 'enable.auto.offset.store']);
  expect(settings[1]).toMatchObject({
    name: 'enable.auto.offset.store',
    value: 'false',
    line: 3,
    variable: 'STORE',
  });
  expect(only(`${BOOT}.max-poll-interval-ms=1000`).ignored).toMatchObject([
    { code: 'notRead', line: 1, detail: `${BOOT}.properties.max.poll.interval.ms` },
  ]);
});

test.each([
  [RD, 'guarantee', 'enable.auto.offset.store=false', true],
  [python(''), 'guarantee', "'enable.auto.offset.store': 'false'", true],
  [python('', 'book(m); db.commit()'), 'guarantee', "'enable.auto.offset.store': 'false'", true],
  [python('', 'book(m); c.commit(m)'), 'guarantee', "'enable.auto.commit': 'false'", false],
  [python('', 'book(m); c.store_offsets(m)'), 'guarantee', "'enable.auto.offset.store': 'false'", false],
  [dotnet(''), 'guarantee', 'EnableAutoOffsetStore = false', true],
  [dotnet(''), 'earliest', 'AutoOffsetReset = AutoOffsetReset.Earliest', false],
  [
    `${CHANNEL}.enable.auto.commit=true\n${CHANNEL}.commit-strategy=ignore`,
    'guarantee',
    'commit-strategy=throttled',
    false,
  ],
  [
    `${BOOT}.enable-auto-commit=true\nspring.kafka.listener.ack-mode=manual`,
    'guarantee',
    'enable-auto-commit=false',
    false,
  ],
  [`${JAVA}\nauto.offset.reset=smallest`, 'guarantee', 'auto.offset.reset=earliest', false],
  [java('', EACH), 'earliest', 'props.put(ConsumerConfig.AUTO_OFFSET_RESET_CONFIG, "earliest");', false],
  [`${BOOT}.group-id=a`, 'isolation', `${BOOT}.isolation-level=read_committed`, false],
])('the fix of %j for %s writes %s; that it needs code is %s', (text, goal, written, needsCode) => {
  const fix = proposeConsumerFix(text, {}, 0, goal);
  expect(fix).toMatchObject({ needsCode, sideEffects: [] });
  expect(fix.files[0].after).toContain(written);
  expect(only(fix.files[0].after)).toEqual(fix.consumer);
  if (goal === 'guarantee') expect(fix.consumer.guarantee).toBe('at-least-once');
});

test.each([JAVA, java(MANUAL, `consumer.commitSync();\n${EACH}`), `${BINDER}\n${BINDING}.destination=pay`])(
  'no setting is proposed for %j',
  (text) => expect(proposeConsumerFix(text, {}, 0)).toBeNull(),
);
