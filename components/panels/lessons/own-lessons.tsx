import { Download, Upload } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useTranslations } from 'use-intl';
import { changeOwnLessons } from '@/components/state/lessons';
import { Button } from '@/components/ui/button';
import { download } from '@/components/ui/download';
import { Problem } from '@/components/ui/fields';
import { FileButton } from '@/components/ui/file-button';
import { lessonFile, ownLessonId, readLesson } from '@/lib/features/lessons/file';
import { WRITTEN_LESSONS } from '@/lib/features/lessons/shipped';
import type { Lesson } from '@/lib/features/lessons/types';
import { LIMITS } from '@/lib/limits';
import { useWords } from './use-words';

const MOST_PROBLEMS = 5;

export function saveLesson(name: string, written: object | undefined): void {
  download(`${name}.lesson.yaml`, lessonFile({ version: 1, ...written }));
}

/** `onward` says what can be done with a lesson that has been loaded. */
export function LessonFiles({ onward = '' }: { onward?: string }): ReactNode {
  const t = useTranslations();
  const words = useWords();
  const [{ loaded, problem }, setOutcome] = useState<{ loaded?: Lesson; problem?: string }>({});
  const load = async (file: File): Promise<void> => {
    // One byte past the limit is enough for the refusal.
    const read = readLesson(new Uint8Array(await file.slice(0, LIMITS.scenarioBytes + 1).arrayBuffer()), t);
    if ('problems' in read) {
      const lines = [t('lessons.own.refused', { file: file.name }), ...read.problems.slice(0, MOST_PROBLEMS)];
      return setOutcome({ problem: lines.join('\n') });
    }
    const { lesson } = read;
    const isStored = changeOwnLessons((own) => ({ ...own, [ownLessonId(lesson)]: lesson }));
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
        <Button
          variant="quiet"
          icon={Download}
          onClick={() => saveLesson('lost-ack', WRITTEN_LESSONS['lost-ack'])}
        >
          {t('lessons.own.sample')}
        </Button>
      </div>
      <p role="status" className="not-empty:mt-2">
        {loaded && `${t('lessons.own.loaded', { title: words(loaded.title) })} ${onward}`}
      </p>
      {problem && <Problem>{problem}</Problem>}
    </div>
  );
}
