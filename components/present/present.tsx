'use client';

import { type ReactNode, useEffect, useMemo } from 'react';
import { FILE_DROP, type Judged, useJudged } from '@/components/check/session';
import { useSize } from '@/components/marks/use-size';
import { useServer } from '@/components/run/connection';
import { ServerNotice } from '@/components/run/server-notice';
import { fillCells } from '@/components/what-if/cells';
import { type Script, STEPS, type Step, scriptFor } from '@/lib/present/script';
import { MatrixSlide, PageSlide } from './closing-slides';
import { GuessSlide, PasteSlide, VerdictSlide } from './config-slides';
import { beginPresentation, usePresentation } from './presentation';
import { FixSlide, PriceSlide, RunSlide } from './run-slides';
import { StepBar } from './step-bar';

/** A slide is laid out in the pages' usual sizes on this much room, and enlarged to fill the screen. */
const SLIDE = { width: 880, height: 425 };

function CurrentSlide({ step, judged, script }: { step: Step; judged: Judged; script?: Script }): ReactNode {
  if (step === 'paste') return <PasteSlide judged={judged} />;
  if (step === 'verdict' || !script) return <VerdictSlide judged={judged} />;
  const scenarios = script.runs[step] ?? [];
  switch (step) {
    case 'guess':
      return <GuessSlide scenario={script.runs.leader?.[0]} />;
    case 'leader':
    case 'consumer':
    case 'unique':
      return <RunSlide key={step} step={step} scenarios={scenarios} />;
    case 'fix':
      return <FixSlide script={script} />;
    case 'price':
      return <PriceSlide script={script} />;
    case 'matrix':
      return <MatrixSlide script={script} />;
    case 'page':
      return <PageSlide script={script} profiles={judged.check?.activeProfiles ?? []} />;
  }
}

/** Starts this step's runs and the next one's, so that a click seldom waits. */
function useRunsAhead(script: Script | undefined, step: number): void {
  const { cluster, mayRun } = useServer();
  useEffect(() => {
    const due = STEPS.slice(step, step + 2).map((name) => (name === 'page' ? 'matrix' : name));
    if (script && cluster && mayRun)
      fillCells(
        due.flatMap((name) => script.runs[name] ?? []),
        cluster,
      );
  }, [script, step, cluster, mayRun]);
}

export function Present(): ReactNode {
  const judged = useJudged();
  const script = useMemo(() => judged.producer && scriptFor(judged.producer, judged.proofs), [judged]);
  const last = script ? STEPS.length - 1 : judged.producer ? STEPS.indexOf('verdict') : 0;
  const step = Math.min(usePresentation().step, last);
  const [room, { width, height }] = useSize();
  const zoom = Math.max(1, Math.min(width / SLIDE.width, height / SLIDE.height));
  useEffect(beginPresentation, []);
  useRunsAhead(script, step);
  return (
    <main {...FILE_DROP} className="flex min-h-0 flex-1 flex-col">
      <div ref={room} className="relative min-h-[425px] flex-1 overflow-x-auto">
        <div
          data-slide={STEPS[step]}
          className="absolute inset-0 flex min-w-[800px] flex-col gap-2.5 px-3.5 py-3"
          style={{ zoom }}
        >
          <ServerNotice />
          <CurrentSlide step={STEPS[step] ?? 'paste'} judged={judged} script={script} />
        </div>
      </div>
      <StepBar step={step} last={last} />
    </main>
  );
}
