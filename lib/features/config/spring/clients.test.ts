import { expect, test } from 'vitest';
import { codes, guarantees, sample } from '@/tests/support/spring';
import { checkConfig } from '../check';

const STREAM = 'spring.cloud.stream';
const BINDER = `${STREAM}.kafka.binder`;
const lines = (...all) => all.join('\n');
const only = (text, options = {}) => checkConfig(text, options).producers[0];
const named = (text, options = {}) =>
  checkConfig(text, options).producers.map(({ name, dialect, guarantee }) => [name, dialect, guarantee]);

test.each([
  ['scs-default.properties', 'no-guarantee', 'idempotent'],
  ['scs-idempotence.properties', 'refused', 'idempotent'],
  ['scs-transaction.properties', 'refused', 'transactional'],
])('%s is %s before 5.0.2, and %s from then on', (name, before, after) => {
  const text = sample(name);
  const producer = only(text);
  expect(producer).toMatchObject({
    guarantee: 'unknown',
    acks: null,
    undecided: [{ code: 'frameworkVersion' }],
  });
  expect(producer.byVersion).toEqual([
    { from: '0.0.0', before: '5.0.2', guarantee: before },
    { from: '5.0.2', before: null, guarantee: after },
  ]);
  const chosen = ['0.0.0', '4.3', '5.0.1', '5.0.2', '5.1'].map((frameworkVersion) =>
    only(text, { frameworkVersion }),
  );
  expect(chosen.map(({ guarantee }) => guarantee)).toEqual([before, before, before, after, after]);
});

test('an old-style profile document rules out the releases with acks=all', () => {
  expect(guarantees(`${BINDER}.brokers: a\n---\nspring.profiles: dev`)).toEqual(['no-guarantee']);
});

test('each binder has its own environment', () => {
  expect(named(sample('cs-two-binders.properties'))).toEqual([
    ['pay-out-0', 'cloud-stream', 'at-most-once'],
    ['audit-out-0', 'cloud-stream', 'idempotent'],
  ]);
  expect(named(sample('cs-binder-env.yml'))).toEqual([['pay-out-0', 'cloud-stream', 'idempotent']]);
});

test('a binding whose binder is not settled is unknown, and another broker’s is left out', () => {
  const two = sample('cs-two-binders.properties');
  expect(only(two.replace(/.*pay-out-0\.binder.*/, '')).undecided).toMatchObject([{ code: 'whichBinder' }]);
  expect(named(two.replace('fast.type=kafka', 'fast.type=rabbit')).map(([name]) => name)).toEqual([
    'audit-out-0',
  ]);
  const beside = lines(
    `${STREAM}.rabbit.bindings.pay-out-0.producer.transacted=true`,
    `${STREAM}.bindings.pay-out-0.destination=a`,
  );
  expect(named(lines(beside, 'spring.kafka.producer.acks=1'))).toEqual([
    [null, 'spring-boot', 'no-guarantee'],
  ]);
});

test('a binding with a transaction manager of its own is unknown', () => {
  const text = lines(
    `${BINDER}.required-acks=all`,
    `${STREAM}.kafka.bindings.pay-out-0.producer.transaction-manager=own`,
  );
  expect(codes(only(text).undecided)).toEqual(['ownTransactionManager']);
});

test('the binder drops auto-commit, and commits in its transaction', () => {
  expect(only(sample('scs-autocommit.properties'))).toMatchObject({
    consumer: { commit: 'transaction' },
    answers: { output: 'once' },
    ignored: [{ code: 'forced', line: 5 }],
  });
});

test('offsets are not in the transaction of another binder', () => {
  const text = lines(
    sample('cs-two-binders.properties'),
    `${STREAM}.bindings.audit-in-0.binder=fast`,
    `${STREAM}.binders.safe.environment.${BINDER}.transaction.transaction-id-prefix=tx-`,
  );
  const commit = (file) => checkConfig(file).producers[1].consumer.commit;
  expect(commit(text)).toBe('after');
  expect(commit(text.replace('in-0.binder=fast', 'in-0.binder=safe'))).toBe('transaction');
});

test('Boot’s ack-mode reaches the binder from 4.3.1 on', () => {
  const text = sample('scs-listener-ack-mode.properties');
  const commits = ['4.3.0', '4.3.1', '5.0.0', undefined].map(
    (frameworkVersion) => only(text, { frameworkVersion }).consumer.commit,
  );
  expect(commits).toEqual(['after', 'manual', 'manual', 'unknown']);
  expect(only(text)).toMatchObject({ guarantee: 'idempotent', answers: { effect: 'skipsOrRepeats' } });
  expect(only(`${text}\n${STREAM}.default.group=a`).answers.effect).toBe('depends');
  expect(codes(only(text).notes)).toContain('releaseDecidesCommit');
});

test('the old switch for manual commits is read', () => {
  const text = lines(
    sample('scs-raw-transactional-id.properties'),
    `${STREAM}.kafka.bindings.pay-in-0.consumer.autoCommitOffset=false`,
  );
  expect(only(text).consumer.commit).toBe('manual');
});

test.each(['scs-raw-transactional-id.properties', 'boot-raw-transactional-id.properties'])(
  '%s has no transaction manager, so its offsets are in no transaction',
  (name) => {
    const producer = only(sample(name));
    expect(producer).toMatchObject({
      guarantee: 'transactional',
      consumer: { commit: 'after' },
      answers: { output: 'onceWithOffsets' },
    });
    expect(codes(producer.notes)).toContain('noTransactionManager');
  },
);

test('manual acks with auto-commit keep the container, and so the application, from starting', () => {
  const refused = { guarantee: 'refused', refusals: [{ code: 'manualAckWithAutoCommit', line: 2 }] };
  expect(checkConfig(sample('boot-manual-autocommit.properties'))).toMatchObject({
    producers: [refused],
    consumers: [refused],
  });
});

test('a listener skips a record that keeps failing, unless a topic takes it', () => {
  const text = sample('boot-default-listener.properties');
  const skipping = { notes: [{ code: 'skips-failed-records', detail: '10' }] };
  expect(checkConfig(text)).toMatchObject({
    producers: [{ ...skipping, answers: { effect: 'skipsOrRepeats' } }],
    consumers: [{ notes: expect.arrayContaining([expect.objectContaining(skipping.notes[0])]) }],
  });
  expect(only(`${text}spring.kafka.retry.topic.enabled=true`).answers.effect).toBe('repeats');
  const attempts = (more) =>
    checkConfig(lines(`${STREAM}.bindings.pay-in-0.group=a`, more)).consumers[0].notes.flatMap(
      ({ code, detail }) => (code === 'skips-failed-records' ? detail : []),
    );
  expect(attempts('')).toEqual(['3']);
  expect(attempts(`${STREAM}.default.consumer.max-attempts=5`)).toEqual(['5']);
  expect(attempts(`${STREAM}.kafka.bindings.pay-in-0.consumer.enable-dlq=true`)).toEqual([]);
});

test('a real key of the client is not reported', () => {
  expect(only(sample('boot-sasl-backoff.properties'))).toMatchObject({
    guarantee: 'idempotent',
    ignored: [],
  });
});

test('the typed isolation level’s default beats the shared map', () => {
  const text = lines(
    sample('boot-default-listener.properties'),
    'spring.kafka.properties.isolation.level=read_committed',
  );
  expect(only(text)).toMatchObject({
    consumer: { isolation: 'read_uncommitted' },
    ignored: [{ code: 'forced' }],
  });
});

test('a dot is no dash in a key’s name', () => {
  const { acks, ignored } = only(`${BINDER}.producer.properties.acks=all`, { frameworkVersion: '4.3' });
  expect([acks, codes(ignored)]).toEqual(['1', ['notRead']]);
});

test('the Streams binder gives each function its own Streams application', () => {
  const text = lines(
    ...['pay-in-0', 'pay-out-0', 'audit-in-0', 'audit-out-0'].map(
      (name) => `${STREAM}.bindings.${name}.destination=a`,
    ),
    `${STREAM}.kafka.streams.binder.functions.pay.configuration.processing.guarantee=exactly_once_v2`,
  );
  const streams = [
    ['pay', 'streams', 'transactional'],
    ['audit', 'streams', 'idempotent'],
  ];
  expect(named(text)).toEqual(streams);
  // With the other binder in use as well, only the code knows which of the two serves audit.
  const supplier = lines(text, `${STREAM}.bindings.tick-out-0.destination=a`, `${BINDER}.required-acks=0`);
  expect(named(supplier)).toEqual([
    ['audit-out-0', 'cloud-stream', 'unknown'],
    ['tick-out-0', 'cloud-stream', 'at-most-once'],
    [null, 'streams', 'transactional'],
  ]);
});

test('a KafkaTemplate beside the bindings is a producer of its own', () => {
  const text = lines(
    sample('scs-default.properties'),
    `${BINDER}.configuration.acks=all`,
    'spring.kafka.producer.acks=0',
    'spring.kafka.template.default-topic=a',
  );
  expect(named(text)).toEqual([
    ['pay-out-0', 'cloud-stream', 'idempotent'],
    [null, 'spring-boot', 'at-most-once'],
  ]);
});

test('of two spellings of a map’s key in one document, the first counts', () => {
  const map = 'spring.kafka.producer.properties';
  expect(only(lines(`${map}[acks]=0`, `${map}.acks=all`)).acks).toBe('0');
  expect(only(lines(`${map}.acks=0`, `${map}.acks=all`)).acks).toBe('all');
});

test('a binder’s environment beats the application’s key in the same document', () => {
  const text = lines(
    `${BINDER}.required-acks=all`,
    sample('cs-two-binders.properties'),
    `${BINDER}.configuration.retries=0`,
  );
  const own = `${STREAM}.binders.safe.environment.${BINDER}.configuration.retries=9`;
  expect(guarantees(lines(text, own))).toEqual(['at-most-once', 'idempotent']);
  expect(only(text).acks).toBe('0');
});

test('a binder with an environment fills the placeholders that it inherits by their exact names', () => {
  const shared = lines('app.busSafety=0', `${BINDER}.configuration.acks=\${app.bus-safety:all}`);
  expect(guarantees(shared)).toEqual(['at-most-once']);
  expect(guarantees(lines(shared, sample('cs-two-binders.properties')))).toEqual([
    'idempotent',
    'idempotent',
  ]);
});

test('of two spellings of a typed key, kebab-case counts, but in a binder’s environment the first', () => {
  const both = (prefix) => lines(`${prefix}.requiredAcks=0`, `${prefix}.required-acks=all`);
  expect(only(both(BINDER)).acks).toBe('all');
  expect(only(both(`${STREAM}.binders.kafka.environment.${BINDER}`)).acks).toBe('0');
});
