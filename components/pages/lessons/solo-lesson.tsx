import { FlaskConical, LayoutGrid, Minimize2, Presentation, RotateCw, SkipBack } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useTranslations } from 'use-intl';
import { useWords } from '@/components/panels/lessons/use-words';
import { ServerNotice } from '@/components/panels/shell/server-notice';
import { CourseStage } from '@/components/stage/lesson/course-stage';
import { useOpenInLab } from '@/components/stage/lesson/open-in-lab';
import { StepSlide } from '@/components/stage/lesson/step-slide';
import { awaitsPlayOn, useShownRun, useSkipShown } from '@/components/stage/lesson/use-shown-run';
import { StageButton } from '@/components/stage/stage-button';
import { clusterFor, useServer } from '@/components/state/connection';
import { changeProgress, type LessonProgress, useProgress } from '@/components/state/lessons';
import { isUnderWay } from '@/components/state/run';
import { resetRun, startRun, useRun } from '@/components/state/runs';
import type { Course } from '@/lib/features/lessons/agenda';
import { moved, showsRun, startOf } from '@/lib/features/lessons/position';
import type { Showing } from '@/lib/features/lessons/showing';
import type { Lesson } from '@/lib/features/lessons/types';
import { Notes } from './notes';

const UNTOUCHED: LessonProgress = { position: startOf(0), predictions: {}, done: 0 };

const slotOf = (id: string, step: number): string => `lesson:${id}/${step}`;

function showCatalogue(): void {
  location.hash = '';
}

export function SoloLesson({ id, lesson }: { id: string; lesson: Lesson }): ReactNode {
  const t = useTranslations('lessons');
  const words = useWords();
  const openInLab = useOpenInLab();

  const { mayRun } = useServer();
  const [projector, setProjector] = useState(false);
  const progress = useProgress().lessons[id] ?? UNTOUCHED;
  const { position, predictions, done } = progress;
  const slot = slotOf(id, position.step);
  const whole = useRun(slot);
  const [showing, show] = useState<Showing>('whole');
  const run = useShownRun(whole, showing);
  const skip = useSkipShown(run, whole, slot, show);
  const step = lesson.steps[position.step];
  const course: Course = { agenda: [{ kind: 'lesson', id, minutes: 0 }], lessons: { [id]: lesson } };
  const [before, after] = [moved(course, position, -1), moved(course, position, 1)];
  const record = (changes: Partial<LessonProgress>): void => {
    show('whole');
    changeProgress(({ lessons }) => ({ lessons: { ...lessons, [id]: { ...progress, ...changes } } }));
  };
  const needsRun = position.phase !== 'change' && !run?.result && !isUnderWay(run);
  const execute = (): void => {
    if (!step || !mayRun) return;
    startRun(slot, step.scenario, { cluster: clusterFor(step.scenario) });
    record({ position: { ...position, phase: 'run' }, done: Math.max(done, position.step + 1) });
    show('untilFault');
  };
  const next = (): void => (needsRun ? execute() : after ? record({ position: after }) : showCatalogue());
  const back = before && ((): void => record({ position: before }));
  const restart = (): void => {
    for (const index of lesson.steps.keys()) resetRun(slotOf(id, index));
    record(UNTOUCHED);
  };

  if (!step) return null;
  const predict = (option: string): void =>
    record({ predictions: { ...predictions, [position.step]: option } });
  const steering = {
    run,
    skip,
    nextLabel: t(needsRun ? 'phase.run' : after ? 'next' : 'finish'),
    next: needsRun && !mayRun ? undefined : next,
    ...(awaitsPlayOn(run, showing, step.scenario.faults) && {
      nextLabel: t('playOn'),
      next: () => show('onwards'),
    }),
    back,
    leave: () => setProjector(false),
  };
  const footer = (
    <>
      {!projector && <StageButton icon={LayoutGrid} aria-label={t('all')} onClick={showCatalogue} />}
      <StageButton
        icon={projector ? Minimize2 : Presentation}
        aria-label={t(projector ? 'leaveProjector' : 'projector')}
        onClick={() => setProjector(!projector)}
      />
      <StageButton icon={SkipBack} aria-label={t('restart')} onClick={restart} />
      {showsRun(position) && run?.result && (
        <StageButton icon={RotateCw} disabled={!mayRun} aria-label={t('again')} onClick={execute} />
      )}
      {position.phase === 'change' && (
        <StageButton icon={FlaskConical} onClick={() => openInLab(step.scenario)}>
          {t('openInLab')}
        </StageButton>
      )}
    </>
  );
  return (
    <>
      {!projector && (
        <div className="px-4 py-2 empty:hidden">
          <ServerNotice />
        </div>
      )}
      <CourseStage
        title={words(lesson.title)}
        lesson={lesson}
        position={position}
        footer={footer}
        steering={steering}
        mode={projector ? 'projector' : 'desk'}
      >
        <StepSlide
          lesson={lesson}
          step={step}
          phase={position.phase}
          run={run}
          voting={{
            chosen: predictions[position.step],
            onChoose: position.step < done ? undefined : predict,
          }}
        />
      </CourseStage>
      {!projector && step.notes && <Notes key={position.step} text={words(step.notes)} />}
    </>
  );
}
