import * as z from 'zod';
import type { Scenario } from '@/lib/core/scenario/types';
import type { ChallengeId } from '@/lib/features/lessons/challenges';
import { librarySchema } from '@/lib/features/lessons/parse';
import { positionSchema } from '@/lib/features/lessons/position';
import type { Library } from '@/lib/features/lessons/types';
import { storedScenario } from './scenarios';
import { createStored, type Stored, stored } from './storage';

const lessonProgress = z.object({
  position: positionSchema,
  /** By step number. */
  predictions: z.record(z.string(), z.string()),
  /** How many steps have been run, which locks their predictions. */
  done: z.int(),
});

export type LessonProgress = z.output<typeof lessonProgress>;

const progressSchema = z.object({
  lessons: z.record(z.string(), lessonProgress),
  solved: z.array(z.string()),
});

type Progress = z.output<typeof progressSchema>;

const storedProgress = stored('local', 'acklab.lessons', progressSchema);
const storedLessons = stored('local', 'acklab.own-lessons', z.object({ lessons: librarySchema }));

export const useProgress = createStored<Progress>(storedProgress, { lessons: {}, solved: [] });
const useLibrary = createStored<{ lessons: Library }>(storedLessons, { lessons: {} });

/** It builds on what is stored, so that two tabs do not undo each other. */
export function changeProgress(change: (before: Progress) => Partial<Progress>): void {
  const before = storedProgress.read() ?? useProgress.getState();
  useProgress.setState({ ...before, ...change(before) });
}

/** The settings with which this tab is trying a challenge. */
export function storedAttempt(id: ChallengeId): Stored<{ scenario: Scenario }> {
  return stored('session', `acklab.challenge.${id}`, z.object({ scenario: storedScenario }));
}

export function useOwnLessons(): Library {
  return useLibrary().lessons;
}

/** False if the browser did not store the change. */
export function changeOwnLessons(change: (before: Library) => Library): boolean {
  const lessons = change({ ...useLibrary.getState().lessons, ...storedLessons.read()?.lessons });
  useLibrary.setState({ lessons });
  return Object.keys(storedLessons.read()?.lessons ?? {}).length === Object.keys(lessons).length;
}

/** Gives the way to put it back, at its old place. */
export function removeOwnLesson(id: string): () => void {
  const before = useLibrary.getState().lessons;
  changeOwnLessons(({ [id]: _removed, ...rest }) => rest);
  return () =>
    changeOwnLessons((now) => {
      const kept = Object.entries(before).filter(([other]) => other === id || other in now);
      return { ...Object.fromEntries(kept), ...now };
    });
}
