import { producerProblems } from '@/lib/core/scenario/client-rules';
import { consumerProblems } from '@/lib/core/scenario/consumer-rules';
import { DEFAULT_CONSUMER, DEFAULT_SCENARIO } from '@/lib/core/scenario/defaults';
import { changedLines, type Overlay, overlay } from '@/lib/core/scenario/overlay';
import { PRESETS } from '@/lib/core/scenario/presets';
import type { Scenario } from '@/lib/core/scenario/types';

export const MOST_ROWS = 24;

/** Which half of a message's way a matrix asks about. */
export const SIDES = ['producer', 'consumer'] as const;

export type Side = (typeof SIDES)[number];

/** It finds a backlog, so that one poll holds several records, and each booking takes a moment. */
function consuming(consumer: Overlay['consumer']): Overlay {
  return { producer: PRESETS.idempotent, consumer: { start: 'after-producer', bookingMs: 100, ...consumer } };
}

const PRESET_ROWS = {
  // Nothing is ever repeated: not by the client, not after a crash, not by the consumer.
  'at-most-once': {
    producer: PRESETS['at-most-once'],
    application: { source: 'memory' },
    consumer: { commit: 'before' },
  },
  'leader-ack': { producer: { acks: 1 } },
  'at-least-once': { producer: PRESETS['at-least-once'] },
  idempotent: { producer: PRESETS.idempotent },
  transactional: { producer: PRESETS.transactional },
  'unique-id': { producer: PRESETS.idempotent, consumer: { deduplicate: true } },
  'commit-before': consuming({ commit: 'before' }),
  'commit-after': consuming({ commit: 'after' }),
  'commit-batch': consuming({ commit: 'batch' }),
  'auto-commit': consuming({ commit: 'auto' }),
  'worker-pool': consuming({ commit: 'auto', workers: 2 }),
  'commit-transaction': consuming({ commit: 'transaction', output: true }),
  'skip-failures': consuming({ onError: 'skip' }),
  'dead-letter': consuming({ onError: 'dead-letter' }),
  'commit-unique-id': consuming({ deduplicate: true }),
} satisfies Record<string, Overlay>;

export type RowPreset = keyof typeof PRESET_ROWS;

export const ROW_PRESETS = Object.keys(PRESET_ROWS) as RowPreset[];

/** A configuration. One that is no preset goes by its scenario's title. */
export interface Row {
  preset?: RowPreset;
  /** The client of a checked configuration, for which its scenario's own stands in. */
  standsFor?: string;
  scenario: Scenario;
}

export function presetRow(preset: RowPreset): Row {
  return { preset, scenario: overlay(DEFAULT_SCENARIO, PRESET_ROWS[preset]) };
}

export function ownRow(scenario: Scenario, title: string = scenario.title): Row {
  return { scenario: { ...scenario, title, changes: [], faults: [], expect: {} } };
}

/** What sets these settings apart from a scenario's defaults. */
export function settingLines(scenario: Scenario): string[] {
  const { latencyMs } = scenario.network;
  const lines = [
    ...(scenario.client === DEFAULT_SCENARIO.client ? [] : [`client=${scenario.client}`]),
    ...changedLines(DEFAULT_SCENARIO, scenario),
    ...(latencyMs > 0 ? [`latencyMs=${latencyMs}`] : []),
  ];
  return lines.length > 0 ? lines : [`acks=${scenario.producer.acks}`];
}

/** Its old name may no longer be true, so it goes by its settings. */
export function changedRow({ standsFor }: Row, scenario: Scenario): Row {
  return { ...ownRow(scenario, settingLines(scenario).join(', ')), standsFor };
}

/** The one setting that says most about them. */
export function keySetting({ producer, consumer }: Scenario, side: Side): string {
  if (consumer?.deduplicate) return 'consumer.deduplicate';
  if (side === 'consumer') {
    const { commit, workers, onError } = consumer ?? DEFAULT_CONSUMER;
    if (onError !== DEFAULT_CONSUMER.onError) return `onError=${onError}`;
    return workers > 1 ? `workers=${workers}` : `commit=${commit}`;
  }
  if (producer['transactional.id'] !== null) return 'transactional.id';
  return producer['enable.idempotence'] ? 'enable.idempotence' : `acks=${producer.acks}`;
}

function values(section: keyof Overlay, key: string, ...choices: unknown[]): [string, Overlay][] {
  return choices.map((value) => [`${key}=${value}`, { [section]: { [key]: value } }]);
}

const SWEEPS = {
  acks: values('producer', 'acks', 0, 1, 'all'),
  retries: values('producer', 'retries', 0, 5),
  'enable.idempotence': values('producer', 'enable.idempotence', false, true),
  'min.insync.replicas': values('topic', 'min.insync.replicas', 1, 2),
  awaitEachSend: values('application', 'awaitEachSend', true, false),
  onError: values('application', 'onError', 'skip', 'resend', 'restart'),
  source: values('application', 'source', 'outbox', 'memory'),
  commit: values('consumer', 'commit', 'before', 'after'),
  deduplicate: values('consumer', 'deduplicate', false, true),
  'consumer.commit': [
    ...values('consumer', 'commit', 'before', 'after', 'batch', 'auto'),
    ['commit=transaction', { consumer: { commit: 'transaction', output: true } }] as [string, Overlay],
  ],
  members: values('consumer', 'members', 1, 3),
  workers: values('consumer', 'workers', 1, 4),
  'consumer.onError': values('consumer', 'onError', 'retry', 'skip', 'dead-letter'),
  'auto.offset.reset': values('consumer', 'auto.offset.reset', 'earliest', 'latest'),
};

export type SweepKey = keyof typeof SWEEPS;

/** Whether the client would not start with these settings. */
export function isRefused(scenario: Scenario): boolean {
  return producerProblems(scenario).length + consumerProblems(scenario).length > 0;
}

/** Every combination of these settings' values over `base`, but for those that a client refuses. */
export function sweep(base: Row, keys: SweepKey[]): Row[] {
  const combinations = keys.reduce(
    (rows, key) =>
      rows.flatMap(({ lines, scenario }) =>
        SWEEPS[key].map(([line, value]) => ({ lines: [...lines, line], scenario: overlay(scenario, value) })),
      ),
    [{ lines: [] as string[], scenario: base.scenario }],
  );
  return combinations
    .filter(({ scenario }) => !isRefused(scenario))
    .map(({ lines, scenario }) => ({ ...ownRow(scenario, lines.join(', ')), standsFor: base.standsFor }));
}
