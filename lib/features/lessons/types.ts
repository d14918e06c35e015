import type { z } from 'zod';
import type { Scenario } from '@/lib/core/scenario/types';
import type { Locale } from '@/lib/i18n';
import type { MeasureName } from './measures';
import type { lessonSchema, stepSchema } from './schema';

export type Text = Record<Locale, string>;

export type WrittenStep = z.output<typeof stepSchema>;

export interface Step extends Omit<WrittenStep, 'scenario' | 'change' | 'claims'> {
  scenario: Scenario;
  claims: Partial<Record<MeasureName, string>>;
}

export type Option = Step['options'][number];

/** A lesson with its defaults filled in. It is itself valid input for `parseLesson`. */
export type Lesson = Omit<z.output<typeof lessonSchema>, 'steps'> & { steps: Step[] };

/** Lessons by their ids. */
export type Library = Record<string, Lesson>;

/** The option that every question has, and that is never right. */
export const DONT_KNOW = '?';
