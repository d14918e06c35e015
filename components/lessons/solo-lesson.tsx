import { FlaskConical, LayoutGrid, Minimize2, Presentation, RotateCw, SkipBack } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useTranslations } from 'use-intl';
import { useServer } from '@/components/run/connection';
import { isUnderWay } from '@/components/run/run-follower';
import { resetRun, startRun, useRun } from '@/components/run/runs';
import { ServerNotice } from '@/components/run/server-notice';
import type { Course } from '@/lib/lessons/agenda';
import { moved, showsRun, startOf } from '@/lib/lessons/position';
import type { Lesson } from '@/lib/lessons/types';
import { Notes } from './notes';
import { useOpenInLab } from './open-in-lab';
import { changeProgress, type LessonProgress, useProgress } from './progress';
import { Rhythm } from './rhythm';
import { Stage } from './stage';
import { StageButton, Steering } from './stage-controls';
import { StepSlide } from './step-slide';
import { useWords } from './texts';
import { useClicker } from './use-clicker';
import { useClusterFor } from './use-cluster';

const UNTOUCHED: LessonProgress = { position: startOf(0), predictions: {}, done: 0 };

const slotOf = (id: string, step: number): string => `lesson:${id}/${step}`;

function showCatalogue(): void {
  location.hash = '';
}

export function SoloLesson({ id, lesson }: { id: string; lesson: Lesson }): ReactNode {
  const t = useTranslations('lessons');
  const words = useWords();
  const openInLab = useOpenInLab();
  const clusterFor = useClusterFor();
  const { mayRun } = useServer();
  const [projector, setProjector] = useState(false);
  const progress = useProgress().lessons[id] ?? UNTOUCHED;
  const { position, predictions, done } = progress;
  const slot = slotOf(id, position.step);
  const run = useRun(slot);
  const step = lesson.steps[position.step];
  const course: Course = { agenda: [{ kind: 'lesson', id, minutes: 0 }], lessons: { [id]: lesson } };
  const [before, after] = [moved(course, position, -1), moved(course, position, 1)];
  const keep = (changes: Partial<LessonProgress>): void =>
    changeProgress(({ lessons }) => ({ lessons: { ...lessons, [id]: { ...progress, ...changes } } }));
  const needsRun = position.phase !== 'change' && !run?.result && !isUnderWay(run);
  const execute = (): void => {
    if (!step || !mayRun) return;
    startRun(slot, { scenario: step.scenario, stream: false, cluster: clusterFor(step) });
    keep({ position: { ...position, phase: 'run' }, done: Math.max(done, position.step + 1) });
  };
  const next = (): void => (needsRun ? execute() : after ? keep({ position: after }) : showCatalogue());
  const back = before && ((): void => keep({ position: before }));
  const restart = (): void => {
    for (const index of lesson.steps.keys()) resetRun(slotOf(id, index));
    keep(UNTOUCHED);
  };
  useClicker({ next, back: () => back?.(), leave: () => setProjector(false) });
  if (!step) return null;
  const predict = (option: string): void =>
    keep({ predictions: { ...predictions, [position.step]: option } });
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
      <Steering
        run={run}
        nextLabel={t(needsRun ? 'phase.run' : after ? 'next' : 'finish')}
        onBack={back}
        onNext={needsRun && !mayRun ? undefined : next}
      />
    </>
  );
  return (
    <>
      {!projector && (
        <div className="px-4 py-2 empty:hidden">
          <ServerNotice />
        </div>
      )}
      <Stage
        title={words(lesson.title)}
        note={t('stepOf', { step: position.step + 1, steps: lesson.steps.length })}
        corner={<Rhythm lesson={lesson} position={position} />}
        footer={footer}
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
      </Stage>
      {!projector && step.notes && <Notes key={position.step} text={words(step.notes)} />}
    </>
  );
}
