import type { Entry, Habit } from '../containers/source';
import { IN_FLIGHT, type SettingName } from '../types';
import { isManual } from './consumer-code';
import { type Dialect, type Draft, type Given, type Place, remarkOn, written } from './dialect';

/** From the lowest precedence to the highest. A new setting is written at the last option that names it. */
const OPTIONS: [option: string, name: SettingName][] = [
  ['client.retry.retries', 'connect.retries'],
  ['client.retry.initialRetryTime', 'connect.backoff.ms'],
  ['client.retry.maxRetryTime', 'connect.backoff.max.ms'],
  ['client.retry.retries', 'retries'],
  ['client.retry.initialRetryTime', 'retry.backoff.ms'],
  ['client.retry.maxRetryTime', 'retry.backoff.max.ms'],
  ['client.requestTimeout', 'request.timeout.ms'],
  ['producer.retry.retries', 'retries'],
  ['producer.retry.initialRetryTime', 'retry.backoff.ms'],
  ['producer.retry.maxRetryTime', 'retry.backoff.max.ms'],
  ['producer.idempotent', 'enable.idempotence'],
  ['producer.maxInFlightRequests', IN_FLIGHT],
  ['producer.transactionalId', 'transactional.id'],
  ['producer.transactionTimeout', 'transaction.timeout.ms'],
  ['send.acks', 'acks'],
  ['consumer.readUncommitted', 'isolation.level'],
  ['consumer.sessionTimeout', 'session.timeout.ms'],
  ['consumer.heartbeatInterval', 'heartbeat.interval.ms'],
  ['subscribe.fromBeginning', 'auto.offset.reset'],
  ['run.autoCommit', 'enable.auto.commit'],
];

function place(name: SettingName, value: string): Place {
  const path = (OPTIONS.findLast((option) => option[1] === name)?.[0] ?? name).split('.');
  const spelled = { all: '-1', read_committed: 'false', earliest: 'true' }[value] ?? value;
  return { path: path.slice(0, -1), key: path.at(-1) ?? '', value: spelled };
}

/** Each send has its own acks, so the weakest is the producer's. */
function weakness({ name, value, entry }: Given): number {
  if (name !== 'acks') return 0;
  return entry?.open ? 3 : ({ '-1': 0, '1': 1, '0': 2 }[value] ?? 3);
}

export const kafkaJs: Dialect = ({ syntax, entries }) => {
  if (syntax !== 'kafkajs') return null;
  const has = (key: string): Entry | undefined => entries.find((entry) => entry.key === key);
  const hasConsumer = has('consumer') !== undefined;
  const given = OPTIONS.flatMap(([option, name]) =>
    entries.filter(({ key }) => key === option).map((entry) => written(name, entry)),
  );
  const anchor = has('producer');
  const addTo = (path: string[]): Entry | undefined => has(path[0] ?? '');
  if (!anchor) {
    const shown = (wanted: Habit): Entry | undefined => entries.find(({ habit }) => habit === wanted);
    const undecided = isManual(given)
      ? remarkOn('commitsHandedOver', shown('commitsHandedOver'))
      : remarkOn('handlerDoesNotWait', shown('handsOver'));
    const consumer = { given, anchor: has('consumer') ?? has('run'), place, addTo, undecided };
    return { producers: [], consumers: [{ dialect: 'kafkajs', client: 'kafkajs', ...consumer }] };
  }
  // An idempotent producer refuses any other acks, so a send from elsewhere cannot weaken it.
  const isStrict = has('producer.idempotent')?.value === 'true';
  const isRead = ({ name, entry }: Given): boolean =>
    entry !== idle && !(isStrict && name === 'acks' && entry?.open);
  // The id covers only what is sent on the object that transaction() returns.
  const idle = has('send') && !has('transaction') ? has('producer.transactionalId') : undefined;
  const producer: Draft = {
    dialect: 'kafkajs',
    client: 'kafkajs',
    given: given.filter(isRead).toSorted((a, b) => weakness(a) - weakness(b)),
    hasConsumer,
    scope: entries.filter(({ key }) => /^(client|producer|send)\.(?!messages|sasl|ssl)/.test(key)),
    unread: idle ? [{ code: 'noTransaction', entry: idle }] : [],
    // It takes a number only, and would put a word on the wire as 0.
    badAcks: /^all$/,
    anchor,
    place,
    addTo,
  };
  return { producers: [producer], consumers: [] };
};
