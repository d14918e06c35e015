import { useEffect } from 'react';
import { useServer } from '@/components/state/connection';
import { isJudged } from '@/components/state/run';
import { occupy, useRun, vacate } from '@/components/state/runs';
import { useSeat } from '@/components/state/seat';
import { isChildClient } from '@/lib/core/clients/types';
import { plannedPauseMs } from '@/lib/core/scenario/pauses';
import type { Scenario } from '@/lib/core/scenario/types';
import type { JudgedRun } from '@/lib/core/view/judged-run';
import { questionsAt } from '@/lib/features/lessons/position';

const SLOT = 'preview';
/** Changes in quick succession cost one simulation. */
const SETTLE_MS = 150;
/** Nobody asked for it, so it must cost the server little. */
const MOST_MESSAGES = 1000;
const MOST_PAUSE_MS = 15 * 60_000;

export type PreviewState = JudgedRun | 'pending' | 'failed' | 'tooLong' | 'withheld';

/** A seat's sandbox opens with the step that is being voted on, and a preview would give the answer away. */
function useRoomIsAsking(): boolean {
  return useSeat(({ token, ended, view, course }) => {
    if (!view || !course) return token !== undefined && !ended;
    const { position } = view;
    if (course.agenda[position.item]?.kind === 'challenge') return true;
    return position.phase === 'predict' && questionsAt(course, position).length > 0;
  });
}

/** What this very scenario gives in simulation; never what an earlier one gave. Undefined if it cannot be simulated. */
export function usePreview(scenario: Scenario): PreviewState | undefined {
  const { mayRun, clusters } = useServer();
  const offered =
    mayRun && !isChildClient(scenario.client) && clusters.some(({ clock }) => clock === 'simulated');
  const withheld = useRoomIsAsking();
  const tooLong = scenario.application.messages > MOST_MESSAGES || plannedPauseMs(scenario) > MOST_PAUSE_MS;
  const wanted = offered && !withheld && !tooLong;
  const run = useRun(SLOT);
  useEffect(() => {
    if (!wanted) return;
    const request = { scenario, stream: false, cluster: 'embedded', played: false } as const;
    const timer = setTimeout(() => void occupy(SLOT).start(request), SETTLE_MS);
    return () => {
      clearTimeout(timer);
      vacate(SLOT);
    };
  }, [scenario, wanted]);
  if (!offered) return undefined;
  if (!wanted) return withheld ? 'withheld' : 'tooLong';
  if (run?.asked !== scenario) return 'pending';
  if (isJudged(run)) return run;
  return run.error ? 'failed' : 'pending';
}
