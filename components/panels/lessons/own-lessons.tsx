import { Download, Upload } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useTranslations } from 'use-intl';
import { changeOwnLessons, useOwnLessons } from '@/components/state/lessons';
import { Button } from '@/components/ui/button';
import { download } from '@/components/ui/download';
import { Problem } from '@/components/ui/fields';
import { FileButton } from '@/components/ui/file-button';
import { editionOf, lessonFile, ownLessonId, readLesson } from '@/lib/features/lessons/file';
import { WRITTEN_LESSONS } from '@/lib/features/lessons/shipped';
import type { Lesson } from '@/lib/features/lessons/types';
import { LIMITS } from '@/lib/limits';
import { useMayReadNotes } from './use-notes';
import { useWords } from './use-words';

const MOST_PROBLEMS = 20;

export function saveLesson(name: string, written: object | undefined): void {
  download(`${name}.lesson.yaml`, lessonFile({ version: 1, ...written }));
}

function sample(withNotes: boolean): object | undefined {
  const lesson = WRITTEN_LESSONS['lost-ack'];
  return withNotes ? lesson : { ...lesson, steps: lesson?.steps.map(({ notes: _notes, ...step }) => step) };
}

/** `onward` says what can be done with a lesson that has been loaded. */
export function LessonFiles({ onward = '' }: { onward?: string }): ReactNode {
  const t = useTranslations();
  const words = useWords();
  const library = useOwnLessons();
  const mayReadNotes = useMayReadNotes();
  const [{ loaded, problem }, setOutcome] = useState<{ loaded?: Lesson; problem?: string }>({});
  const load = async (file: File): Promise<void> => {
    // One byte past the limit is enough for the refusal.
    const read = readLesson(new Uint8Array(await file.slice(0, LIMITS.scenarioBytes + 1).arrayBuffer()), t);
    if ('problems' in read) {
      const lines = [t('lessons.own.refused', { file: file.name }), ...read.problems.slice(0, MOST_PROBLEMS)];
      const count = read.problems.length - MOST_PROBLEMS;
      if (count > 0) lines.push(t('lessons.own.moreProblems', { count }));
      return setOutcome({ problem: lines.join('\n') });
    }
    const { lesson } = read;
    const id = ownLessonId(lesson);
    // The one loaded last stands last, also if it was there before.
    const isStored = changeOwnLessons(({ [id]: _same, ...others }) => ({ ...others, [id]: lesson }));
    setOutcome(isStored ? { loaded: lesson } : { problem: t('lessons.own.notKept') });
  };
  return (
    <div className="whitespace-pre-line">
      <div className="flex flex-wrap gap-2">
        <FileButton
          icon={Upload}
          onFiles={([file]) =>
            load(file).catch(() => setOutcome({ problem: t('lessons.own.refused', { file: file.name }) }))
          }
        >
          {t('lessons.own.load')}
        </FileButton>
        <Button variant="quiet" icon={Download} onClick={() => saveLesson('lost-ack', sample(mayReadNotes))}>
          {t('lessons.own.sample')}
        </Button>
      </div>
      <p role="status" className="not-empty:mt-2">
        {loaded && `${t('lessons.own.loaded', { title: words(loaded.title) })} ${onward}`}
        {loaded && editionOf(library, ownLessonId(loaded)).count > 1 && ` ${t('lessons.own.edited')}`}
      </p>
      {problem && <Problem>{problem}</Problem>}
    </div>
  );
}
