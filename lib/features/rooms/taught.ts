import type { RunView } from '@/lib/core/view/run-view';
import { type Course, lessonOf } from '@/lib/features/lessons/agenda';
import { outcomeOf, type StepOutcome } from '@/lib/features/lessons/outcome';
import { questionKey } from '@/lib/features/lessons/position';
import { LESSONS } from '@/lib/features/lessons/shipped';
import type { Lesson, Step } from '@/lib/features/lessons/types';
import type { RoomTotals, RoomView, SeatView, Totals } from './views';

export interface Material {
  course: Course;
  view: RoomView & Partial<SeatView>;
  /** By question. */
  runs: Map<string, RunView>;
  /** Only the trainer gets them. */
  totals?: RoomTotals;
  /** Where the replay links lead. */
  origin: string;
}

export interface TaughtStep {
  step: Step;
  /** A step that was only voted on has none. */
  ran?: { run: RunView; outcome: StepOutcome };
  vote: string | undefined;
  totals: Totals | undefined;
}

export interface TaughtLesson {
  lesson: Lesson;
  steps: TaughtStep[];
}

/** The steps that the room has run or, for the trainer, voted on. Lessons that have left the agenda come last. */
export function taught({ course, view, runs, totals }: Material): TaughtLesson[] {
  const planned = course.agenda.flatMap((item) => (item.kind === 'lesson' ? item.id : []));
  const ids = new Set([...planned, ...Object.keys({ ...LESSONS, ...course.lessons })]);
  return [...ids].flatMap((id) => {
    const item = { kind: 'lesson', id, minutes: 0 } as const;
    const lesson = lessonOf(course, item);
    const steps = (lesson?.steps ?? []).flatMap((step, index) => {
      const key = questionKey(item, index);
      const run = runs.get(key);
      const ran = run && { run, outcome: outcomeOf(step, run) };
      return ran || totals?.votes[key]
        ? { step, ran, vote: view.votes?.[key], totals: totals?.votes[key] }
        : [];
    });
    return lesson && steps.length > 0 ? [{ lesson, steps }] : [];
  });
}
