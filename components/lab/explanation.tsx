import { type ReactNode, useState } from 'react';
import { HeldRequest } from '@/components/breakpoint/held-request';
import type { Playback } from '@/components/playback/use-playback';
import type { Run } from '@/components/run/run-follower';
import { commandRun } from '@/components/run/runs';
import { BeforeAfter, CureBox } from '@/components/story/cure-box';
import { StoryPanel } from '@/components/story/story-panel';
import { useTrial } from '@/components/story/trial';
import { isOwnClient } from '@/lib/events/types';
import type { Story } from '@/lib/story/story';
import type { RunView } from '@/lib/view/run-view';
import { LAB_SLOT } from './draft';

type Select = (message: number | null) => void;

/** A choice belongs to its run. Until one is made, a rerun shows the message it is to cure, and a verdict its first anomaly. */
export function useSelection(run: Run | undefined): [number | null, Select] {
  const view = run?.view ?? null;
  const trial = useTrial(run);
  const [choice, setChoice] = useState<{ view: RunView | null; message: number | null }>();
  const automatic = trial?.message ?? (view?.settled ? view.firstAnomaly() : null);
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
  const trial = useTrial(run);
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
      {trial && <BeforeAfter trial={trial} run={run} />}
      {run.result && !isOwnClient(view.environment) && (
        <CureBox run={run} view={view} message={story.message} />
      )}
    </StoryPanel>
  );
}
