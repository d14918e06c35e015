import { type ReactNode, useState } from 'react';
import { HeldRequest } from '@/components/panels/breakpoint/held-request';
import type { Playback } from '@/components/panels/playback/use-playback';
import { BeforeAfter, CureBox } from '@/components/panels/story/cure-box';
import { useCureTest } from '@/components/panels/story/cure-test';
import { StoryPanel } from '@/components/panels/story/story-panel';
import { LAB_SLOT } from '@/components/state/lab';
import { isJudged, type Run } from '@/components/state/run';
import { commandRun } from '@/components/state/runs';
import { isOwnClient } from '@/lib/core/events/types';
import type { RunView } from '@/lib/core/view/run-view';
import type { Story } from '@/lib/explain/story/story';

type Select = (message: number | null) => void;

/** A choice belongs to its run. Until one is made, a rerun shows the message it is to cure, and a verdict its first anomaly. */
export function useSelection(run: Run | undefined): [number | null, Select] {
  const view = run?.view ?? null;
  const test = useCureTest();
  const [choice, setChoice] = useState<{ view: RunView | null; message: number | null }>();
  const automatic = test?.message ?? (view?.settled ? view.firstAnomaly() : null);
  return [choice?.view === view ? choice.message : automatic, (message) => setChoice({ view, message })];
}

interface ExplanationProps {
  run: Run;
  view: RunView;
  story: Story | null;
  playback: Playback;
  onSelect: Select;
}

/** The column at the right: a held request, which cannot wait, or else the selected message's story. */
export function Explanation({ run, view, story, playback, onSelect }: ExplanationProps): ReactNode {
  const test = useCureTest();
  const { hold } = run;
  const trace = hold && view.requests.get(hold.request);
  if (hold && trace) {
    const { request } = hold;
    return (
      <HeldRequest
        key={request}
        hold={hold}
        trace={trace}
        onDecide={(choice) => commandRun(LAB_SLOT, { type: 'decide', request, choice })}
      />
    );
  }
  if (!story) return null;
  const reached = playback.position
    ? story.steps.filter(({ event }) => playback.hasReached(event)).length
    : undefined;
  return (
    <StoryPanel story={story} view={view} reached={reached} onSelect={onSelect} onSeek={playback.seekEvent}>
      {test && <BeforeAfter test={test} run={run} />}
      {isJudged(run) && !isOwnClient(view.environment) && <CureBox run={run} message={story.message} />}
    </StoryPanel>
  );
}
