import { z } from 'zod';
import { CHALLENGE_IDS } from './challenges';
import { librarySchema } from './parse';
import { LESSONS } from './shipped';
import type { Lesson, Library } from './types';

export const PLAIN_ITEMS = ['join', 'opening', 'break', 'config', 'closing', 'handout'] as const;
export const MOST_MINUTES = 480;
export const MOST_ITEMS = 60;

const minutes = z.int().min(0).max(MOST_MINUTES);

const itemSchema = z.discriminatedUnion('kind', [
  z.object({ kind: z.enum(PLAIN_ITEMS), minutes }),
  z.object({ kind: z.literal('lesson'), id: z.string(), minutes }),
  z.object({ kind: z.literal('challenge'), id: z.enum(CHALLENGE_IDS), minutes }),
]);

export type AgendaItem = z.output<typeof itemSchema>;

export const agendaSchema = z.array(itemSchema).min(1).max(MOST_ITEMS);

/** What a room is taught: an agenda, and the trainer's own lessons that it names. */
export const courseSchema = z
  .object({ agenda: agendaSchema, lessons: librarySchema })
  .refine(({ agenda, lessons }) =>
    agenda.every(
      (item) => item.kind !== 'lesson' || [LESSONS, lessons].some((all) => Object.hasOwn(all, item.id)),
    ),
  );

export type Course = z.output<typeof courseSchema>;

export const NINETY_MINUTES: AgendaItem[] = [
  { kind: 'join', minutes: 5 },
  { kind: 'opening', minutes: 3 },
  { kind: 'lesson', id: 'first-run', minutes: 2 },
  { kind: 'lesson', id: 'lost-ack', minutes: 12 },
  { kind: 'lesson', id: 'acks-and-isr', minutes: 13 },
  { kind: 'challenge', id: 'break-idempotence', minutes: 12 },
  { kind: 'break', minutes: 5 },
  { kind: 'lesson', id: 'consumer-commit', minutes: 10 },
  { kind: 'lesson', id: 'transactions', minutes: 7 },
  { kind: 'lesson', id: 'database', minutes: 5 },
  { kind: 'config', minutes: 10 },
  { kind: 'closing', minutes: 4 },
  { kind: 'handout', minutes: 2 },
];

/** It takes from `own` the lessons that the agenda names, and leaves out an item whose lesson is gone. */
export function courseOf(items: AgendaItem[], own: Library): Course {
  const agenda = items.filter((item) => item.kind !== 'lesson' || item.id in LESSONS || item.id in own);
  const isNamed = (id: string): boolean => agenda.some((item) => item.kind === 'lesson' && item.id === id);
  return {
    agenda: agenda.length > 0 ? agenda : NINETY_MINUTES,
    lessons: Object.fromEntries(Object.entries(own).filter(([id]) => isNamed(id))),
  };
}

export function lessonOf({ lessons }: Course, item: AgendaItem | undefined): Lesson | undefined {
  return item?.kind === 'lesson' ? (LESSONS[item.id] ?? lessons[item.id]) : undefined;
}

/** The minute at which that item begins; for the index past the last, the length of the whole. */
export function startMinute(agenda: AgendaItem[], index: number): number {
  return agenda.slice(0, index).reduce((sum, item) => sum + item.minutes, 0);
}
