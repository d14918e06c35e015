import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { translatorFor } from '@/lib/i18n';
import { checkConfig } from '../check';
import { answerText, outageText, proofCureText, remarkText } from '../describe';
import { proposeFix } from '../fix';
import { proofsFor } from '../proofs';
import { shortfallOf } from '../requirement';

const t = translatorFor('en');
const read = (path) => readFileSync(`tests/fixtures/configs/${path}`, 'utf8');
const codes = (remarks) => remarks.map(({ code }) => code);

function only(text, options = {}) {
  const { producers } = checkConfig(text, options);
  expect(producers).toHaveLength(1);
  return producers[0];
}

const sample = (fileName) => only(read(`clients/${fileName}`), { fileName });
const fixOf = (fileName) => proposeFix(read(`clients/${fileName}`), { fileName }, 0);

test.each([
  ['branch.java.txt', 'unknown', ['branch']],
  ['log-other-logger.log', 'idempotent', []],
  ['log-3.0.0-default.log', 'unknown', ['logHidesIdempotence']],
  ['log-3.0.0-acks1.log', 'no-guarantee', []],
  ['cs-binder-env.yml', 'idempotent', []],
  ['app-env.yml', 'idempotent', []],
  ['streams-eos-commit-interval.properties', 'refused', ['commitIntervalAboveTransaction']],
  ['streams-main-consumer.properties', 'idempotent', []],
  ['connect-standalone-eos.properties', 'at-least-once', ['standalone']],
  ['java-sasl-backoff.properties', 'idempotent', []],
  ['boot-sasl-backoff.properties', 'idempotent', []],
  ['rd-api-version-timeout.properties', 'idempotent', []],
  ['rd-sticky-linger.properties', 'at-least-once', []],
  ['rd-socket-timeout.properties', 'refused', ['socketTimeoutAboveTransaction']],
  ['rd-gapless.properties', 'refused', ['needsIdempotence']],
  ['camel-acks1.properties', 'refused', ['idempotenceNeedsAcks']],
  ['camel-retries0.properties', 'refused', ['idempotenceNeedsRetries']],
  ['camel-inflight.properties', 'refused', ['tooManyInFlight']],
])('%s is %s, and says only %j', (file, guarantee, said) => {
  const text = read(`clients/${file}`);
  for (const producer of [sample(file), only(text), only(`\uFEFF\r\n${text.replaceAll('\n', '\r\n')}`)]) {
    expect(producer.guarantee).toBe(guarantee);
    expect(codes([...producer.undecided, ...producer.refusals, ...producer.ignored])).toEqual(said);
  }
});

test.each([
  ['streams-fix-breaks.properties', 'transactional', /^commit\.interval\.ms=100$/m],
  ['rd-fix-breaks.properties', 'transactional', /^socket\.timeout\.ms=60000$/m],
  ['rd-sticky-linger.properties', 'idempotent', /^enable\.idempotence=true$/m],
  ['camel-inflight.properties', 'idempotent', /^camel\.component\.kafka\.max-in-flight-request=5$/m],
  ['log-other-logger.log', 'transactional', /drained, acks = 0$/m],
])('the fix of %s gives %s', (file, guarantee, line) => {
  const [{ after }] = fixOf(file).files;
  expect(after).toMatch(line);
  expect(only(after).guarantee).toBe(guarantee);
});

test('a standalone worker stays idempotent, and is told what transactions need', () => {
  const producer = sample('connect-standalone-fix.properties');
  expect(producer.guarantee).toBe('idempotent');
  expect(codes(producer.notes)).toContain('needsDistributedMode');
  expect(fixOf('connect-standalone-fix.properties')).toBeNull();
});

test('Streams reads the keys of its main consumer', () => {
  expect(sample('streams-main-consumer.properties').consumer.isolation).toBe('read_committed');
});

test.each([
  ['micronaut-default-listener.properties', 'the rest of that poll'],
  ['quarkus-failure-ignore.properties', 'acknowledged and skipped'],
])('%s skips a record whose handler fails', (file, words) => {
  const { answers, notes } = sample(file);
  expect(answers.effect).toBe('skipsOrRepeats');
  expect(answerText(t, answers, 'effect')).toContain('keeps failing is skipped');
  expect(notes.map((note) => remarkText(t, note)).join()).toContain(words);
  expect(codes(checkConfig(read(`clients/${file}`)).consumers[0].notes)).toContain('skips-failed-records');
});

test('Quarkus sends a failed record anew, as often as retries says', () => {
  expect(sample('quarkus-retries3.properties').outage).toMatchObject({
    refusingMs: 9800,
    unreachableMs: 487_000,
  });
});

test('in a long outage, new sends of the Java client fail before those under way', () => {
  const { outage } = sample('java-outage.properties');
  expect(outage).toMatchObject({ unreachableMs: 900_000, newSends: { waitMs: 60_000, fromMs: 360_000 } });
  expect(outageText(t, outage)).toMatch(/15\smin.*60\ss.*6\smin/);
  const patient = `${read('clients/java-outage.properties')}metadata.recovery.strategy=none`;
  expect(only(patient).outage.newSends).toEqual({ waitMs: 60_000, fromMs: null });
});

test('the proofs run the min.insync.replicas that is written', () => {
  const runs = proofsFor(read('clients/minisr3.yml'), {}, 0, sample('minisr3.yml')).flatMap(
    ({ runs }) => runs,
  );
  expect(new Set(runs.map(({ scenario }) => scenario.topic['min.insync.replicas']))).toEqual(new Set([3]));
  const options = { minInsyncReplicas: 3 };
  expect(proofCureText(t, proofsFor('acks=1', options, 0, only('acks=1', options))[0])).toContain(
    'writes stop',
  );
});

test.each([
  ['acks=all', 3, 'idempotent', null],
  ['acks=all', 1, 'idempotent', 'oneReplica'],
  ['acks=all', 1, 'at-least-once', 'oneReplica'],
  ['acks=all', 1, 'at-most-once', null],
  ['acks=$ACKS', 3, 'no-guarantee', 'weaker'],
])(
  '%s on %i replicas, required to be %s, falls short by %s',
  (text, replicationFactor, required, shortfall) => {
    expect(shortfallOf(only(text, { replicationFactor }), required)).toBe(shortfall);
  },
);

describe.each(JSON.parse(read('kinds/expected.json')).files)(
  '$file',
  ({ file, args, producers, consumers }) => {
    test('lists each of its clients, with the labelled guarantee or a reason for none', () => {
      const check = checkConfig(read(`kinds/${file}`), { fileName: file, client: args[1] });
      const nameless = checkConfig(read(`kinds/${file}`), { client: args[1] });
      for (const [found, labels] of [
        [check.producers, producers],
        [check.consumers, consumers],
        [nameless.producers, producers],
        [nameless.consumers, consumers],
      ]) {
        expect(found).toHaveLength(labels.length);
        for (const [index, label] of labels.entries()) {
          const { guarantee, undecided, client } = found[index];
          if (guarantee !== 'unknown') expect(found[index]).toMatchObject(label);
          else expect(undecided.length).toBeGreaterThan(0);
          expect([label.client, 'other']).toContain(client);
        }
      }
    });
  },
);

const LOG = 'INFO ProducerConfig values:';

test.each([
  // An application's own keys give a verdict only where every client agrees.
  ['OUTBOX_KAFKA_PRODUCER_ACKS=0', 'at-most-once'],
  ['OUTBOX_KAFKA_PRODUCER_ACKS=all', 'whichClient'],
  ['KAFKA_ACKS=all\nKAFKA_ENABLE_IDEMPOTENCE=true', 'idempotent'],
  ['app.kafka.acks=all\napp.kafka.key-serializer=a.B', 'idempotent'],
  ['app.kafka.ack=1\napp.kafka.key-serializer=a.B', 'ownKey'],
  ['output.kafka:\n  hosts: ["a:9092"]\n  required_acks: 1', 'ownKey'],
  ['output:\n  kafka:\n    addresses: [a:9092]\n    max_in_flight: 64', 'whichClient'],
  ['KAFKA_BROKERS=a:9092\nPORT=80', 'onlyAddress'],
  ['{ "Kafka": { "BootstrapServers": "a:9092" } }', 'onlyAddress'],
  ['akka.kafka.producer.kafka-clients.acks = "1"', 'no-guarantee'],
  // Whole keys count, not their endings.
  ['acks=all\nschema.registry.request.timeout.ms=1\nsasl.login.retry.backoff.max.ms=9', 'idempotent'],
  ['message.timeout.ms=9000\nschema.registry.url=x', 'at-least-once'],
  ['message.timeout.ms=9000\ntopic.request.required.acks=1', 'no-guarantee'],
  ['message.timeout.ms=9000\nenable.idempotency=true', 'unknownProperty'],
  ['message.timeout.ms=9000\ntopic=pay', 'foreignKey'],
  ['acks=all\nbatch.size=16k', 'badOtherValue'],
  // Frameworks and formats.
  ['metadata.broker.list=a:1\nserializer.class=kafka.serializer.StringEncoder', 'notModelled'],
  ['mp.messaging.outgoing.pay.connector=liberty-kafka', 'notModelled'],
  ['mp.messaging.outgoing.pay.kafka-configuration=mine', 'otherCode'],
  ['offset.storage.topic=a\nproducer.transactional.id=a', 'transactionNeedsWorker'],
  [
    '<?xml version="1.0"?>\n<entry key="bootstrap.servers" value="a:1"/>\n<entry key="acks" value="0"/>',
    'formatNotRead',
  ],
  ['[[outputs.kafka]]\n  brokers = ["a:9092"]\n  required_acks = 0', 'formatNotRead'],
  ['output {\n  kafka {\n    acks => "1"\n  }\n}', 'formatNotRead'],
  ['FROM node\nENV KAFKA_BROKERS a:9092', 'notRecognised'],
  ['kcat -P -b a:1 -t pay -X acks=1 -F more.conf', 'settingsElsewhere'],
  ['export TZ_NAME=UTC\njava -Dspring.kafka.producer.acks=0 -jar a.jar', 'at-most-once'],
  [
    'a1.sinks.k1.type = org.apache.flume.sink.kafka.KafkaSink\na1.sinks.k1.kafka.producer.max.block.ms = 1',
    'notModelled',
  ],
  ['- route:\n    to: "kafka:pay?brokers=a:1"', 'notRecognised'],
  [
    'BROKER=a:9092\nkafka-console-producer.sh --bootstrap-server $BROKER --producer-property acks=0',
    'at-most-once',
  ],
  ['camel.component.kafka.retries=', 'idempotent'],
  // Logs.
  [`${LOG}\n\tacks = -1\n\tbatch.size = 1`, 'logCutShort'],
  [`${LOG}\n\tacks = 1\n\tenable.idempotence = true`, 'logWithoutVersion'],
  [`${LOG}\n\tacks = 1\n\tenable.idempotence = true\nKafka version: 2.3.0`, 'idempotent'],
  [`${LOG}\n\tacks = -1\n\tenable.idempotence = true\nINFO Mailer:\n\tretries = 0`, 'idempotent'],
  [
    `app-1 | ${LOG}\napp-1 | \tacks = -1\ndb-1 | ready\napp-1 | \tenable.idempotence = false`,
    'at-least-once',
  ],
  [`${LOG} acks = -1 enable.idempotence = false\nINFO Mailer: retries = 0`, 'at-least-once'],
])('%j gives %s', (text, answer) => {
  const { guarantee, undecided, refusals, ignored } = only(text);
  expect([...undecided, ...refusals][0]?.code ?? guarantee).toBe(answer);
  expect(ignored).toEqual([]);
});

test('a producer is not hidden by another below it', () => {
  const { producers } = checkConfig('kafka.producer.acks=0\nkafka.producer.audit.acks=1');
  expect(producers.map(({ acks }) => acks)).toEqual(['0', '1']);
});

test('the client that is chosen settles an application’s own keys', () => {
  const given = ['java', 'librdkafka'].map((client) => only('KAFKA_ACKS=all', { client }).guarantee);
  expect(given).toEqual(['idempotent', 'at-least-once']);
});

test.each([
  'broker.id=1\nlog.dirs=/data\ncompression.type=lz4',
  'services:\n  bus:\n    image: apache/kafka\n    environment:\n      KAFKA_NODE_ID: 1\n      KAFKA_COMPRESSION_TYPE: lz4\n  ui:\n    environment:\n      KAFKA_CLUSTERS_0_BOOTSTRAPSERVERS: bus:9092',
  '<project><dependency><groupId>org.apache.kafka</groupId><artifactId>kafka-clients</artifactId></dependency></project>',
  'maven:\n  groupId: com.example\nrabbitmq:\n  producer:\n    acks: 1',
  'kafka-topics.sh --create --topic pay --bootstrap-server a:9092',
  '# bootstrap.servers=a:1\nport=80',
])('%j has no client', (text) => {
  expect(checkConfig(text)).toMatchObject({ producers: [], consumers: [] });
});
