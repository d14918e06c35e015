import type { Column } from './columns';
import { presetRow, type Row, type RowPreset, type Side, type SweepKey } from './rows';

/** Which configurations and faults a matrix has. */
export interface Layout {
  rows: Row[];
  columns: Column[];
}

/** What a matrix offers. It begins with those that are marked true. */
interface Offer {
  presets: Partial<Record<RowPreset, boolean>>;
  columns: Partial<Record<Column, boolean>>;
  sweeps: SweepKey[];
}

const OFFERS: Record<Side, Offer> = {
  producer: {
    presets: {
      'at-most-once': true,
      'leader-ack': true,
      'at-least-once': true,
      idempotent: true,
      transactional: true,
      'unique-id': true,
    },
    columns: {
      'request-lost': true,
      'ack-lost': true,
      'ack-late': false,
      'six-acks-lost': false,
      'commit-ack-lost': false,
      'leader-crash': true,
      'leader-crash-replicated': false,
      'brokers-down': true,
      'crash-before-send': true,
      'crash-after-write': true,
      'crash-after-commit': true,
      zombie: false,
      'consumer-crash': true,
    },
    sweeps: [
      'acks',
      'retries',
      'enable.idempotence',
      'min.insync.replicas',
      'awaitEachSend',
      'onError',
      'source',
      'commit',
      'deduplicate',
    ],
  },
  consumer: {
    presets: {
      'commit-before': true,
      'commit-after': true,
      'commit-batch': false,
      'auto-commit': true,
      'worker-pool': true,
      'commit-transaction': true,
      'skip-failures': true,
      'dead-letter': true,
      'commit-unique-id': true,
    },
    columns: {
      'consumer-crash': true,
      'consumer-crash-committed': true,
      'consumer-freezes': true,
      'booking-slow': false,
      'booking-fails': true,
      'member-joins': false,
      'member-joins-slow': true,
      'member-restarts': false,
      'offset-commit-lost': false,
      'offset-commit-refused': true,
    },
    sweeps: ['consumer.commit', 'deduplicate', 'members', 'workers', 'consumer.onError', 'auto.offset.reset'],
  },
};

export function offerOf(side: Side): { presets: RowPreset[]; columns: Column[]; sweeps: SweepKey[] } {
  const { presets, columns, sweeps } = OFFERS[side];
  return { presets: Object.keys(presets) as RowPreset[], columns: Object.keys(columns) as Column[], sweeps };
}

export function firstLayoutOf(side: Side): Layout {
  const { presets, columns } = offerOf(side);
  return {
    rows: presets.filter((preset) => OFFERS[side].presets[preset]).map(presetRow),
    columns: columns.filter((column) => OFFERS[side].columns[column]),
  };
}
