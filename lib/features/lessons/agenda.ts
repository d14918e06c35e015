import * as z from 'zod';
import { isAboutGroup } from '@/lib/core/scenario/consumer-rules';
import { CHALLENGE_IDS } from './challenges';
import { librarySchema } from './parse';
import { POLL_IDS } from './poll';
import { LESSONS } from './shipped';
import type { Lesson, Library } from './types';

export const PLAIN_ITEMS = ['join', 'break', 'config', 'handout'] as const;
export const POLL_ITEMS = ['opening', 'closing'] as const;
export const MOST_MINUTES = 480;
export const MOST_ITEMS = 60;

const minutes = z.int().min(0).max(MOST_MINUTES);

const itemSchema = z.discriminatedUnion('kind', [
  z.object({ kind: z.enum(PLAIN_ITEMS), minutes }),
  z.object({ kind: z.enum(POLL_ITEMS), id: z.literal(POLL_IDS).optional(), minutes }),
  z.object({ kind: z.literal('lesson'), id: z.string(), minutes }),
  z.object({ kind: z.literal('challenge'), id: z.enum(CHALLENGE_IDS), minutes }),
]);

export type AgendaItem = z.output<typeof itemSchema>;

export type PollItem = Extract<AgendaItem, { kind: (typeof POLL_ITEMS)[number] }>;

export function isPoll(item: AgendaItem | undefined): item is PollItem {
  return item?.kind === 'opening' || item?.kind === 'closing';
}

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

const ON_CONSUMERS: AgendaItem[] = [
  { kind: 'join', minutes: 5 },
  { kind: 'opening', id: 'consumers', minutes: 3 },
  { kind: 'lesson', id: 'consumer-commit', minutes: 8 },
  { kind: 'lesson', id: 'database', minutes: 5 },
  { kind: 'lesson', id: 'latest', minutes: 11 },
  { kind: 'lesson', id: 'worker-pool', minutes: 10 },
  { kind: 'break', minutes: 5 },
  { kind: 'lesson', id: 'poison', minutes: 7 },
  { kind: 'lesson', id: 'slow-handler', minutes: 8 },
  { kind: 'lesson', id: 'deployment', minutes: 12 },
  { kind: 'challenge', id: 'book-once', minutes: 10 },
  { kind: 'closing', id: 'consumers', minutes: 4 },
  { kind: 'handout', minutes: 2 },
];

/** The agendas that a trainer can start from, of 90 minutes each. */
export const AGENDAS = { guarantees: NINETY_MINUTES, consumers: ON_CONSUMERS };

export type AgendaName = keyof typeof AGENDAS;

export const AGENDA_NAMES = Object.keys(AGENDAS) as AgendaName[];

/** What a course is mostly about, however it was edited. */
export function themeOf(course: Course): AgendaName {
  const lessons = course.agenda.flatMap((item) => lessonOf(course, item) ?? []);
  const onGroups = lessons.filter(({ steps }) => steps.some(({ scenario }) => isAboutGroup(scenario)));
  return onGroups.length > lessons.length / 2 ? 'consumers' : 'guarantees';
}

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
