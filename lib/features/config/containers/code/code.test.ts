import { expect, test } from 'vitest';
import { checkConfig } from '../../check';
import { proposeFix } from '../../fix';

const java = (body, more = '') => `import org.apache.kafka.clients.producer.*;
class Pay {
  Producer<String, String> open(boolean fast) {
    Properties props = new Properties();
    props.put(ProducerConfig.KEY_SERIALIZER_CLASS_CONFIG, StringSerializer.class);
    ${body}
    return new KafkaProducer<>(props);
  }
  ${more}
}`;
const python = (body) => `from confluent_kafka import Producer

def open(fast):
    """Don't (ever share it."""
    conf = {'bootstrap.servers': 'a:1'}
    ${body}
    return Producer(conf)
`;
const kotlin = (body) => `import org.apache.kafka.clients.producer.*
fun open() {
  val props = Properties().apply {
    put(ProducerConfig.LINGER_MS_CONFIG, 5)
    ${body}
  }
  val producer = KafkaProducer<String, String>(props)
}`;
const csharp = (body) =>
  `using Confluent.Kafka;\n${body}\nvar producer = new ProducerBuilder<string, string>(config).Build();`;
const go = (body) => `package main
import "github.com/confluentinc/confluent-kafka-go/v2/kafka"
func open() {
  conf := &kafka.ConfigMap{"bootstrap.servers": "a:1"}
  ${body}
  producer, err := kafka.NewProducer(conf)
}`;
const kafkaJs = (body) => `const kafka = new Kafka({ brokers })\n${body}`;

function answers(text) {
  return checkConfig(text).producers.map(
    ({ guarantee, undecided, refusals, missing }) =>
      [...undecided, ...refusals, ...missing][0]?.code ?? guarantee,
  );
}

test.each([
  [java('props.put("acks", "1");'), 'no-guarantee'],
  [java('props.put(ACKS, "0");', 'static final String ACKS = "acks";'), 'at-most-once'],
  [
    java('if (fast) { props.put("linger.ms", 0); props.put(SslConfigs.SSL_KEY_PASSWORD_CONFIG, pw); }'),
    'idempotent',
  ],
  [
    java(
      'secure(props);\nlog.info("{}", props);',
      'void secure(Properties p) { p.put("security.protocol", "SSL"); }',
    ),
    'idempotent',
  ],
  [java('props.put("acks", 1);'), 'acksNotText'],
  [java('if (fast) props.put("acks", "0");'), 'branch'],
  [java('if (fast)\n props.put("acks", "0");'), 'branch'],
  [java('if (fast) { go(); } else\n props.put("acks", "0");'), 'branch'],
  [java('switch (mode) { case FAST: props.put("acks", "0"); }'), 'branch'],
  [java('id.ifPresent(it -> props.put("acks", "0"));'), 'branch'],
  [java('if (fast) return new KafkaProducer<>(props);\nprops.put("acks", "0");'), 'branch'],
  [java('props.put("acks", fast ? "0" : "all");'), 'missing'],
  [java('props.putAll(overrides);'), 'otherCode'],
  [java('props.load(stream);'), 'otherCode'],
  [java('overrides.forEach((key, value) -> props.put(key, value));'), 'otherCode'],
  [java('overrides.forEach(props::put);'), 'otherCode'],
  [java('Tuning.apply(props);'), 'otherCode'],
  [java('tune(props);', 'void tune(Properties p) { p.put("acks", "0"); }'), 'otherCode'],
  [java('props.put(Keys.ACKS, "0");'), 'otherCode'],
  [java('').replace('new Properties()', 'defaults()'), 'otherCode'],
  [java('').replace('new Properties()', 'new HashMap<>(boot.buildProducerProperties())'), 'otherCode'],
  [
    java('').replace('Properties props = new Properties();', '').replace('boolean fast', 'Properties props'),
    'otherCode',
  ],
  [
    java('props.put("acks", "0");')
      .replace('new Properties()', 'base()')
      .replace(
        /}$/,
        'Properties base() { Properties p = new Properties(); p.put("linger.ms", 1); return p; } }',
      ),
    'otherCode',
  ],
  ['class Pay { @Autowired KafkaTemplate<String, String> out; }\nimport a.B;', 'settingsElsewhere'],
  [
    'var props = ImmutableMap.<String, Object>builder().put("acks", "1").put("retries", 0).build();\nnew KafkaProducer<>(props);',
    'at-most-once',
  ],
  ['Properties p = new Properties() {{ put("acks", "1"); }};\nnew KafkaProducer<>(p);', 'no-guarantee'],
  ['new KafkaProducer<>(Map.of("acks", "0"));', 'at-most-once'],
  ['var props = fast ? Map.of("acks", "0") : Map.of("acks", "all");\nnew KafkaProducer<>(props);', 'branch'],
  [kotlin('put(ProducerConfig.ACKS_CONFIG, "1")'), 'no-guarantee'],
  [kotlin('this[ProducerConfig.ACKS_CONFIG] = "1"'), 'no-guarantee'],
  [kotlin('if (fast) {\n put(ProducerConfig.ACKS_CONFIG, "0")\n }'), 'branch'],
  [kotlin('id?.let { put(ProducerConfig.ACKS_CONFIG, "0") }'), 'branch'],
  [
    'class A { static final Properties P = new Properties();\n static { P.put("acks", "0"); }\n void a() { new KafkaProducer<>(P); } }',
    'at-most-once',
  ],
  [
    'class A { Properties base() { Properties p = new Properties(); p.put("acks", "all"); return p; }\n void a() { Properties all = base(); all.load(file); new KafkaProducer<>(all); } }',
    'otherCode',
  ],
  [
    'Properties p = new Properties();\np.put(StreamsConfig.APPLICATION_ID_CONFIG, "a");\np.put(StreamsConfig.producerPrefix(ProducerConfig.ACKS_CONFIG), "1");\nnew KafkaStreams(topology, p);',
    'no-guarantee',
  ],
  ["def tune(conf):\n    conf['acks'] = 'all'\n    return Producer(conf)", 'otherCode'],
  ["PRODUCER = {'bootstrap_servers': 'a:1', 'acks': 'all', 'enable_idempotence': True}", 'notModelled'],
  [
    'from pyspark.sql import Row\nrows.writeStream.outputMode("append").format("kafka").start()',
    'notModelled',
  ],
  [
    'using Confluent.Kafka;\nclass KafkaProducer { ProducerConfig _config;\n public KafkaProducer(int a) { _config = new ProducerConfig { Acks = Acks.None }; }\n void Send() { new ProducerBuilder<Null, string>(_config).Build(); } }',
    'at-most-once',
  ],
  [java('count += 1;\n'.repeat(6000)), 'codeTooLong'],
  [kotlin('putAll(common)'), 'otherCode'],
  [python("conf['acks'] = 1"), 'no-guarantee'],
  [python("if fast:\n        conf['acks'] = 0"), 'branch'],
  [python("if fast: conf['acks'] = 0"), 'branch'],
  [python("if fast:\n        conf = {'acks': 0}"), 'branch'],
  [python('conf.update(extra)'), 'otherCode'],
  [python('').replace("'a:1'", "'a:1', **extra"), 'otherCode'],
  [python("conf['default.topic.config'] = {'acks': 0}"), 'otherCode'],
  ['from confluent_kafka import Producer\nproducer = Producer(load())', 'settingsElsewhere'],
  [csharp('var config = new ProducerConfig();\nconfig.Acks = Acks.None;'), 'at-most-once'],
  [csharp('ProducerConfig config = new() { EnableIdempotence = true };'), 'idempotent'],
  [
    csharp('var config = new ProducerConfig { LingerMs = 1 };\nif (fast)\n{\n  config.Acks = Acks.None;\n}'),
    'branch',
  ],
  [csharp('var config = new ProducerConfig(shared) { LingerMs = 1 };'), 'otherCode'],
  [csharp('var config = new ProducerConfig { LingerMs = 1 };\nsection.Bind(config);'), 'otherCode'],
  [go('conf.SetKey("acks", "1")'), 'no-guarantee'],
  [go('if fast {\n conf.SetKey("acks", "0")\n }'), 'branch'],
  [
    'use rdkafka::ClientConfig;\nfn open() {\n let out: FutureProducer = ClientConfig::new()\n .set("bootstrap.servers", b)\n .set("acks", "1")\n .create()\n .expect("no");\n}',
    'no-guarantee',
  ],
  [kafkaJs('const producer = kafka.producer()\nproducer.send(record)'), 'missing'],
  [kafkaJs('const producer = kafka.producer({ idempotent: true })\nproducer.send(record)'), 'idempotent'],
  [kafkaJs('const options = {}\nif (safe) options.idempotent = true\nkafka.producer(options)'), 'missing'],
  [
    kafkaJs(
      'const producer = kafka.producer()\nif (fast) {\n await producer.send({ topic, acks: 0 })\n} else {\n await producer.send({ topic })\n}',
    ),
    'branch',
  ],
  ["import { producer } from './kafka'\nproducer.send({ topic, messages })", 'settingsElsewhere'],
  ['require "kafka"\nproducer = Kafka.new(["a:1"]).producer(required_acks: 0)', 'notModelled'],
  ['#include <librdkafka/rdkafka.h>\nrk = rd_kafka_new(RD_KAFKA_PRODUCER, conf, e, 9);', 'notModelled'],
])('case %# gives $1', (text, answer) => {
  expect(answers(text), text).toEqual([answer]);
});

test('a map’s role is that of the client that is built from it', () => {
  const { producers, consumers } = checkConfig(
    java('props.put("retries", 0);').replaceAll(/(?<=Kafka|^ {2})Producer/gm, 'Consumer'),
  );
  expect([producers.length, consumers.length]).toEqual([0, 1]);
  expect(answers(java('props.put("group.id", "a");'))).toEqual(['idempotent']);
  expect(
    checkConfig(
      java('').replace('new KafkaProducer<>', 'Admin.create').replace('Producer<String, String>', 'Admin'),
    ),
  ).toMatchObject({ producers: [], consumers: [] });
});

test('a second producer whose settings come from elsewhere is listed too', () => {
  expect(answers(java('', 'Object other(Properties given) { return new KafkaProducer<>(given); }'))).toEqual([
    'idempotent',
    'settingsElsewhere',
  ]);
});

test('Spring’s transaction prefix belongs to its map, wherever that stands', () => {
  const text = `class Bus {
    ProducerFactory<String, String> factory() {
      var factory = new DefaultKafkaProducerFactory<>(settings());
      factory.setTransactionIdPrefix("pay");
      return factory;
    }
    Map<String, Object> settings() { return Map.of(ProducerConfig.ACKS_CONFIG, "all"); }
  }`;
  expect(answers(text)).toEqual(['transactional']);
  expect(answers(text.replace('factory.set', 'if (safe) factory.set'))).toEqual(['branch']);
});

test('a fix names the constants that the client really has', () => {
  const text = java('props.put("transactional.id", "pay");');
  expect(proposeFix(text, {}, 0, 'outage').files[0].after).toContain(
    'ProducerConfig.TRANSACTION_TIMEOUT_CONFIG,',
  );
});
