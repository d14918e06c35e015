// biome-ignore-all lint/suspicious/noTemplateCurlyInString: configurations write placeholders this way.
import { describe, expect, test } from 'vitest';
import { codes, guarantees, sample } from '@/tests/support/spring';
import { checkConfig } from '../check';
import { mainName, namesBeside } from './file-names';

const ACKS = 'spring.kafka.producer.acks';
const ON = 'spring.config.activate.on-profile';
const yaml = (...documents) => documents.join('\n---\n');
const files = (texts) => Object.entries(texts).map(([name, text]) => ({ name, text }));
const only = (text, options = {}) => checkConfig(text, options).producers[0];

test.each([
  ['nested-group.yml', { profile: 'prod' }, 'no-guarantee'],
  ['group-digit.yml', { profile: 'prod' }, 'no-guarantee'],
  ['group-digit.yml', { profile: 'prod2' }, 'idempotent'],
  ['legacy-include.yml', { profile: 'prod' }, 'no-guarantee'],
  ['legacy-include.yml', {}, 'unknown'],
  ['two-profiles.yml', { profile: 'prod' }, 'idempotent'],
  ['two-profiles.yml', { profile: 'prod,eu' }, 'no-guarantee'],
  ['include-active.yml', {}, 'unknown'],
  ['include-active.yml', { variables: { SPRING_PROFILES_ACTIVE: 'prod' } }, 'no-guarantee'],
  ['include-active.yml', { profile: 'prod' }, 'no-guarantee'],
  ['include-active.yml', { profile: 'default' }, 'idempotent'],
  ['cloud-platform.yml', {}, 'no-guarantee'],
  ['cloud-platform.yml', { cloudPlatform: 'kubernetes' }, 'idempotent'],
  ['app-env.yml', {}, 'idempotent'],
])('%s with %j is %s', (name, options, guarantee) => {
  expect(guarantees(sample(name), options)).toEqual([guarantee]);
  expect(guarantees(`\uFEFF${sample(name).replaceAll('\n', '\r\n')}`, options)).toEqual([guarantee]);
});

test('a profile that waits for a variable asks for it', () => {
  expect(only(sample('include-active.yml'))).toMatchObject({
    missing: [{ key: 'spring.profiles.active', detail: 'SPRING_PROFILES_ACTIVE', line: 3 }],
    undecided: [{ code: 'openProfile' }],
  });
});

test('the cloud platform is a stated assumption until it is chosen', () => {
  const text = sample('cloud-platform.yml');
  expect(checkConfig(text).cloudPlatforms).toEqual(['kubernetes']);
  expect(codes(only(text).notes)).toContain('noCloudPlatform');
  expect(codes(only(text, { cloudPlatform: 'kubernetes' }).notes)).not.toContain('noCloudPlatform');
});

describe('files beside the given one', () => {
  const [base, prod] = ['application.yml', 'application-prod.yml'].map((name) => ({
    name,
    text: sample(`profile-files/${name}`),
  }));
  const options = { fileName: base.name, beside: [prod] };

  test('count under their profile, and are named with their own lines', () => {
    expect(guarantees(base.text, options)).toEqual(['idempotent']);
    const { producers, profiles } = checkConfig(base.text, { ...options, profile: 'prod' });
    expect(profiles).toEqual(['prod']);
    expect(producers[0].guarantee).toBe('no-guarantee');
    expect(producers[0].settings[0]).toMatchObject({ name: 'acks', file: prod.name, line: 4 });
    expect(producers[0].ignored).toEqual([
      { code: 'overridden', key: ACKS, line: 4, detail: '4 (application-prod.yml)' },
    ]);
  });

  test('a profile’s file that is given means that profile', () => {
    const shared = files({ 'application.yml': `spring.profiles.active: dev\n${ACKS}: 0` });
    const text = 'spring.kafka.producer.retries: 5';
    expect(checkConfig(text, { fileName: prod.name, beside: shared })).toMatchObject({
      activeProfiles: ['prod'],
      producers: [{ acks: '0' }],
    });
  });

  test('a profile that nothing names is bad input', () => {
    expect(() => checkConfig(base.text, { ...options, profile: 'prod,prdo' })).toThrow(
      expect.objectContaining({ code: 'unknownProfile', detail: 'prdo', known: ['prod'] }),
    );
    expect(() => checkConfig(base.text, { profile: 'prod' })).toThrow('unknownProfile');
  });

  test('one that cannot be read matters only under its profile', () => {
    const beside = [prod, { name: 'application-test.yml', text: 'spring:\n  a: 1\nspring:\n  b: 1' }];
    expect(guarantees(base.text, { ...options, beside, profile: 'prod' })).toEqual(['no-guarantee']);
    expect(() => checkConfig(base.text, { ...options, beside, profile: 'test' })).toThrow(
      expect.objectContaining({ code: 'duplicateKey', line: 3, file: 'application-test.yml' }),
    );
  });

  test('are found by their names', () => {
    const folder = [
      'pom.xml',
      'application-prod.yml',
      'application.yml',
      'application.yml.bak',
      'bootstrap.yml',
    ];
    expect(namesBeside('application.yml', folder)).toEqual(['application-prod.yml']);
    expect(namesBeside('application-prod.yml', folder)).toEqual(['application.yml']);
    expect(namesBeside('bootstrap.yml', folder)).toEqual([]);
    expect(mainName(folder)).toBe('application.yml');
  });

  test('are merged inside one ConfigMap, and only there', () => {
    const map = (...entries) =>
      `apiVersion: v1\nkind: ConfigMap\ndata:\n${entries.map(([name, acks]) => `  ${name}: |\n    ${ACKS}: ${acks}`).join('\n')}`;
    const [shared, own] = [
      [base.name, 'all'],
      [prod.name, '1'],
    ];
    expect(guarantees(map(shared, own), { profile: 'prod' })).toEqual(['no-guarantee']);
    expect(guarantees(map(shared, own))).toEqual(['idempotent']);
    expect(guarantees(yaml(map(shared), map(own)))).toEqual(['idempotent', 'no-guarantee']);
  });

  test('count for Quarkus too, above the shared file’s own profile keys', () => {
    const key = 'mp.messaging.outgoing.pay.acks';
    const beside = files({ 'application-prod.properties': `${key}=0` });
    const text = `${key}=1\n%prod.${key}=all`;
    expect(only(text, { fileName: 'application.properties', beside }).acks).toBe('0');
    expect(only(text, { fileName: 'application.properties', beside, profile: 'dev' }).acks).toBe('1');
  });
});

test.each([
  ['spring.config.import: optional:configserver:', 'unseenConfig'],
  ['spring.config.import: classpath:kafka.yml', 'unseenConfig'],
  ['spring.cloud.config.uri: http://config.example.com', 'unseenConfig'],
  [`---\n${ON}: a & b | c\n${ACKS}: 0`, 'malformedProfiles'],
  [`---\n${ON}: \${STAGE}\n${ACKS}: 0`, 'openProfile'],
  [`---\n${ON}: dev\nspring.profiles.group.prod: a`, 'disputedProfileKey'],
  ['spring.profiles.include: "@extra@"', 'openProfile'],
])('acks=all beside %j is unknown', (text, code) => {
  expect(only(`${ACKS}: all\n${text}`)).toMatchObject({ guarantee: 'unknown', undecided: [{ code }] });
});

test('an import counts only where it is active, and can be left out', () => {
  const text = yaml(`${ACKS}: all`, `${ON}: prod\nspring.config.import: "configserver:"`);
  expect(guarantees(text)).toEqual(['idempotent']);
  expect(guarantees(text, { profile: 'prod' })).toEqual(['unknown']);
  expect(guarantees(text, { profile: 'prod', variables: { 'spring.config.import': '' } })).toEqual([
    'idempotent',
  ]);
});

test('an imported file that lies beside is read, and imported variables are a stated assumption', () => {
  const beside = files({ 'application-kafka.yml': `${ACKS}: 0` });
  const text = `${ACKS}: all\nspring.config.import: classpath:application-kafka.yml, optional:file:.env[.properties]`;
  const { acks, notes } = only(text, { beside });
  expect([acks, codes(notes)]).toEqual(['0', ['idempotenceSilentlyOff', 'importsEnvironment']]);
});

test('where the files do not say which Spring Boot reads them, an answer needs both to agree', () => {
  const text = yaml(`${ACKS}: all`, `spring.profiles: b\n${ACKS}: 0`, `spring.profiles: a\n${ACKS}: 1`);
  expect(only(text, { profile: 'b,a' }).acks).toBe('1');
  expect(codes(only(text, { profile: 'a,b' }).undecided)).toEqual(['orderSinceBoot24']);
  const options = {
    profile: 'prod',
    beside: files({ 'application-prod.yml': 'spring.profiles.active: prod' }),
  };
  expect(codes(only(`${ACKS}: all`, options).undecided)).toEqual(['misplacedSinceBoot24']);
  expect(only(yaml(`${ACKS}: all`, `${ON}: dev`), options).refusals).toMatchObject([
    { code: 'misplacedProfileKey', file: 'application-prod.yml', line: 1 },
  ]);
});

test('a client that only another profile has is not passed in silence', () => {
  const text = yaml('server.port: 80', `${ON}: prod\n${ACKS}: 0`);
  expect(only(text)).toMatchObject({ guarantee: 'unknown', undecided: [{ code: 'otherProfile' }] });
  expect(guarantees(text, { profile: 'prod' })).toEqual(['at-most-once']);
});

test.each([
  // A variable's name does not find a key, but a key's name finds a variable.
  [`bus.safety: all\n${ACKS}: \${BUS_SAFETY:1}`, {}, 'no-guarantee'],
  [`bus.safety: all\n${ACKS}: \${bus.safety}`, { BUS_SAFETY: '0' }, 'at-most-once'],
  [`bus.safety: \${BUS_SAFETY:1}\n${ACKS}: \${bus.safety}`, {}, 'no-guarantee'],
  [`${ACKS}: \${A:\${B}}`, { A: '0' }, 'at-most-once'],
  [`${ACKS}: \${A:-all}`, {}, 'refused'],
  [`a: \${b}\nb: \${a}\n${ACKS}: \${a}`, {}, 'unknown'],
])('%j with %j is %s', (text, variables, guarantee) => {
  expect(guarantees(text, { variables })).toEqual([guarantee]);
});
