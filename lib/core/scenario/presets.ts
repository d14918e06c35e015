import type { ProducerSettings } from './types';

type Guarantee = Pick<ProducerSettings, 'acks' | 'retries' | 'enable.idempotence' | 'transactional.id'>;

export const PRESETS = {
  'at-most-once': { acks: 0, retries: 0, 'enable.idempotence': false, 'transactional.id': null },
  'at-least-once': { acks: 'all', retries: 5, 'enable.idempotence': false, 'transactional.id': null },
  idempotent: { acks: 'all', retries: 5, 'enable.idempotence': true, 'transactional.id': null },
  transactional: { acks: 'all', retries: 5, 'enable.idempotence': true, 'transactional.id': 'transfers' },
} as const satisfies Record<string, Guarantee>;

export type PresetName = keyof typeof PRESETS;

export const PRESET_NAMES = Object.keys(PRESETS) as PresetName[];

/** The preset that these settings amount to, whatever their exact number of retries; null for a mixture. */
export function presetOf(producer: Guarantee): PresetName | null {
  if (producer['transactional.id'] !== null) return 'transactional';
  if (producer['enable.idempotence']) return 'idempotent';
  if (producer.acks === 'all' && producer.retries > 0) return 'at-least-once';
  if (producer.acks === 0 && producer.retries === 0) return 'at-most-once';
  return null;
}
