import { Download, Upload } from 'lucide-react';
import { type ReactNode, useRef, useState } from 'react';
import { useTranslations } from 'use-intl';
import { download } from '@/components/keep/download';
import { Button } from '@/components/ui/button';
import { Problem } from '@/components/ui/fields';
import { lessonFile, ownLessonId, readLesson } from '@/lib/lessons/file';
import { WRITTEN_LESSONS } from '@/lib/lessons/shipped';
import { LIMITS } from '@/lib/limits';
import { ScenarioError } from '@/lib/scenario/problem';
import { changeOwnLessons } from './progress';

export function saveLesson(name: string, written: object | undefined): void {
  download(`${name}.lesson.yaml`, lessonFile({ version: 1, ...written }));
}

export function LessonFiles(): ReactNode {
  const t = useTranslations('lessons.own');
  const input = useRef<HTMLInputElement>(null);
  const [problem, setProblem] = useState<string>();
  const load = async (file: File): Promise<void> => {
    try {
      // One byte past the limit is enough for the refusal.
      const lesson = readLesson(new Uint8Array(await file.slice(0, LIMITS.scenarioBytes + 1).arrayBuffer()));
      const id = ownLessonId(lesson);
      setProblem(changeOwnLessons((own) => ({ ...own, [id]: lesson })) ? undefined : t('notKept'));
    } catch (error) {
      const cause = error instanceof ScenarioError ? error.message.split('\n', 5).join('\n') : String(error);
      setProblem(`${t('refused', { file: file.name })}\n${cause}`);
    }
  };
  return (
    <div className="whitespace-pre-line">
      <div className="flex flex-wrap gap-2">
        <Button icon={Upload} onClick={() => input.current?.click()}>
          {t('load')}
        </Button>
        <Button
          variant="quiet"
          icon={Download}
          onClick={() => saveLesson('lost-ack', WRITTEN_LESSONS['lost-ack'])}
        >
          {t('sample')}
        </Button>
      </div>
      <input
        ref={input}
        type="file"
        accept=".yaml,.yml,.json"
        hidden
        onChange={({ target }) => {
          const [file] = target.files ?? [];
          if (file) void load(file);
          target.value = '';
        }}
      />
      {problem && <Problem>{problem}</Problem>}
    </div>
  );
}
