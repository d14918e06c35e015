// biome-ignore-all lint/suspicious/noTemplateCurlyInString: configurations write placeholders this way.
import { expect, test } from 'vitest';
import { codes, guarantees, sample } from '@/tests/support/spring';
import { checkConfig } from './check';
import { proposeFix } from './fix';

const ACKS = 'spring.kafka.producer.acks';
const ON = 'spring.config.activate.on-profile';
const yaml = (...documents) => documents.join('\n---\n');
const under = (text, profiles) => profiles.flatMap((profile) => guarantees(text, { profile }));

test('a fix for one profile leaves the others as they were', () => {
  const { files, sideEffects } = proposeFix(sample('fix-breaks-dev.yml'), { profile: 'prod' }, 0);
  expect(under(files[0].after, ['prod', 'dev', 'default'])).toEqual([
    'idempotent',
    'at-most-once',
    'no-guarantee',
  ]);
  expect(sideEffects).toEqual([]);
});

test('a fix of the shared settings names the profiles that inherit it, and stops none', () => {
  const { files, sideEffects } = proposeFix(sample('fix-breaks-dev.yml'), {}, 0);
  expect(under(files[0].after, ['default', 'prod', 'dev'])).toEqual([
    'idempotent',
    'idempotent',
    'at-most-once',
  ]);
  expect(sideEffects).toEqual([
    { code: 'changesProfile', key: 'prod', detail: 'acks=all, enable.idempotence=true' },
  ]);
});

test.each([undefined, '4.3', '5.0.2'])(
  'a fix for one binding leaves the other as it was, in release %s',
  (frameworkVersion) => {
    const options = { frameworkVersion };
    const [before] = guarantees(sample('cs-fix.yml'), options);
    const fix = proposeFix(sample('cs-fix.yml'), options, 0);
    // A binder's transactions take in all its bindings, which the fix then says.
    const isTransaction = before === 'idempotent';
    expect(guarantees(fix.files[0].after, options)).toEqual(
      isTransaction ? ['transactional', 'transactional'] : ['idempotent', 'at-most-once'],
    );
    expect(fix.sideEffects).toMatchObject(
      isTransaction ? [{ code: 'changesClient', key: 'metrics-out-0' }] : [],
    );
  },
);

test.each([
  ['scs-default.properties', 'idempotent'],
  ['scs-idempotence.properties', 'idempotent'],
  ['scs-transaction.properties', 'transactional'],
  ['boot-manual-autocommit.properties', 'idempotent'],
])('the fix makes %s %s in every release', (name, guarantee) => {
  const { after } = proposeFix(sample(name), {}, 0).files[0];
  expect(checkConfig(after).producers).toMatchObject([{ guarantee, byVersion: [] }]);
});

test('a fix goes into the file that wins, in that file’s line breaks', () => {
  const prod = {
    name: 'application-prod.yml',
    text: sample('profile-files/application-prod.yml').replaceAll('\n', '\r\n'),
  };
  const options = { fileName: 'application.yml', profile: 'prod', beside: [prod] };
  const { files, producer } = proposeFix(sample('profile-files/application.yml'), options, 0);
  const after = prod.text.replace(
    'acks: 1',
    'acks: all\r\n      properties:\r\n        enable.idempotence: true',
  );
  expect(files).toEqual([{ name: prod.name, before: prod.text, after }]);
  expect(producer.settings[0]).toMatchObject({ value: 'all', file: prod.name, line: 4 });
});

test('a profile without a document of its own gets one', () => {
  const text = `spring.profiles.group.prod: cloud\n${ACKS}: 1\n`;
  const { files, sideEffects } = proposeFix(text, { profile: 'prod' }, 0);
  expect(under(files[0].after, ['prod', 'default'])).toEqual(['idempotent', 'no-guarantee']);
  expect(sideEffects).toEqual([]);
});

test.each([
  ['profiles that apply only together', `${ON}: prod & eu\n${ACKS}: 0`, { profile: 'prod,eu' }],
  [
    'a cloud platform',
    `spring.config.activate.on-cloud-platform: kubernetes\n${ACKS}: 0`,
    { cloudPlatform: 'kubernetes' },
  ],
  [
    'a value that is not known yet',
    `${ON}: dev\n${ACKS}: \${ACKS}`,
    { profile: 'dev', variables: { ACKS: '0' } },
  ],
  [
    'a profile with an import',
    `${ON}: dev\nspring.config.import: a.yml\n${ACKS}: 0`,
    { profile: 'dev', variables: { 'spring.config.import': '' } },
  ],
])('no fix stops %s', (_, document, options) => {
  const fix = proposeFix(yaml(`${ACKS}: 1`, document), {}, 0);
  expect(fix.producer.guarantee).toBe('idempotent');
  expect(guarantees(fix.files[0].after, options)).toEqual(['at-most-once']);
});

test('a transaction that would stop a profile goes where only the default one sees it, or nowhere', () => {
  const fixBeside = (condition) => proposeFix(yaml(`${ACKS}: all`, `${condition}\n${ACKS}: 0`), {}, 0);
  expect(under(fixBeside(`${ON}: dev`).files[0].after, [undefined, 'dev'])).toEqual([
    'transactional',
    'at-most-once',
  ]);
  expect(fixBeside('spring.config.activate.on-cloud-platform: kubernetes')).toBeNull();
});

test.each([
  'mp.messaging.outgoing.pay.acks=1\n%dev.mp.messaging.outgoing.pay.topic=a\n',
  'mp:\n  messaging.outgoing.pay.acks: 1\n"%dev":\n  mp.messaging.outgoing.pay.topic: a\n',
])('a Quarkus fix gets its profile’s prefix in %j', (text) => {
  expect(under(proposeFix(text, {}, 0).files[0].after, ['prod', 'dev'])).toEqual([
    'idempotent',
    'no-guarantee',
  ]);
});

test('a line that two services share is changed only with a word about the other', () => {
  const text =
    'services:\n  pay:\n    environment: &shared\n      SPRING_KAFKA_PRODUCER_ACKS: 1\n  audit:\n    environment: *shared\n';
  expect(proposeFix(text, {}, 0).sideEffects).toMatchObject([{ code: 'changesClient', key: 'audit' }]);
});

test('a fix as a variable spells a map’s name without a dash', () => {
  const { after } = proposeFix('SPRING_CLOUD_STREAM_KAFKA_BINDER_REQUIREDACKS=1\n', {}, 0).files[0];
  expect(after).toContain('SPRING_CLOUD_STREAM_KAFKA_BINDER_PRODUCERPROPERTIES_ENABLE_IDEMPOTENCE=true');
});

test('an open placeholder for the profile does not hide the default one from a fix', () => {
  const text = yaml(
    'spring.profiles.active: ${STAGE}\nspring.profiles.default: local\nspring.profiles.group.local: eu\nspring.kafka.producer.retries: 9',
    `${ON}: local\n${ACKS}: 1`,
    `${ON}: prod\n${ACKS}: all`,
  );
  expect(proposeFix(text, { profile: 'eu' }, 0)).toBeNull();
  expect(proposeFix(text, { profile: 'prod' }, 0).producer.guarantee).toBe('transactional');
});

test('a profile that is refused already gets no second reason', () => {
  const listener = 'spring.kafka.listener.ack-mode: manual\nspring.kafka.consumer.enable-auto-commit: true';
  const { after } = proposeFix(yaml(`${ACKS}: 1`, `${ON}: dev\n${ACKS}: 0\n${listener}`), {}, 0).files[0];
  expect(codes(checkConfig(after, { profile: 'dev' }).producers[0].refusals)).toEqual([
    'manualAckWithAutoCommit',
  ]);
});
