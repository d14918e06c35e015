import { choice, whole } from '@/components/settings/setting-fields';
import type { Control } from '@/components/ui/fields';
import type { Translator } from '@/lib/i18n';
import { ERROR_CODES } from '@/lib/kafka/errors';
import { LIMITS } from '@/lib/limits';
import { faultSchema } from '@/lib/scenario/fault-schema';
import type { Fault, FaultKind, FaultOf } from '@/lib/scenario/types';

export const FAULT_GROUPS = {
  network: ['lose-ack', 'lose-request', 'delay-ack', 'delay-request', 'reject', 'fail-after-write', 'outage'],
  application: ['crash-producer', 'zombie-producer', 'abort-transaction', 'crash-consumer'],
  broker: ['crash-leader', 'stall-replication', 'stop-followers'],
} satisfies Record<string, FaultKind[]>;

export const FAULT_GROUP_NAMES = Object.keys(FAULT_GROUPS) as (keyof typeof FAULT_GROUPS)[];

/** A first value for the options that a scenario file must spell out. */
const STARTING_OPTIONS: { [Kind in FaultKind]?: Partial<FaultOf<Kind>> } = {
  'delay-request': { ms: 2500 },
  'delay-ack': { ms: 2500 },
  reject: { error: 'NOT_LEADER_OR_FOLLOWER' },
  'fail-after-write': { error: 'NOT_ENOUGH_REPLICAS_AFTER_APPEND' },
  outage: { ms: 1500 },
  'stall-replication': { ms: 1500 },
};

export function newFault<Kind extends FaultKind>(kind: Kind, options: Partial<FaultOf<Kind>> = {}): Fault {
  return faultSchema.parse({ kind, ...STARTING_OPTIONS[kind], ...options });
}

export type FaultOption = 'request' | 'attempt' | 'holdMs' | 'ms' | 'error' | 'when' | 'followers';

export function optionControl(t: Translator, kind: FaultKind, option: FaultOption): Control {
  const duration = whole(0, LIMITS.durationMs);
  switch (option) {
    case 'request':
      return choice('produce', 'end-txn');
    case 'attempt':
      return whole(1, LIMITS.attemptsPerMessage);
    case 'holdMs':
      return duration;
    case 'ms':
      return kind === 'stop-followers' ? { ...duration, empty: t('faults.form.untilHealing') } : duration;
    case 'error':
      return choice(
        ...Object.keys(ERROR_CODES)
          .filter((name) => name !== 'NONE')
          .sort(),
      );
    case 'when':
      return kind === 'crash-leader'
        ? choice('before-replication', 'before-ack')
        : choice('before-send', 'before-ack', 'after-success');
    case 'followers':
      return choice(1, 2);
  }
}

const UNREMARKABLE: Record<string, unknown> = { request: 'produce', attempt: 1, holdMs: 0 };

/** What the fault's label leaves unsaid, as a scenario file would say it. */
export function faultDetails({ kind, message, probability, ...options }: Fault): string {
  const plain: Record<string, unknown> = { ...UNREMARKABLE, times: message === undefined ? undefined : 1 };
  return Object.entries(options)
    .filter(([key, value]) => value !== undefined && value !== plain[key])
    .map(([key, value]) => (typeof value === 'string' ? value : `${key}=${value}`))
    .join(', ');
}

export function faultLabel(t: Translator, { kind, message, probability = 0 }: Fault): string {
  const target =
    message === undefined
      ? t('faults.byChance', { probability })
      : t('faults.atMessage', { message: String(message) });
  return t(`faults.label.${kind}`, { target });
}
