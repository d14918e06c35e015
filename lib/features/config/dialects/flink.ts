import { CHECKPOINTS, GUARANTEE, PREFIX } from '../containers/code/flink';
import type { Entry } from '../containers/source';
import { resolveValue } from '../placeholders';
import { bare } from '../text';
import type { Wanted } from '../types';
import { type Dialect, type Draft, frameworkDefaults, remarkOn, winnerOf, written } from './dialect';
import { producerKeys, under } from './keys';

/** A broker's default for transaction.max.timeout.ms. */
const LONGEST_TRANSACTION_MS = 900_000;

/** After KafkaSinkBuilder. */
const DEFAULTS = frameworkDefaults({ 'delivery.guarantee': 'NONE', 'transaction.timeout.ms': '3600000' });

/** Flink's KafkaSink. Its DeliveryGuarantee decides whether a checkpoint waits for the producer, and whether that is transactional. */
export const flink: Dialect = (source, { variables }) => {
  if (source.framework !== 'flink') return null;
  const { entries } = source;
  const last = (wanted: string): Entry | undefined => entries.findLast(({ key }) => key === wanted);
  const [guarantee, prefix, checkpoints] = [GUARANTEE, PREFIX, CHECKPOINTS].map(last);
  const { value = 'NONE', missing } = guarantee ? resolveValue(guarantee, source, variables) : {};
  const [isNone, isAtLeastOnce, isExactlyOnce] = ['none', 'atleastonce', 'exactlyonce'].map(
    (name) => bare(value) === name,
  );
  const given = [
    ...DEFAULTS,
    ...producerKeys(entries, ''),
    ...(guarantee ? [written('delivery.guarantee', guarantee)] : []),
    ...frameworkDefaults(isExactlyOnce ? { 'transactional.id': 'generated' } : {}),
  ];
  const timeout = winnerOf(given, 'transaction.timeout.ms');
  const timeoutMs = timeout?.entry ? resolveValue(timeout.entry, source, variables).value : timeout?.value;
  const isTooLong = Number(timeoutMs) > LONGEST_TRANSACTION_MS;
  const forTransaction: Wanted[] = [];
  if (!prefix) forTransaction.push(['transactional.id', 'transfers']);
  if (isTooLong) forTransaction.push(['transaction.timeout.ms', String(LONGEST_TRANSACTION_MS)]);
  const isOwn = ({ key }: Entry): boolean => ['', GUARANTEE, PREFIX, CHECKPOINTS].includes(key);
  const producer: Draft = {
    dialect: 'flink',
    client: 'java',
    given,
    hasConsumer: false,
    scope: entries.filter((entry) => !isOwn(entry)),
    passedOn: under(entries, '').filter(({ entry }) => !isOwn(entry)),
    isUnflushed: isNone,
    beginsNoTransaction: isNone || isAtLeastOnce,
    unread: prefix && (isNone || isAtLeastOnce) ? [{ code: 'needsExactlyOnce', entry: prefix }] : [],
    undecided: [
      ...remarkOn('ownValue', missing || isNone || isAtLeastOnce || isExactlyOnce ? undefined : guarantee),
      ...remarkOn('flinkPrefix', isExactlyOnce && !prefix ? guarantee : undefined),
      ...remarkOn('flinkCheckpoints', !isNone && checkpoints?.value === 'off' ? checkpoints : undefined),
    ],
    notes: [
      ...(isNone || checkpoints ? [] : [{ code: 'needsCheckpoints' as const }]),
      ...remarkOn(
        'unalignedCheckpoints',
        isExactlyOnce && checkpoints?.value === 'unaligned' ? checkpoints : undefined,
      ),
      ...(isExactlyOnce && isTooLong
        ? [{ code: 'transactionTooLong' as const, key: 'transaction.timeout.ms', entry: timeout?.entry }]
        : []),
      ...(isAtLeastOnce && !winnerOf(given, 'acks') ? [{ code: 'flinkBundlesClient' as const }] : []),
    ],
    anchor: entries[0] as Entry,
    transactionSwitch: ['delivery.guarantee', 'EXACTLY_ONCE'],
    alsoWanted: {
      idempotence: isNone ? [['delivery.guarantee', 'AT_LEAST_ONCE']] : [],
      transaction: forTransaction,
    },
    place: (key, value) => ({ path: [], key: key === 'transactional.id' ? PREFIX : key, value }),
  };
  return { producers: [producer], consumers: [] };
};
