import { INT32_MAX } from '@/lib/limits';
import { badValue } from './clients';
import { isAtLeast, type Settings } from './clients/client';
import type { DialectName, IgnoredCode, RefusalCode, Remark, SettingName } from './types';

export interface Enforced {
  refusals?: Remark<RefusalCode>[];
  ignored?: Remark<IgnoredCode>[];
}

/** The releases of Kafka Streams that know each value: from, and before. */
const STREAMS_VALUES = new Map([
  ['at_least_once', ['0', '999']],
  ['exactly_once', ['0', '4.0.0']],
  ['exactly_once_beta', ['2.6.0', '4.0.0']],
  ['exactly_once_v2', ['3.0.0', '999']],
]);

const EOS_TRANSACTION_TIMEOUT_MS = 10_000;
const EOS_COMMIT_INTERVAL_MS = 100;

/** After StreamsConfig.verifyEOSTransactionTimeoutCompatibility, which sees the timeout only below `producer.`. */
function lateCommit(settings: Settings): Remark<RefusalCode>[] {
  const [interval, timeout] = [settings.get('commit.interval.ms'), settings.get('transaction.timeout.ms')];
  const limit = /producer([._]|Prefix)/i.test(timeout?.key ?? '')
    ? Number(timeout?.value ?? INT32_MAX)
    : EOS_TRANSACTION_TIMEOUT_MS;
  const refusal = { code: 'commitIntervalAboveTransaction', key: 'commit.interval.ms' } as const;
  const isLate = Number(interval?.value ?? EOS_COMMIT_INTERVAL_MS) > limit;
  return isLate ? [{ ...refusal, line: interval?.line, detail: String(limit) }] : [];
}

function badIsolation(settings: Settings): Remark<RefusalCode>[] {
  const level = settings.get('isolation.level');
  return level?.value && !/^read_(un)?committed$/.test(level.value) ? [badValue(level)] : [];
}

function force(settings: Settings, values: Partial<Record<SettingName, string>>): Remark<IgnoredCode>[] {
  return (Object.entries(values) as [SettingName, string][]).flatMap(([name, value]) => {
    const old = settings.get(name);
    const { key, line } = old ?? {};
    const agrees = key && old?.value?.toLowerCase() === value;
    settings.set(name, agrees ? { ...old, value } : { name, value, origin: 'framework-default' });
    return key && !agrees ? [{ code: 'forced', key, line, detail: value }] : [];
  });
}

/** Streams and Connect each have a switch that overrules the producer's own settings. Changes `settings`. */
export function enforceExactlyOnce(settings: Settings, dialect: DialectName, version: string): Enforced {
  const transactional = { 'enable.idempotence': 'true', 'transactional.id': 'generated' };
  const connect = settings.get('exactly.once.support')?.value ?? '';
  if (/^(enabled|required)$/i.test(connect)) return { ignored: force(settings, transactional) };
  const id = settings.get('transactional.id');
  if ((dialect === 'connect' || dialect === 'mirror-maker') && id?.value)
    return { refusals: [{ code: 'transactionNeedsWorker', key: 'exactly.once.support', line: id.line }] };
  const streams = settings.get('processing.guarantee');
  if (!streams || streams.value === null) return {};
  const [since, until] = STREAMS_VALUES.get(streams.value) ?? [];
  if (!since || !until || !isAtLeast(version, since)) return { refusals: [badValue(streams)] };
  if (isAtLeast(version, until)) return { refusals: [{ ...badValue(streams), code: 'removedValue' }] };
  const ignored = force(settings, { 'enable.auto.commit': 'false' });
  if (streams.value === 'at_least_once') {
    const refusal = { code: 'transactionNeedsExactlyOnce', key: streams.name, line: id?.line } as const;
    return { refusals: [...(id?.value ? [refusal] : []), ...badIsolation(settings)], ignored };
  }
  const refusals = isAtLeast(version, '3.0.0') ? lateCommit(settings) : [];
  // Streams overrules the consumer's keys, but forgets those of `main.consumer.`.
  const isMain = /main[._]?consumer/i.test(settings.get('isolation.level')?.key ?? '');
  for (const [name, value] of [
    ['delivery.timeout.ms', INT32_MAX],
    ['transaction.timeout.ms', EOS_TRANSACTION_TIMEOUT_MS],
  ] as const) {
    if (!settings.has(name)) settings.set(name, { name, value: String(value), origin: 'framework-default' });
  }
  ignored.push(
    ...force(settings, { ...transactional, ...(!isMain && { 'isolation.level': 'read_committed' }) }),
  );
  return { refusals: [...refusals, ...badIsolation(settings)], ignored };
}
