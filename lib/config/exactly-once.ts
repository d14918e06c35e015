import { badValue } from './clients';
import { INT32_MAX, isAtLeast, type Settings } from './clients/client';
import type { Finding, IgnoredCode, RefusalCode, SettingName } from './types';

export interface Enforced {
  refusals: Finding<RefusalCode>[];
  ignored: Finding<IgnoredCode>[];
}

/** The releases of Kafka Streams that know each value: from, and before. */
const STREAMS_VALUES = new Map([
  ['at_least_once', ['0', '999']],
  ['exactly_once', ['0', '4.0.0']],
  ['exactly_once_beta', ['2.6.0', '4.0.0']],
  ['exactly_once_v2', ['3.0.0', '999']],
]);

function force(settings: Settings, values: Partial<Record<SettingName, string>>): Finding<IgnoredCode>[] {
  return (Object.entries(values) as [SettingName, string][]).flatMap(([name, value]) => {
    const { key, line, value: old } = settings.get(name) ?? {};
    if (key && old?.toLowerCase() === value) return [];
    settings.set(name, { name, value, origin: 'framework-default' });
    return key ? [{ code: 'forced', key, line, detail: value }] : [];
  });
}

/** Streams and Connect each have a switch that overrules the producer's own settings. Changes `settings`. */
export function enforceExactlyOnce(settings: Settings, version: string): Enforced {
  const transactional = { 'enable.idempotence': 'true', 'transactional.id': 'generated' };
  const connect = settings.get('exactly.once.support')?.value ?? '';
  if (/^(enabled|required)$/i.test(connect)) return { refusals: [], ignored: force(settings, transactional) };
  const streams = settings.get('processing.guarantee');
  if (!streams || streams.value === null) return { refusals: [], ignored: [] };
  const [since, until] = STREAMS_VALUES.get(streams.value) ?? [];
  if (!since || !until || !isAtLeast(version, since)) return { refusals: [badValue(streams)], ignored: [] };
  if (isAtLeast(version, until))
    return { refusals: [{ ...badValue(streams), code: 'removedValue' }], ignored: [] };
  const ignored = force(settings, { 'enable.auto.commit': 'false' });
  if (streams.value === 'at_least_once') {
    const id = settings.get('transactional.id');
    const refusal = { code: 'transactionNeedsExactlyOnce', key: streams.name, line: id?.line } as const;
    return { refusals: id?.value ? [refusal] : [], ignored };
  }
  for (const [name, value] of [
    ['delivery.timeout.ms', INT32_MAX],
    ['transaction.timeout.ms', 10_000],
  ] as const) {
    if (!settings.has(name)) settings.set(name, { name, value: String(value), origin: 'framework-default' });
  }
  return {
    refusals: [],
    ignored: [...ignored, ...force(settings, { ...transactional, 'isolation.level': 'read_committed' })],
  };
}
