import type { Locale } from '@/lib/i18n';
import type { Scenario } from '@/lib/scenario/types';
import type { MeasureName } from './measures';

export type Text = Record<Locale, string>;

export interface Option {
  /** The reading that makes this the right answer. */
  is: string;
  text: Text;
}

export interface Step {
  lead: Text;
  question: Text;
  scenario: Scenario;
  /** The message that the question is about, and that the pictures follow. */
  message: number;
  measure: MeasureName;
  options: Option[];
  /** The readings that the explanation takes for granted. */
  claims: Partial<Record<MeasureName, string>>;
  explanation: Text;
  /** What stands beside the explanation. */
  picture: 'log' | 'memory' | 'flow';
  notes?: Text;
}

/** A lesson with its defaults filled in. It is itself valid input for `parseLesson`. */
export interface Lesson {
  version: 1;
  title: Text;
  summary?: Text;
  takeaway?: Text;
  subject: 'transfers' | 'stock';
  /** The names of the settings that stand beside each question. With none, the telling ones are picked. */
  settings: string[];
  steps: Step[];
}

/** Lessons by their ids. */
export type Library = Record<string, Lesson>;

/** The option that every question has, and that is never right. */
export const DONT_KNOW = '?';
