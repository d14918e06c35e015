'use client';

import { type ReactNode, useEffect, useMemo } from 'react';
import { ServerNotice } from '@/components/panels/shell/server-notice';
import { Stage } from '@/components/stage/stage';
import { fillCells } from '@/components/state/cells';
import { FILE_DROP, setDiscreet, useCheckedConfig, useJudged } from '@/components/state/checked-config';
import { useServer } from '@/components/state/connection';
import type { Judged } from '@/lib/features/config/judged';
import { type Script, type Step, scriptFor, USUAL_STEPS } from '@/lib/features/present/script';
import { MatrixSlide, PageSlide } from './closing-slides';
import { GuessSlide, PasteSlide, VerdictSlide } from './config-slides';
import { CommitSlide, FixSlide, PriceSlide, RunSlide } from './run-slides';
import { movesAt, StepBar, useStep } from './step-bar';

function CurrentSlide({ step, judged, script }: { step: Step; judged: Judged; script?: Script }): ReactNode {
  if (step === 'paste') return <PasteSlide judged={judged} />;
  if (step === 'verdict' || !script) return <VerdictSlide judged={judged} />;
  switch (step) {
    case 'guess':
      return <GuessSlide script={script} />;
    case 'leader':
    case 'consumer':
    case 'unique':
      return <RunSlide key={step} step={step} script={script} />;
    case 'fix':
      return <FixSlide script={script} />;
    case 'commit':
      return <CommitSlide script={script} />;
    case 'price':
      return <PriceSlide script={script} />;
    case 'matrix':
      return <MatrixSlide script={script} />;
    case 'page':
      return <PageSlide script={script} check={judged.check} />;
  }
}

/** Starts this step's runs and the next one's, so that a click seldom waits. */
function useRunsAhead(script: Script | undefined, step: number): void {
  const { cluster, mayRun } = useServer();
  useEffect(() => {
    if (!script || !mayRun) return;
    const due = script.steps.slice(step, step + 2).map((name) => (name === 'page' ? 'matrix' : name));
    fillCells(due.flatMap((name) => script.runs[name] ?? []));
  }, [script, step, cluster, mayRun]);
}

export function Present(): ReactNode {
  const judged = useJudged();
  const script = useMemo(() => scriptFor(judged), [judged]);
  const steps = script?.steps ?? USUAL_STEPS;
  const last = script ? steps.length - 1 : judged.role ? steps.indexOf('verdict') : 0;
  const step = Math.min(useStep(), last);
  const { files, discreet } = useCheckedConfig();
  // A file that was open before is drawn only once its names are hidden.
  const isReady = files.length === 0 || discreet;

  useEffect(() => setDiscreet(true), []);
  useRunsAhead(script, step);
  return (
    <main {...FILE_DROP} className="flex min-h-0 flex-1 flex-col">
      <Stage mode="enlarged" clicker={movesAt(step, last)}>
        <div
          data-slide={steps[step]}
          className="flex min-h-0 min-w-[800px] flex-1 flex-col gap-2.5 px-3.5 py-3"
        >
          <ServerNotice />
          {isReady && <CurrentSlide step={steps[step] ?? 'paste'} judged={judged} script={script} />}
        </div>
      </Stage>
      <StepBar steps={steps} step={step} last={last} />
    </main>
  );
}
