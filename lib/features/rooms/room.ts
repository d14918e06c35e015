import * as z from 'zod';
import { type Course, courseSchema } from '@/lib/features/lessons/agenda';
import { positionSchema, startOf } from '@/lib/features/lessons/position';
import { SHOWINGS } from '@/lib/features/lessons/showing';

function byKey<Value>(value: z.ZodType<Value>): z.ZodType<Record<string, Value>> {
  return z.record(z.string(), value);
}

/** Where `runs` holds the run of the seat that is on the projector. */
export const SPOTLIGHT = 'spotlight';

/** A room as it is stored. It is never changed in place. Seats are numbered from 1. */
export const roomSchema = z.object({
  code: z.string(),
  openedAt: z.number(),
  /** When the presenter first moved on, which starts the agenda's clock. */
  startedAt: z.number().nullable(),
  course: courseSchema,
  position: positionSchema,
  admitting: z.boolean(),
  /** The digest of each seat's token. */
  seats: z.array(z.string()),
  /** By question, then by seat. */
  votes: byKey(byKey(z.string())),
  /** A show of hands: by question, then by option. */
  hands: byKey(byKey(z.int())),
  /** The questions whose votes are locked and whose totals are shown. */
  revealed: z.array(z.string()),
  /** The room's run of each question. It is `packed` once it has been judged. */
  runs: byKey(z.object({ id: z.string(), packed: z.string().optional() })),
  /** By challenge: the seats that have won it. */
  solved: byKey(z.array(z.int())),
  /** By challenge, then by seat: its latest winning run, packed. */
  wins: byKey(byKey(z.string())).default({}),
  /** Of the run of the step that the room is at. */
  showing: z.enum(SHOWINGS).default('whole'),
  spotlight: z.int().nullable(),
  /** Counts up each time the presenter calls everyone back. */
  recalls: z.int(),
});

export type Room = z.output<typeof roomSchema>;

export const UNTAUGHT = {
  startedAt: null,
  position: startOf(0),
  votes: {},
  hands: {},
  revealed: [],
  runs: {},
  solved: {},
  wins: {},
  showing: 'whole',
  spotlight: null,
} satisfies Partial<Room>;

export function newRoom(code: string, course: Course, now: number): Room {
  return { ...UNTAUGHT, code, course, openedAt: now, admitting: true, seats: [], recalls: 0 };
}
