// biome-ignore-all lint/suspicious/noTemplateCurlyInString: Spring writes placeholders this way.
import type { Dice } from './dice';

/** `path` is Spring's and may be spelled in many ways; `inMap` is Kafka's own name below it. */
export interface Key {
  path: string;
  inMap?: string;
  value: string | string[];
}

const STREAM = 'spring.cloud.stream';
const BINDER = `${STREAM}.kafka.binder`;
const STREAMS = `${STREAM}.kafka.streams`;
const BINDINGS = ['pay-in-0', 'pay-out-0', 'audit-out-0', 'audit-in-0'];

const acks = (dice: Dice) => dice.pick('0', '1', '1', 'all', 'all', '-1');
const ackMode = (dice: Dice) =>
  dice.pick('manual', 'MANUAL_IMMEDIATE', 'record', 'BATCH', 'manual-immediate');
const flag = (dice: Dice) => dice.pick('true', 'false');

/** What placeholders look for. Each spelling finds only some of the others. */
const OWN_KEYS = ['app.bus-safety', 'app.busSafety', 'bus.safety'];
export const VARIABLES = ['BUS_SAFETY', 'APP_BUSSAFETY', 'APP_BUS_SAFETY', 'OTHER'];

function acksOrPlaceholder(dice: Dice): string {
  if (dice.chance(75)) return acks(dice);
  const name = () => dice.pick(...OWN_KEYS, ...VARIABLES);
  return dice.pick(
    ...Array(4).fill(`\${${name()}:${acks(dice)}}`),
    `\${${name()}:\${${name()}:${acks(dice)}}}`,
    `\${${name()}:\${OTHER}}`,
    `\${${name()}:-all}`,
  );
}

export function ownKey(dice: Dice): Key {
  const value = dice.chance(30) ? `\${${dice.pick('BUS_SAFETY', 'OTHER')}:${acks(dice)}}` : acks(dice);
  const [path, ...rest] = dice.pick(...OWN_KEYS).split('.');
  return { path, inMap: rest.join('.'), value };
}

export const variableValue = acks;

function producerKey(dice: Dice, path: string): Key {
  const [inMap, value] = dice.pick(
    ...Array(5).fill(['acks', acksOrPlaceholder(dice)]),
    ...Array(2).fill(['enable.idempotence', flag(dice)]),
    ['retries', dice.pick('0', '3', '2147483647')],
    ['max.in.flight.requests.per.connection', dice.pick('1', '5', '6')],
    ['delivery.timeout.ms', dice.pick('30000', '60000', '600000')],
    ['linger.ms', dice.pick('0', '20')],
    dice.pick(['transactional.id', 'tx'], ['enable-idempotence', 'false'], ['max.request.size', '1MB']),
  );
  return { path, inMap, value };
}

function consumerKey(dice: Dice, path: string): Key {
  const [inMap, value] = dice.pick(
    ...Array(2).fill(['enable.auto.commit', flag(dice)]),
    ...Array(2).fill(['isolation.level', dice.pick('read_committed', 'read_uncommitted')]),
    ['auto.offset.reset', dice.pick('earliest', 'latest')],
    ['max.poll.records', dice.pick('1', '20')],
  );
  return { path, inMap, value };
}

export function bootKey(dice: Dice): Key {
  return dice.pick(
    ...Array(4).fill(() => ({ path: 'spring.kafka.producer.acks', value: acksOrPlaceholder(dice) })),
    ...Array(3).fill(() => producerKey(dice, 'spring.kafka.producer.properties')),
    () => producerKey(dice, 'spring.kafka.properties'),
    () => consumerKey(dice, dice.pick('spring.kafka.properties', 'spring.kafka.consumer.properties')),
    () => ({ path: 'spring.kafka.producer.retries', value: dice.pick('0', '5', '', '${RETRIES:}') }),
    () => ({ path: 'spring.kafka.producer.transaction-id-prefix', value: 'tx-' }),
    () => ({ path: 'spring.kafka.consumer.enable-auto-commit', value: flag(dice) }),
    () => ({
      path: 'spring.kafka.consumer.isolation-level',
      value: dice.pick('read_committed', 'READ_COMMITTED', 'read-uncommitted'),
    }),
    () => ({ path: 'spring.kafka.listener.ack-mode', value: ackMode(dice) }),
    () =>
      dice.pick(
        { path: 'spring.kafka.consumer.auto-offset-reset', value: dice.pick('earliest', 'latest') },
        { path: 'spring.kafka.consumer.max-poll-records', value: '7' },
      ),
  )();
}

const requiredAcks = (dice: Dice): Key => ({
  path: `${BINDER}.required-acks`,
  value: acksOrPlaceholder(dice),
});

function binderKey(dice: Dice): Key {
  const level = (role: string, names: string[]) =>
    `${STREAM}.kafka.${dice.pick('default', ...names.map((name) => `bindings.${name}`))}.${role}`;
  const output = () => level('producer', ['pay-out-0', 'audit-out-0']);
  const input = () => level('consumer', ['pay-in-0', 'audit-in-0']);
  return dice.pick(
    ...Array(2).fill(() => requiredAcks(dice)),
    ...Array(2).fill(() =>
      producerKey(dice, `${BINDER}.${dice.pick('configuration', 'producer-properties')}`),
    ),
    ...Array(3).fill(() => producerKey(dice, `${output()}.configuration`)),
    () =>
      producerKey(
        dice,
        `${BINDER}.${dice.pick('transaction.producer.configuration', 'producer.properties')}`,
      ),
    () => consumerKey(dice, `${BINDER}.${dice.pick('configuration', 'consumer-properties')}`),
    () => consumerKey(dice, `${input()}.configuration`),
    () => ({ path: `${BINDER}.transaction.transaction-id-prefix`, value: dice.pick('tx-', 'tx-', '') }),
    () => ({ path: `${input()}.ack-mode`, value: ackMode(dice) }),
    () => ({ path: `${input()}.start-offset`, value: dice.pick('earliest', 'LATEST') }),
    () => ({ path: `${output()}.batch-timeout`, value: '7' }),
    () => ({ path: 'spring.kafka.listener.ack-mode', value: ackMode(dice) }),
    ...Array(2).fill(() => bootKey(dice)),
  )();
}

function streamsKey(dice: Dice): Key {
  const path = dice.pick(
    `${STREAMS}.binder.configuration`,
    `${STREAMS}.binder.functions.${dice.pick('pay', 'audit')}.configuration`,
    `${STREAMS}.bindings.${dice.pick('pay', 'audit')}-in-0.consumer.configuration`,
    'spring.kafka.streams.properties',
  );
  const prefixed = (key: Key, role: string) => ({ ...key, inMap: dice.pick('', `${role}.`) + key.inMap });
  return dice.pick(
    ...Array(2).fill(() => ({
      path,
      inMap: 'processing.guarantee',
      value: dice.pick('exactly_once_v2', 'at_least_once'),
    })),
    () => prefixed({ path, inMap: 'acks', value: acks(dice) }, 'producer'),
    () => prefixed({ path, inMap: 'isolation.level', value: 'read_committed' }, 'consumer'),
    () => ({ path: `${STREAMS}.binder.producer-properties`, inMap: 'acks', value: acks(dice) }),
    () => ({ path: 'spring.kafka.producer.acks', value: acks(dice) }),
  )();
}

/** The keys that make the application what it is, and a way to draw more. */
export interface Application {
  fixed: Key[];
  draw(): Key;
}

function cloudStream(dice: Dice): Application {
  const binders = dice.pick([], [], ['kafka'], ['fast'], ['fast', 'safe'], ['fast', 'safe']);
  const bindings = BINDINGS.slice(0, 2 + dice.upTo(2));
  const hasDefault = binders.length === 2 && dice.chance(50);
  const named = bindings.filter(
    () => binders.length > 0 && ((binders.length === 2 && !hasDefault) || dice.chance(50)),
  );
  const inBinder = (key: Key): Key => ({
    ...key,
    path: `${STREAM}.binders.${dice.pick(...binders)}.environment.${key.path}`,
  });
  const isDeclared = ({ path }: Key) =>
    bindings.some((name) => path.includes(name)) || !path.includes('.bindings.');
  const draw = (): Key => {
    const key = binderKey(dice);
    if (!isDeclared(key)) return draw();
    return binders.length > 0 && dice.chance(45) ? inBinder(key) : key;
  };
  return {
    fixed: [
      ...bindings.map((name) => ({ path: `${STREAM}.bindings.${name}.destination`, value: 'topic' })),
      ...named.map((name) => ({ path: `${STREAM}.bindings.${name}.binder`, value: dice.pick(...binders) })),
      ...(dice.chance(50) ? [{ path: `${STREAM}.bindings.pay-in-0.group`, value: 'ledger' }] : []),
      ...binders.map((name) => ({ path: `${STREAM}.binders.${name}.type`, value: 'kafka' })),
      ...binders
        .filter(() => dice.chance(15))
        .map((name) => ({ path: `${STREAM}.binders.${name}.inherit-environment`, value: 'false' })),
      ...(binders.length > 0 && dice.chance(30) ? [requiredAcks(dice), inBinder(requiredAcks(dice))] : []),
      ...(hasDefault ? [{ path: `${STREAM}.default-binder`, value: dice.pick(...binders) }] : []),
    ],
    draw,
  };
}

export const APPLICATIONS = {
  boot: (dice: Dice): Application => ({
    fixed: [
      { path: 'spring.kafka.producer.client-id', value: 'pay' },
      { path: 'spring.kafka.consumer.group-id', value: 'ledger' },
    ],
    draw: () => bootKey(dice),
  }),
  cloudStream,
  streamsBinder: (dice: Dice): Application => ({
    fixed: [
      { path: 'spring.cloud.function.definition', value: 'pay;audit' },
      { path: `${STREAMS}.binder.application-id`, value: 'bank' },
      ...BINDINGS.map((name) => ({ path: `${STREAM}.bindings.${name}.destination`, value: name })),
    ],
    draw: () => streamsKey(dice),
  }),
};
