import type { Anomaly } from '@/lib/core/view/anomalies';
import type { Diagnosis } from '@/lib/explain/diagnosis/diagnose';
import { isServiceCause, type ServiceCause } from '@/lib/explain/diagnosis/service/causes';
import type { Messages } from '@/lib/i18n';

/** A change in the user's code or client. acklab cannot make it, so it is advice and never a rerun. */
export type Remedy = keyof Messages['service']['advice'];

const REMEDIES: Record<ServiceCause, Remedy | ((anomaly: Anomaly) => Remedy)> = {
  skipped: 'commitAfter',
  'offset-store': 'storeAfter',
  'started-at-latest': 'earliest',
  'passed-over': 'failLoudly',
  'output-unflushed': 'flushFirst',
  'ack-not-awaited': 'awaitAck',
  'never-arrived': 'acksAll',
  failover: 'acksAll',
  'read-again': (anomaly) => (anomaly === 'ledger.duplicated' ? 'uniqueId' : 'transaction'),
  zombie: 'fence',
  'client-retry': 'idempotence',
  'resend-after-error': 'readersCheck',
  'successor-repeats': 'readersCheck',
  'handled-twice': 'repeatOnce',
  'read-uncommitted': 'readCommitted',
};

export function remedyFor({ cause, anomaly }: Diagnosis): Remedy | undefined {
  const remedy = isServiceCause(cause) ? REMEDIES[cause] : undefined;
  return typeof remedy === 'function' ? remedy(anomaly) : remedy;
}
