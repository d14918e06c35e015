import { z } from 'zod';
import { recall, remember } from '@/components/shell/storage';
import { lazily, Store, useStore } from '@/components/shell/store';
import { librarySchema } from '@/lib/lessons/parse';
import { positionSchema } from '@/lib/lessons/position';
import type { Library } from '@/lib/lessons/types';

const PROGRESS_KEY = 'acklab.lessons';
const OWN_KEY = 'acklab.own-lessons';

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

const keptProgress = (): Progress | undefined => recall('local', PROGRESS_KEY, progressSchema);
const keptLessons = (): Library | undefined =>
  recall('local', OWN_KEY, z.object({ lessons: librarySchema }))?.lessons;

const progress = lazily(() => new Store<Progress>(keptProgress() ?? { lessons: {}, solved: [] }));
const own = lazily(() => new Store({ lessons: keptLessons() ?? {} }));

export function useProgress(): Progress {
  return useStore(progress());
}

/** It builds on what is stored, so that two tabs do not undo each other. */
export function changeProgress(change: (before: Progress) => Partial<Progress>): void {
  const [kept, shown] = [keptProgress(), progress().get()];
  const before = kept ?? shown;
  const after = { ...before, ...change(before) };
  remember('local', PROGRESS_KEY, { version: 1, ...after });
  progress().update(after);
}

export function useOwnLessons(): Library {
  return useStore(own()).lessons;
}

/** False if the browser did not keep the change. */
export function changeOwnLessons(change: (before: Library) => Library): boolean {
  const lessons = change({ ...own().get().lessons, ...keptLessons() });
  remember('local', OWN_KEY, { version: 1, lessons });
  own().update({ lessons });
  return Object.keys(keptLessons() ?? {}).length === Object.keys(lessons).length;
}
