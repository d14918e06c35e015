import { PRESET_NAMES, PRESETS } from '@/lib/core/scenario/presets';
import type { ConsumerSettings } from '@/lib/core/scenario/types';
import type { Translator } from '@/lib/i18n';

/** What Compare asks: which guarantee the producer should have, or when the consumer should commit. */
export const QUESTIONS = ['guarantees', 'commit'] as const;

export type Question = (typeof QUESTIONS)[number];

export const TABLE_ROWS = ['mechanism', 'covers', 'gaps'] as const;

export const COMMIT_MODES: ConsumerSettings['commit'][] = ['before', 'after', 'batch', 'auto', 'transaction'];

export interface AnswerTable {
  title: string;
  note: string;
  /** What its answers are called. */
  heading: string;
  /** `texts` are in the order of `TABLE_ROWS`. */
  answers: { name: string; settings: string; texts: string[] }[];
}

/** What each answer to the question covers, for Compare and the hand-out. */
export function answerTable(t: Translator, question: Question): AnswerTable {
  if (question === 'commit')
    return {
      title: t('compare.commit.title'),
      note: t('compare.commit.note'),
      heading: t('compare.commit.heading'),
      answers: COMMIT_MODES.map((mode) => ({
        name: t(`compare.commit.mode.${mode}.name`),
        settings: `commit=${mode}`,
        texts: TABLE_ROWS.map((row) => t(`compare.commit.mode.${mode}.${row}`)),
      })),
    };
  return {
    title: t('compare.table.title'),
    note: t('compare.table.note'),
    heading: t('settings.guarantee'),
    answers: PRESET_NAMES.map((preset) => ({
      name: t(`common.preset.${preset}.name`),
      settings: Object.entries(PRESETS[preset])
        .flatMap(([key, value]) => (value === null ? [] : `${key}=${value}`))
        .join(' '),
      texts: TABLE_ROWS.map((row) => t(`compare.guarantee.${preset}.${row}`)),
    })),
  };
}
