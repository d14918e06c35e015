import { type ReactNode, useState } from 'react';
import { HeldCommit } from '@/components/panels/breakpoint/held-commit';
import { HeldRequest } from '@/components/panels/breakpoint/held-request';
import type { Playback } from '@/components/panels/playback/use-playback';
import { BeforeAfter, CureBox } from '@/components/panels/story/cure-box';
import { useCureTest } from '@/components/panels/story/cure-test';
import { StoryPanel } from '@/components/panels/story/story-panel';
import { LAB_SLOT } from '@/components/state/lab';
import { type Hold, isJudged, type Run } from '@/components/state/run';
import { commandRun } from '@/components/state/runs';
import type { HoldChoice } from '@/lib/contract/socket';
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

function Held({ hold, view }: { hold: Hold; view: RunView }): ReactNode {
  const request = hold.type === 'held' ? hold.request : hold.commit;
  const onDecide = (choice: HoldChoice): void => commandRun(LAB_SLOT, { type: 'decide', request, choice });
  if (hold.type === 'held') {
    const trace = view.requests.get(request);
    return trace && <HeldRequest hold={hold} trace={trace} onDecide={onDecide} />;
  }
  const sent = view.group.commitOf(request);
  return (
    sent && (
      <HeldCommit hold={hold} sent={sent} member={view.group.processOf(sent)?.member} onDecide={onDecide} />
    )
  );
}

interface ExplanationProps {
  run: Run;
  view: RunView;
  story: Story | null;
  playback: Playback;
  onSelect: Select;
}

/** The column at the right: a held request or commit, which cannot wait, or else the selected message's story. */
export function Explanation({ run, view, story, playback, onSelect }: ExplanationProps): ReactNode {
  const test = useCureTest();
  if (run.hold) return <Held key={run.hold.t} hold={run.hold} view={view} />;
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
