// biome-ignore-all lint/suspicious/noTemplateCurlyInString: configurations write placeholders this way.
import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { checkConfig } from '../check';
import { proposeConsumerFix } from '../consumer-fix';
import { unifiedDiff } from '../diff';
import { proposeFix } from '../fix';
import { judgeFiles } from '../judged';

const FOLDER = 'tests/fixtures/configs/whole';
const read = (file) => readFileSync(`${FOLDER}/${file}`, 'utf8');
const codes = (remarks) => remarks.map(({ code }) => code);

/** Each client's guarantee, or the first reason why it has none; the producers stand before the bar. */
function answers(text, options = {}) {
  const { producers, consumers } = checkConfig(text, options);
  const said = (clients) =>
    clients.map(({ guarantee, undecided, refusals, missing }) =>
      /unknown|refused/.test(guarantee) ? [...undecided, ...refusals, ...missing][0].code : guarantee,
    );
  return [...said(producers), '|', ...said(consumers)].join(' ');
}

const fixed = (text, options = {}, goal = 'producer') => proposeFix(text, options, 0, goal)?.files[0].after;

const SAMPLES = JSON.parse(read('expected.json')).files.filter(({ file }) =>
  /^(01|04|07|08|09|10|16|17|22|23)/.test(file),
);

describe.each(SAMPLES)('$file', ({ file, args, producers, consumers }) => {
  const options = { fileName: file, client: args[1] };
  const saved = [read(file), `\uFEFF\r\n${read(file).replaceAll('\n', '\r\n')}`];

  test('gives its labelled result, with or without its name, however it is saved', () => {
    for (const text of saved) {
      expect(checkConfig(text, options)).toMatchObject({ producers, consumers });
      expect(checkConfig(text, { client: args[1] })).toMatchObject({ producers, consumers });
    }
  });
});

test.each([
  ['whole/01-debezium-server.properties', 'at-most-once |'],
  ['whole/07-nest-client.ts.txt', 'at-least-once | at-least-once'],
  ['whole/08-hocon-quoted.conf', 'no-guarantee |'],
  ['whole/09-mirror-maker-2.yaml', 'at-least-once | at-least-once'],
  ['whole/16-command-line.sh.txt', 'no-guarantee |'],
  ['frameworks/application.conf', 'no-guarantee | can-lose'],
  ['frameworks/load.sh.txt', 'no-guarantee |'],
  ['frameworks/mm2.properties', 'no-guarantee | at-least-once'],
])('%s gives %s, and its fix makes it idempotent', (path, answer) => {
  const options = { fileName: path.replace(/.*\//, '') };
  const clean = read(`../${path}`);
  for (const text of [clean, `\uFEFF\r\n${clean.replaceAll('\n', '\r\n')}`]) {
    expect(answers(text, options)).toBe(answer);
    expect(answers(fixed(text, options), options)).toBe(answer.replace(/\S+/, 'idempotent'));
  }
});

describe('HOCON', () => {
  const producer = (keys) => `akka.kafka.producer {\n  kafka-clients {\n    ${keys}\n  }\n}\n`;
  const consumer = (keys) => producer(keys).replace('akka', 'pekko').replace('producer', 'consumer');

  test('the consumer that is assumed beside Alpakka’s producer does not commit by itself', () => {
    expect(checkConfig(producer('acks = all')).producers[0].consumer.commit).toBe('manual');
  });

  test.each([
    [`${producer('acks = all')}akka.kafka.producer.kafka-clients.acks = 0`, 'at-most-once |'],
    [`${producer('acks = 0')}akka.kafka.producer.kafka-clients { linger.ms: 5 }`, 'at-most-once |'],
    [producer('acks = 0\n acks = null\n linger.ms = 1 // acks = 0'), 'idempotent |'],
    [producer('enable { idempotence = false }, retries = 3'), 'at-least-once |'],
    [`level = 0\n${producer('acks = ${level}')}level = 1`, 'no-guarantee |'],
    [producer('acks = 1\n acks = ${?ACKS}'), 'no-guarantee |'],
    [producer('acks = 1\n acks = ${ACKS}'), 'missing |'],
    [producer('acks = ${?ACKS}'), 'missing |'],
    [producer('acks = ${b}\n}}\nb = ${c}\nc = ${b}\nx { y {'), 'missing |'],
    [producer('"enable.idempotence" = true'), 'quotedKey |'],
    [producer('linger.ms = 5 ms'), 'badValue |'],
    ['akka.kafka.producer {\n  parallelism = 100\n}', 'settingsElsewhere |'],
    [
      'shared {\n  acks = 0\n}\nakka.kafka.producer.kafka-clients = ${shared} { retries = 1 }',
      'at-most-once |',
    ],
    ['akka.kafka.producer.kafka-clients = ${shared} {\n  acks = all\n}', 'unseenBlock |'],
    ['akka.kafka.producer {\n  kafka-clients = ${team.kafka}\n}', 'unseenBlock |'],
    [`include "base"\n${producer('acks = all')}`, 'unseenInclude |'],
    [`db {\n  include required(file("db.conf"))\n}\n${producer('acks = all')}`, 'idempotent |'],
    [
      `${producer('acks = 1')}pay: \${akka.kafka.producer} {\n  kafka-clients.retries = 0\n}`,
      'no-guarantee at-most-once |',
    ],
    [`${producer('acks = 1')}pay.producer.kafka-clients.linger.ms = 1`, 'no-guarantee mayFallBack |'],
    [consumer('group.id = a'), '| at-least-once'],
    [consumer('enable.auto.commit = true'), '| can-lose'],
    ['pay: ${akka.kafka.consumer} {\n  kafka-clients.group.id = a\n}', '| at-least-once'],
    ['pay {\n  kafka-clients.group.id = a\n}', '| mayFallBack'],
    [
      'app.kafka {\n  producer {\n    acks = "1"\n  }\n  consumer {\n    enable.auto.commit = false\n  }\n}',
      'no-guarantee | at-least-once',
    ],
    [
      'sink {\n  Kafka {\n    bootstrap.servers = "a:1"\n    kafka.config { acks = all }\n  }\n}',
      'notModelled |',
    ],
    ['akka {\n  loglevel = INFO\n}', '|'],
  ])('%j gives %s', (text, answer) => {
    expect(answers(text, { fileName: 'application.conf' })).toBe(answer);
    expect(answers(text)).toBe(answer);
  });

  test('a variable beats the value before it, and an include can be left out', () => {
    const text = producer('acks = 1\n acks = ${?ACKS}');
    expect(checkConfig(text).producers[0].settings[0]).toMatchObject({ line: 3, variable: 'ACKS' });
    expect(answers(text, { variables: { ACKS: '0' } })).toBe('at-most-once |');
    expect(answers(`include "base"\n${text}`, { variables: { include: '' } })).toBe('no-guarantee |');
  });

  test('a fix keeps the file’s form, and a mistake names its line', () => {
    expect(fixed(producer('acks = "1" # fast'))).toBe(
      producer('acks = "all" # fast\n    enable.idempotence = true'),
    );
    expect(fixed('akka.kafka.producer { kafka-clients { acks = 1 } }')).toBe(
      'akka.kafka.producer { kafka-clients { acks = all, enable.idempotence = true } }',
    );
    expect(proposeConsumerFix(consumer('enable.auto.commit = true'), {}, 0).files[0].after).toBe(
      consumer('enable.auto.commit = false'),
    );
    expect(() => checkConfig(producer('bootstrap.servers = a:9092'))).toThrow(
      expect.objectContaining({ code: 'syntax', line: 3 }),
    );
  });

  test('substitutions that multiply are given up', () => {
    const doubling = Array.from({ length: 40 }, (_, at) => `b${at + 1} { x = \${b${at}}, y = \${b${at}} }`);
    expect(() => checkConfig(`${producer('acks = 1')}b0 = 1\n${doubling.join('\n')}`)).toThrow(
      expect.objectContaining({ code: 'tooMany' }),
    );
  });
});

describe('Flink', () => {
  const job = (calls, before = '') => `import org.apache.flink.connector.kafka.sink.KafkaSink;
class Job {
  void build(Properties given) {
    ${before}
    sink = KafkaSink.<Tuple2<String, Long>>builder()
      .setBootstrapServers("a:1")${calls}
      .build();
  }
}`;
  const [AT_LEAST, EXACTLY] = ['AT_LEAST', 'EXACTLY'].map(
    (how) => `.setDeliveryGuarantee(DeliveryGuarantee.${how}_ONCE)`,
  );
  const WEAK = 'Properties p = new Properties(); p.put(ProducerConfig.ACKS_CONFIG, "1");';

  test.each([
    [job(''), 'no-guarantee |'],
    [job(AT_LEAST), 'idempotent |'],
    [job(AT_LEAST.replace('Delivery', 'Deliver')), 'idempotent |'],
    [job(`${AT_LEAST}.setProperty("acks", "0")`), 'at-most-once |'],
    [job(`${AT_LEAST}.setKafkaProducerConfig(p)`, WEAK), 'no-guarantee |'],
    [
      job(`${AT_LEAST}.setKafkaProducerConfig(p).setProperty(ProducerConfig.ACKS_CONFIG, "all")`, WEAK),
      'idempotent |',
    ],
    [job(AT_LEAST, WEAK), 'idempotent |'],
    [job(`${AT_LEAST}.setKafkaProducerConfig(p)`, `${WEAK} p.putAll(given);`), 'otherCode |'],
    [job(`${AT_LEAST}.setKafkaProducerConfig(given)`), 'otherCode |'],
    [job(`${AT_LEAST}.setProperty(key, "0")`), 'otherCode |'],
    [job(`${AT_LEAST}.setProperty(prefix + "acks", "0")`), 'otherCode |'],
    [job(`${AT_LEAST}.setProperty("transactional.id", "a")`), 'beginsNoTransaction |'],
    [job(`${AT_LEAST}.setTransactionalIdPrefix("a")`), 'idempotent |'],
    [job(EXACTLY), 'flinkPrefix |'],
    [job(`${EXACTLY}.setTransactionalIdPrefix(name)`), 'transactional |'],
    [job(`${EXACTLY}.setTransactionalIdPrefix("a").setProperty("acks", "1")`), 'idempotenceNeedsAcks |'],
    [job(AT_LEAST, 'config.disableCheckpointing();'), 'flinkCheckpoints |'],
    [
      job('.setDeliveryGuarantee(safe ? DeliveryGuarantee.EXACTLY_ONCE : DeliveryGuarantee.NONE)'),
      'missing |',
    ],
    [job(AT_LEAST).replace('.build()', ''), 'otherCode |'],
    [
      job(AT_LEAST, 'KafkaSource.<String>builder().build(); new FlinkKafkaProducer<>(a, b);'),
      'idempotent notModelled | notModelled',
    ],
    [`val sink = KafkaSink.builder[String]()\n  ${AT_LEAST}\n  .build()`, 'idempotent |'],
    [
      'from pyflink.datastream import *\nsink = KafkaSink.builder().set_delivery_guarantee(x).build()',
      'notModelled |',
    ],
  ])('case %# gives $1', (text, answer) => {
    expect(answers(text), text).toBe(answer);
  });

  test('the default can lose although the client is idempotent, and its fixes are calls of the builder', () => {
    const { producer, proofs, repair } = judgeFiles(
      [{ name: 'Job.java', text: job('') }],
      {},
      undefined,
      false,
    );
    expect(producer).toMatchObject({ idempotent: true, answers: { log: 'unflushed' } });
    expect(proofs.map(({ kind }) => kind)).not.toContain('producer');
    const flushing = repair.files[0].after;
    expect(flushing).toContain(
      '(org.apache.flink.connector.base.DeliveryGuarantee.AT_LEAST_ONCE)\n      .build()',
    );
    const [transactional] = checkConfig(fixed(flushing)).producers;
    expect(transactional.guarantee).toBe('transactional');
    expect(codes(transactional.notes)).toEqual(['needsCheckpoints']);
  });

  test('what a transaction needs of the job and the brokers is said', () => {
    expect(codes(checkConfig(read('10-flink-builder.java.txt')).producers[0].notes)).toEqual([
      'transactionTooLong',
    ]);
    const unaligned = job(
      `${EXACTLY}.setTransactionalIdPrefix("a")`,
      'env.enableCheckpointing(9, CheckpointingMode.AT_LEAST_ONCE);',
    );
    expect(codes(checkConfig(unaligned).producers[0].notes)).toContain('unalignedCheckpoints');
  });
});

describe('NestJS', () => {
  const client = (options) =>
    `ClientsModule.register([{ name: 'BUS', transport: Transport.KAFKA, options: ${options} }]);`;
  const server = (options) =>
    `NestFactory.createMicroservice(App, { transport: Transport.KAFKA, options: ${options} });`;

  test.each([
    [client('{ producer: { idempotent: true } }'), 'idempotent | at-least-once'],
    [client('{ send: { acks: 0 }, producerOnlyMode: true }'), 'at-most-once |'],
    [server('{ send: { acks: 1 }, producerOnlyMode: true }'), 'no-guarantee | at-least-once'],
    [client('{ client: { retry: { retries: 0 } } }'), 'at-most-once | at-least-once'],
    [client("{ producer: { idempotent: true, transactionalId: 'a' } }"), 'idempotent | at-least-once'],
    [client('{ producer: settings.producer }'), 'missing | at-least-once'],
    [client('{ producer: { ...shared } }'), 'missing | at-least-once'],
    [client('{ run }'), 'at-least-once | missing'],
    [client('{ ...shared, client: {} }'), 'otherCode | otherCode'],
    [client('config.get("kafka")'), 'settingsElsewhere | settingsElsewhere'],
    [`const bus = { send: { acks: 0 } };\n${client('bus')}`, 'at-most-once | at-least-once'],
    [
      `${client('{ send: { acks: 0 } }')}\n${server('{}')}`,
      'at-most-once at-least-once | at-least-once at-least-once',
    ],
    ['const bus = new ClientKafka({ send: { acks: 1 } });\nimport "x"', 'no-guarantee | at-least-once'],
  ])('%s gives %s', (text, answer) => {
    expect(answers(text)).toBe(answer);
  });

  test('a fix adds one object for the producer', () => {
    expect(fixed(client('{ send: { acks: 1 } }'))).toBe(
      client('{ producer: { idempotent: true, retry: { retries: 8 } }, send: { acks: -1 } }'),
    );
  });
});

describe('MirrorMaker 2', () => {
  const flow = (lines) =>
    `clusters = a, b\na.bootstrap.servers = a:1\na->b.enabled = true\nb->a.enabled = false\n${lines}`;
  const resource = (target, connector) => `apiVersion: kafka.strimzi.io/v1beta2
kind: KafkaMirrorMaker2
spec:
  connectCluster: b
  clusters:
    - alias: a
      config: { producer.acks: 0 }
    - alias: b
      config: { ${target} }
  mirrors:
    - sourceCluster: a
      sourceConnector: ${connector}
`;
  const EXACTLY_ONCE = 'transactional | transactional';

  test.each([
    [flow(''), 'at-least-once | at-least-once', []],
    [flow('b.producer.acks = 1'), 'no-guarantee | at-least-once', []],
    [flow('a.producer.acks = 1'), 'at-least-once | at-least-once', []],
    [
      flow('producer.acks = 1\na->b.producer.acks = 0'),
      'at-least-once | at-least-once',
      ['notRead', 'notRead'],
    ],
    [
      flow('a->b.producer.override.acks = 0\nb.producer.acks = 1'),
      'at-most-once | at-least-once',
      ['overridden'],
    ],
    [flow('b.exactly.once.source.support = enabled'), EXACTLY_ONCE, []],
    [flow('exactly.once.source.support = enabled'), 'at-least-once | at-least-once', ['notRead']],
    [flow('a->b.exactly.once.support = required'), 'workerLacksExactlyOnce | at-least-once', []],
    [flow('a.consumer.enable.auto.commit = true'), 'at-least-once | at-least-once', ['forced']],
    [resource('', '{}'), 'at-least-once | at-least-once', []],
    [resource('exactly.once.source.support: enabled', '{}'), EXACTLY_ONCE, []],
    [resource('', '{ config: { producer.override.acks: 1 } }'), 'no-guarantee | at-least-once', []],
    [
      '{ "connector.class": "org.apache.kafka.connect.mirror.MirrorSourceConnector", "topics": "a" }',
      'at-least-once | at-least-once',
      [],
    ],
  ])('%j gives %s', (text, answer, ignored) => {
    expect(answers(text)).toBe(answer);
    expect(codes(checkConfig(text).producers[0].ignored)).toEqual(ignored);
  });

  test('the replicas of its own bookkeeping are not those of the copies', () => {
    const text = flow('replication.factor = 2\nheartbeats.topic.replication.factor = 1');
    expect(checkConfig(text).producers[0].topic.replicationFactor).toBe(2);
  });

  test('its fixes go to the target cluster', () => {
    expect(fixed(flow(''))).toContain('\nb.producer.enable.idempotence = true\n');
    expect(answers(fixed(fixed(resource('a: b', '{}'))))).toBe(EXACTLY_ONCE);
  });
});

const SINK = 'debezium.sink.type=kafka\ndebezium.sink.kafka.producer.bootstrap.servers=a:1\n';
const PERF = 'bin/kafka-producer-perf-test.sh --topic pay --num-records $((N * 2)) ';

test.each([
  [SINK, 'idempotent |'],
  [`${SINK}debezium.source.schema.history.internal.producer.acks=0`, 'idempotent |'],
  [`${SINK}debezium.sink.kafka.producer.transactional.id=a`, 'beginsNoTransaction |'],
  [SINK.replace('=kafka', '=${SINK}'), 'whichSink |'],
  ['debezium.sink.type=redis\ndebezium.source.topic.prefix=a', '|'],
  ['DEBEZIUM_SINK_TYPE=kafka\nDEBEZIUM_SINK_KAFKA_PRODUCER_ACKS=1', 'no-guarantee |'],
  [
    'apiVersion: debezium.io/v1alpha1\nkind: DebeziumServer\nspec:\n  sink:\n    type: kafka\n    config:\n      producer.acks: 0',
    'at-most-once |',
  ],
  [`${PERF}--producer-props bootstrap.servers=a:1`, 'idempotent |'],
  [
    `${PERF}\\\n  --producer-props \\\n  bootstrap.servers=<your broker> \\\n  acks=0 \\\n  --print-metrics > log 2>&1`,
    'at-most-once |',
  ],
  [`${PERF}--producer-props "acks=1" # acks=0`, 'no-guarantee |'],
  [`${PERF}--command-property acks=$ACKS`, 'missing |'],
  [`${PERF}--producer-props acks=all --transaction-duration-ms 100`, 'transactional |'],
  [`${PERF}--producer-props acks=all $MORE`, 'settingsElsewhere |'],
  [`${PERF}$MORE --producer-props acks=all`, 'settingsElsewhere |'],
  [`${PERF}--producer-props acks=all --producer.config a.properties`, 'settingsElsewhere |'],
  ['kafka-run-class.sh org.apache.kafka.tools.ProducerPerformance --producer-props acks=1', 'no-guarantee |'],
])('%j gives %s', (text, answer) => {
  expect(answers(text)).toBe(answer);
});

test('a load test is found in a container’s command, and its fix can be read', () => {
  const job = (command) => `apiVersion: v1\nkind: Pod\nspec:\n  containers:\n    - command: ${command}\n`;
  const script = `${PERF}\\\n          --producer-props acks=1 \\\n          password=hunter2`;
  expect(answers(job(`[sh, -c, "${PERF}--producer-props acks=0"]`))).toBe('at-most-once |');
  expect(answers(job(`|\n        ${script}`))).toBe('no-guarantee |');
  expect(answers(job(`>\n        ${PERF}--producer-props a=b\n        acks=0`))).toBe('notRecognised |');
  const diff = unifiedDiff(proposeFix(script, { fileName: 'load.sh' }, 0), String);
  expect(diff).toMatch(/acks=all.*enable.idempotence=true/s);
  expect(diff).not.toContain('hunter');
});

test('Debezium Server gets no fix that it could not run', () => {
  expect(fixed(SINK)).toBeUndefined();
});

test('a sink that tolerates errors skips records, unless it keeps dead letters', () => {
  const sink = 'connector.class=JdbcSinkConnector\ntopics=a\nerrors.tolerance=all\n';
  const skips = (text) => codes(checkConfig(text).consumers[0].notes).includes('skips-failed-records');
  expect([sink, `${sink}errors.deadletterqueue.topic.name=b`].map(skips)).toEqual([true, false]);
});
