import type { RunView } from '@/lib/core/view/run-view';
import { type Course, lessonOf } from '@/lib/features/lessons/agenda';
import { outcomeOf, type StepOutcome } from '@/lib/features/lessons/outcome';
import { questionKey } from '@/lib/features/lessons/position';
import type { Lesson, Step } from '@/lib/features/lessons/types';
import type { RoomView, SeatView } from './views';

export interface Material {
  course: Course;
  view: RoomView & Partial<SeatView>;
  /** By question. */
  runs: Map<string, RunView>;
}

export interface TaughtStep {
  step: Step;
  run: RunView;
  outcome: StepOutcome;
  vote: string | undefined;
}

export interface TaughtLesson {
  lesson: Lesson;
  steps: TaughtStep[];
}

/** The lessons that the room has run, with the steps that it ran. */
export function taught({ course, view, runs }: Material): TaughtLesson[] {
  return course.agenda.flatMap((item) => {
    const lesson = lessonOf(course, item);
    const steps = (lesson?.steps ?? []).flatMap((step, index) => {
      const key = questionKey(item, index);
      const run = runs.get(key);
      return run ? [{ step, run, outcome: outcomeOf(step, run), vote: view.votes?.[key] }] : [];
    });
    return lesson && steps.length > 0 ? [{ lesson, steps }] : [];
  });
}
