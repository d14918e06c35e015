// biome-ignore-all lint/suspicious/noTemplateCurlyInString: configurations write placeholders this way.
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { translatorFor } from '@/lib/i18n';
import { CONFIGS, configNamed } from '@/tests/support/configs';
import { checkConfig } from './check';
import { proofCureText, remarkText } from './describe';
import { ConfigError } from './error';
import { proposeFix } from './fix';
import { proofsFor } from './proofs';
import { meets } from './requirement';

const only = (text, options = {}) => checkConfig(text, options).producers[0];
const row = (producer, name) => producer.settings.find((setting) => setting.name === name);

const SAVED_AS = {
  'with a BOM': (text) => `\uFEFF\n${text.replace('\uFEFF', '')}`,
  'with CRLF': (text) => text.replace(/\r?\n/g, '\r\n'),
  'with doubled indentation': (text) =>
    text.replace(/^( *)(- )?/gm, (_, lead, dash) => lead + lead + (dash ? '-   ' : '')),
  'indented as a whole': (text) =>
    text.includes('\n---') ? text : text.replace('\uFEFF', '').replace(/^/gm, '  '),
  'with trailing spaces': (text) => text.replace(/(?<![\\\r])(\r?\n)/g, '  $1'),
};

describe.each(CONFIGS)('$file', ({ text, options, producers, mustMention }) => {
  test('gives its labelled result, with or without its name, however it is saved', () => {
    expect(checkConfig(text, options).producers).toMatchObject(producers);
    for (const [how, save] of Object.entries(SAVED_AS)) {
      expect(checkConfig(save(text), { profile: options.profile }).producers, how).toMatchObject(producers);
    }
    const remarks = checkConfig(text, options).producers.flatMap((p) => [
      ...p.refusals,
      ...p.missing,
      ...p.ignored,
      ...p.notes,
    ]);
    const said = remarks.map((remark) => remarkText(translatorFor('en'), remark)).join();
    for (const word of mustMention) expect(said).toContain(word);
  });

  test('each fix gives what it promises', () => {
    for (const saved of [text, SAVED_AS['with CRLF'](text)]) {
      for (const [index, { guarantee, byVersion }] of checkConfig(saved, options).producers.entries()) {
        const fix = proposeFix(saved, options, index);
        expect(fix === null).toBe(
          guarantee === 'transactional' || (guarantee === 'unknown' && byVersion.length === 0),
        );
        if (!fix) continue;
        const after = checkConfig(fix.files[0].after, options).producers[index];
        expect(after.guarantee).toBe(fix.producer.guarantee);
        expect(meets(after.guarantee, guarantee === 'idempotent' ? 'transactional' : 'idempotent')).toBe(
          true,
        );
      }
    }
  });
});

test('a setting names its line and origin', () => {
  const { text, options } = configNamed('07');
  const producer = only(text, options);
  expect(row(producer, 'acks')).toMatchObject({ value: 'all', origin: 'written', line: 19 });
  expect(row(producer, 'retries')).toMatchObject({ value: '9', line: 8, variable: 'BIKE_RETRIES' });
  expect(row(producer, 'linger.ms')).toMatchObject({ value: '5', origin: 'client-default' });
  expect(row(only(configNamed('25').text, { frameworkVersion: '4.3' }), 'acks')).toMatchObject({
    value: '1',
    origin: 'framework-default',
  });
  expect(row(only(configNamed('home-made').text), 'acks').origin).toBe('assumed');
  expect([undefined, 'perf'].map((profile) => only(text, { profile }).acks)).toEqual(['1', '0']);
});

test('a placeholder is asked for, and its value decides', () => {
  const { text } = configNamed('08');
  expect(only(text).missing).toMatchObject([{ key: 'acks', detail: 'STOCK_ACKS', line: 8 }]);
  const given = ['all', '1', '0'].map((STOCK_ACKS) => only(text, { variables: { STOCK_ACKS } }).guarantee);
  expect(given).toEqual(['idempotent', 'no-guarantee', 'at-most-once']);
});

test.each([
  ['2.0', 'client.id=a', 'at-most-once'],
  ['2.8', 'client.id=a', 'no-guarantee'],
  ['2.8', 'transactional.id=a', 'transactional'],
  ['3.0.0', 'client.id=a', 'at-least-once'],
  ['3.0.1', 'client.id=a', 'idempotent'],
  ['3.9', 'max.in.flight.requests.per.connection=6', 'at-least-once'],
  ['4.0', 'max.in.flight.requests.per.connection=6', 'refused'],
  ['3.9', 'delivery.timeout.ms=30000', 'idempotent'],
  ['3.9', 'processing.guarantee=exactly_once', 'transactional'],
])('Java %s with %s is %s', (clientVersion, line, guarantee) => {
  expect(only(`bootstrap.servers=a:1\n${line}`, { clientVersion }).guarantee).toBe(guarantee);
});

test.each([
  '- name: SPRING_KAFKA_PRODUCER_ACKS\n  value: "1"',
  '- SPRING_KAFKA_PRODUCER_ACKS=1\n- TZ=UTC',
  'SPRING_KAFKA_PRODUCER_ACKS: 1',
  'acks = 1\n\tenable.idempotence = false\n\ttransactional.id = null',
  `SPRING_APPLICATION_JSON='{"spring":{"kafka":{"producer":{"acks":"1"}}}}'`,
  'env:\n  SPRING_APPLICATION_JSON: "{\\"spring.kafka.producer.acks\\":\\"1\\"}"',
  'kafka-producer-config:\n  acks: 1\n  retry-count: 5',
  'kafka-console-producer.sh --topic pay --request-required-acks 1 --producer-property linger.ms=5',
  'kcat -P -b a:1 -t pay -X acks=1',
  '@KafkaClient(acks = KafkaClient.Acknowledge.ONE)\ninterface Pay {}',
])('acks=1 is found and fixed in the fragment %j', (text) => {
  expect(only(text).guarantee).toBe('no-guarantee');
  expect(proposeFix(text, {}, 0).producer.guarantee).toBe('idempotent');
});

test('the same silence means different things to different clients', () => {
  const given = ['java', 'librdkafka', 'kafkajs'].map((client) => only('bootstrap.servers=a:1', { client }));
  expect(given.map(({ guarantee }) => guarantee)).toEqual(['idempotent', 'at-least-once', 'at-least-once']);
  expect(given.map(({ consumer }) => consumer.isolation)).toEqual([
    'read_uncommitted',
    'read_committed',
    'read_committed',
  ]);
  expect(given.map(({ outage }) => outage.unreachableMs)).toEqual([120_000, 300_000, 9300]);
});

test('Java does not see a key directly behind a byte order mark', () => {
  expect(only('\uFEFFacks=0\nretries=3')).toMatchObject({
    acks: 'all',
    ignored: [{ code: 'behindBom', line: 1 }],
  });
});

test('the consumer and the topic are read from the file too', () => {
  expect(only(configNamed('06').text).answers).toMatchObject({
    output: 'once',
    effect: 'skipsOrRepeats',
    readsAborted: false,
  });
  expect(only(configNamed('spring-map').text).consumer).toMatchObject({ inFile: true, commit: 'manual' });
  const durability = (name) => only(configNamed(name).text).answers.durability.map(({ answer }) => answer);
  expect(durability('01')).toEqual(['oneCopy', 'replicated']);
  expect(durability('connect-strimzi')).toEqual(['replicated']);
  const { text } = configNamed('spring-config');
  expect(proposeFix(text, {}, 0, 'isolation').files[0].after).toContain(
    '    props.put(ConsumerConfig.ISOLATION_LEVEL_CONFIG, "read_committed");\n    props.put(ConsumerConfig.GROUP_ID_CONFIG',
  );
});

test('a few retries run out long before the deadline only if the brokers answer', () => {
  expect(only('retries=3').outage).toEqual({
    unreachableMs: 120_000,
    refusingMs: 700,
    limitedBy: 'delivery.timeout.ms',
  });
  expect(only(configNamed('12').text).outage).toMatchObject({
    unreachableMs: 10_000,
    limitedBy: 'transaction.timeout.ms',
  });
});

const QUARKUS = 'mp.messaging.outgoing.pay';
const BINDER = 'spring.cloud.stream.kafka.binder';

test.each([
  // An id that may turn out empty decides nothing yet.
  ['transactional.id=${TX}', 'unknown'],
  ['kafka.producer({ transactionalId: process.env.TX }).transaction()', 'unknown'],
  ['props.put("acks", "all");\nprops.put("transactional.id", id);', 'unknown'],
  ['transactional.id=pay-${POD}', 'transactional'],
  ['props.put("acks", "all");\nprops.put("transactional.id", "pay-" + pod);', 'transactional'],
  ['spring.kafka.producer.transaction-id-prefix=${TX}', 'transactional'],
  // These frameworks take an empty value for none, wherever it comes from.
  [`${BINDER}.required-acks=1\n${BINDER}.transaction.transaction-id-prefix=\${TX:}`, 'no-guarantee'],
  [`${QUARKUS}.acks=all\n${QUARKUS}.transactional.id=\${TX:}`, 'idempotent'],
  ['spring.kafka.producer.retries=${RETRIES:}', 'idempotent'],
  // A refusal that a placeholder could lift is none yet.
  ['enable.idempotence=${ON}\nmax.in.flight.requests.per.connection=9', 'unknown'],
  ['enable.idempotence=true\nretries=0\nacks=${ACKS}', 'refused'],
  // Quarkus gives a transactional channel acks=all, unless the channel itself says otherwise.
  [`${QUARKUS}.transactional.id=pay`, 'transactional'],
  [`kafka.acks=1\n${QUARKUS}.transactional.id=pay`, 'transactional'],
  [`${QUARKUS}.acks=1\n${QUARKUS}.transactional.id=pay`, 'refused'],
  ['camel.component.kafka.request-required-acks=all', 'idempotent'],
])('%j is %s', (text, guarantee) => expect(only(text).guarantee).toBe(guarantee));

test.each([
  ['acks=all\nenable.auto.commit=true', 'repeats'],
  ['message.timeout.ms=9000\nenable.auto.commit=1', 'skipsOrRepeats'],
  [`${QUARKUS}.acks=all\nmp.messaging.incoming.in.topic=a`, 'repeats'],
  [`${QUARKUS}.acks=all\nmp.messaging.incoming.in.enable.auto.commit=true`, 'skipsOrRepeats'],
])('with %j a consumer crash %s', (text, effect) => expect(only(text).answers.effect).toBe(effect));

test('an outage ends where that client really gives up', () => {
  expect(only('retries=3', { clientVersion: '2.0' }).outage).toMatchObject({
    unreachableMs: 30_000,
    limitedBy: 'request.timeout.ms',
  });
  const kafkaJs = (client, producer) => only(`new Kafka({ ${client} }).producer({ ${producer} })`).outage;
  const quick = 'retry: { initialRetryTime: 10 }';
  expect(kafkaJs('', quick)).toMatchObject({ unreachableMs: 9300, refusingMs: 310 });
  expect(kafkaJs(quick, '').unreachableMs).toBe(310);
});

test('idempotence in KafkaJS comes with its conditions', () => {
  const codes = (text) => only(text).notes.map(({ code }) => code);
  expect(codes('kafka.producer({ idempotent: true })')).toContain('kafkajsIdempotence');
  expect(codes('enable.idempotence=true')).toEqual([]);
  expect(codes('enable.idempotence=true\nmessage.timeout.ms=9000')).toContain('librdkafkaIdempotence');
  expect(codes('enable.idempotence=true\nmessage.timeout.ms=0')).not.toContain('librdkafkaIdempotence');
  const [proof] = proofsFor('kafka.producer()', {}, 0, only('kafka.producer()'));
  expect(proofCureText(translatorFor('en'), proof)).toContain('only if each send() is awaited');
});

test.each([
  ["kafka.producer().send({ topic, acks: 'all' })", 'idempotent'],
  ['message.timeout.ms=9000\nacks=Leader', 'idempotent'],
  ['application.id=a\nbootstrap.servers=a:1\nproducer.transactional.id=a', 'transactional'],
])('%j cannot send, and its fix is %s', (text, fixed) => {
  expect(only(text).guarantee).toBe('refused');
  expect(proposeFix(text, {}, 0).producer.guarantee).toBe(fixed);
});

test('a dictionary is read for the client that the file imports', () => {
  expect(
    only("from kafka import KafkaProducer\nconf = {'acks': 'all'}\nKafkaProducer(**conf)"),
  ).toMatchObject({ client: 'kafka-python', guarantee: 'idempotent' });
  expect(only("from confluent_kafka import Producer\nconf = {'acks': 'all'}").client).toBe('librdkafka');
});

test('quotes in a properties file are named as the cause', () => {
  expect(remarkText(translatorFor('en'), only('acks="all"').refusals[0])).toMatch(/^The quotes are part/);
});

test.each([
  ['PK\x03\x04\0\0', 'binary', 1],
  [`a=${'x'.repeat(1024 ** 2)}`, 'tooLarge', 1],
  ['{"a":'.repeat(50_000), 'tooDeep', 1],
  ['spring:\n  kafka:\n\tproducer: 1\n', 'syntax', 3],
  ['{\n"Acks": "All"\n"LingerMs": 1}', 'syntax', 3],
  ['spring:\n  a: 1\nspring:\n  b: 1\n', 'duplicateKey', 3],
  ['spring:\n\u00a0\u00a0kafka:\n', 'noBreakSpace', 2],
  ['a=1\n'.repeat(30_001), 'tooMany', 1],
  ['a:\n  b: &x\n    c: *x\n', 'tooDeep', 3],
])('unreadable file %# is refused with its cause', (text, code, line) => {
  expect(() => checkConfig(text)).toThrow(expect.objectContaining({ code, line }));
});

test('a file with any piece cut out gives a verdict or a stated cause, never a crash', () => {
  const cuts = fc.tuple(fc.constantFrom(...CONFIGS), fc.nat(2000), fc.nat(60));
  const property = fc.property(cuts, ([{ text }, from, length]) => {
    const cut = text.slice(0, from % text.length) + text.slice((from % text.length) + length);
    try {
      for (const [index, producer] of checkConfig(cut).producers.entries())
        proofsFor(cut, {}, index, producer);
    } catch (error) {
      if (!(error instanceof ConfigError)) throw error;
    }
  });
  fc.assert(property, { numRuns: 600, seed: 1 });
});

test('the advice for a transaction says once that a later crash duplicates', () => {
  const text = 'enable.idempotence=true';
  const [proof] = proofsFor(text, {}, 0, checkConfig(text).producers[0]);
  const advice = proofCureText(translatorFor('en'), proof);
  expect(advice).toContain('The code must send inside transactions');
  expect(advice.split('. ').filter((sentence) => /crash.* still/.test(sentence))).toEqual([
    'A later crash still duplicates',
  ]);
});
