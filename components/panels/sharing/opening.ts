import { useEffect } from 'react';
import { create } from 'zustand';
import { addRuns } from '@/components/state/history';
import { currentDraft, LAB_SLOT, openInLab, showInLab } from '@/components/state/lab';
import type { Run } from '@/components/state/run';
import { followRun } from '@/components/state/runs';
import { useWindowEvent } from '@/components/ui/use-window-event';
import { isOwnClient } from '@/lib/core/events/types';
import type { Scenario } from '@/lib/core/scenario/types';
import type { RunView } from '@/lib/core/view/run-view';
import { KeepError } from '@/lib/features/keep/keep-error';
import { readLink } from '@/lib/features/keep/link';
import type { Opened } from '@/lib/features/keep/open';

export type Failure = 'opened.failed' | 'opened.notSaved' | 'history.notKept';

/** `previous` is what the settings held before. */
export type News =
  | { scenario: Scenario; previous: Scenario }
  | { view: RunView; previous: Scenario }
  | { imported: number }
  | { failure: Failure; error: KeepError };

/** What the Lab has to say about the last thing that was opened or saved. */
export const useNewsStore = create<{ news?: News }>(() => ({}));

/** Runs that were opened, or have been offered to the history already. */
const handled = new WeakSet<RunView>();

export async function reporting(failure: Failure, act: () => unknown): Promise<void> {
  try {
    await act();
  } catch (error) {
    if (!(error instanceof KeepError)) throw error;
    useNewsStore.setState({ news: { failure, error } });
  }
}

/** Never starts a run. */
export async function show(opened: Opened): Promise<void> {
  const previous = currentDraft();
  if ('history' in opened) useNewsStore.setState({ news: { imported: await addRuns(opened.history) } });
  else if ('view' in opened) {
    const { view } = opened;
    handled.add(view);
    showInLab({ view, result: view.judge.result() });
    useNewsStore.setState({ news: { view, previous } });
  } else {
    openInLab(opened.scenario);
    useNewsStore.setState({ news: { scenario: opened.scenario, previous } });
  }
}

function openAddress(): void {
  const watched = new URLSearchParams(location.hash.slice(1)).get('watch');
  if (watched) {
    history.replaceState(history.state, '', location.pathname);
    followRun(LAB_SLOT, watched);
  }
  if (!location.hash.startsWith('#scenario')) return;
  void reporting('opened.failed', () => {
    const scenario = readLink(location.hash);
    // A reload should keep what has been edited since.
    history.replaceState(history.state, '', location.pathname);
    return show({ scenario });
  });
}

/** Opens the link that the page was loaded with, and puts each finished run into the history. */
export function useLinkAndHistory(run: Run | undefined): void {
  useEffect(openAddress, []);
  useWindowEvent('hashchange', openAddress);
  const finished = run?.result && run.view;
  useEffect(() => {
    // A run of the user's own client cannot be run again from its scenario, which is what the history is for.
    if (!finished || handled.has(finished) || isOwnClient(finished.environment)) return;
    handled.add(finished);
    void reporting('history.notKept', () => addRuns([{ savedAt: new Date().toISOString(), view: finished }]));
  }, [finished]);
}
