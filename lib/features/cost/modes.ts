import type { Acks, ProducerSettings } from '@/lib/core/scenario/types';

export interface Mode {
  acks: Acks;
  idempotent: boolean;
  /** The messages in one transaction. */
  transactionSize?: number;
}

const transaction = (transactionSize: number): Mode => ({ acks: 'all', idempotent: true, transactionSize });

const TABLE = {
  'acks-0': { acks: 0, idempotent: false },
  'acks-1': { acks: 1, idempotent: false },
  'acks-all': { acks: 'all', idempotent: false },
  idempotent: { acks: 'all', idempotent: true },
  'transaction-1': transaction(1),
  'transaction-10': transaction(10),
  'transaction-100': transaction(100),
  'transaction-1000': transaction(1000),
} satisfies Record<string, Mode>;

export type ModeName = keyof typeof TABLE;

export const MODES: Record<ModeName, Mode> = TABLE;

export const MODE_NAMES = Object.keys(MODES) as ModeName[];

/** Every ratio is to this one. */
export const BASELINE: ModeName = 'acks-all';

/** The way of sending that these settings amount to. Transactions have a price for each size, so they get all. */
export function modesOf(producer: ProducerSettings): ModeName[] {
  if (producer['transactional.id'] !== null) return MODE_NAMES.filter((name) => MODES[name].transactionSize);
  return [producer['enable.idempotence'] ? 'idempotent' : `acks-${producer.acks}`];
}
