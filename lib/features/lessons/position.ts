import * as z from 'zod';
import { type AgendaItem, type Course, isPoll, lessonOf, type PollItem } from './agenda';
import { beliefsOf, POLL_OPTIONS } from './poll';
import { DONT_KNOW } from './types';

export const PHASES = ['predict', 'run', 'explain', 'change'] as const;

export type Phase = (typeof PHASES)[number];

/** Where a course stands. An item that is no lesson has one step and one phase. */
export const positionSchema = z.object({ item: z.int().min(0), step: z.int().min(0), phase: z.enum(PHASES) });

export type Position = z.output<typeof positionSchema>;

export function startOf(item: number): Position {
  return { item, step: 0, phase: 'predict' };
}

export function showsRun({ phase }: Position): boolean {
  return phase === 'run' || phase === 'explain';
}

function positionsOf(course: Course): Position[] {
  return course.agenda.flatMap(
    (entry, item) =>
      lessonOf(course, entry)?.steps.flatMap((_, step) => PHASES.map((phase) => ({ item, step, phase }))) ?? [
        startOf(item),
      ],
  );
}

/** The position so many further on or back. There is none beyond either end, or from a place not in the course. */
export function moved(course: Course, from: Position, by: number): Position | undefined {
  const all = positionsOf(course);
  const index = all.findIndex(
    ({ item, step, phase }) => item === from.item && step === from.step && phase === from.phase,
  );
  return index < 0 ? undefined : all[index + by];
}

/** What an item's votes and runs are filed under, wherever it stands in the agenda. */
export function itemKey(item: AgendaItem): string {
  return 'id' in item && item.id ? `${item.kind}:${item.id}` : item.kind;
}

export function questionKey(item: AgendaItem, index: number): string {
  return `${itemKey(item)}/${index}`;
}

export function pollKey({ kind, id }: Omit<PollItem, 'minutes'>, index: number): string {
  return questionKey({ kind, id, minutes: 0 }, index);
}

export interface Question {
  key: string;
  options: string[];
}

/** What is put to the vote there: a step's question, or all of a poll's. */
export function questionsAt(course: Course, position: Position): Question[] {
  const item = course.agenda[position.item];
  if (isPoll(item)) {
    return beliefsOf(item.id).map((_, index) => ({
      key: questionKey(item, index),
      options: [...POLL_OPTIONS, DONT_KNOW],
    }));
  }
  const step = lessonOf(course, item)?.steps[position.step];
  if (!item || !step) return [];
  return [
    { key: questionKey(item, position.step), options: [...step.options.map(({ is }) => is), DONT_KNOW] },
  ];
}
