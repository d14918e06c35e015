import { useEffect } from 'react';
import { showInLab } from '@/components/lab/actions';
import { currentDraft, LAB_SLOT, setDraft } from '@/components/lab/draft';
import type { Run } from '@/components/run/run-follower';
import { followRun, resetRun } from '@/components/run/runs';
import { Store } from '@/components/shell/store';
import { isOwnClient } from '@/lib/events/types';
import { KeepError } from '@/lib/keep/keep-error';
import { readLink } from '@/lib/keep/link';
import type { Opened } from '@/lib/keep/open';
import type { Scenario } from '@/lib/scenario/types';
import type { RunView } from '@/lib/view/run-view';
import { keepRuns } from './history-store';

export type Failure = 'opened.failed' | 'opened.notSaved' | 'history.notKept';

/** `previous` is what the settings held before. */
export type News =
  | { scenario: Scenario; previous: Scenario }
  | { view: RunView; previous: Scenario }
  | { imported: number }
  | { failure: Failure; error: KeepError };

/** What the Lab has to say about the last thing that was opened or saved. */
export const keepNews = new Store<{ news?: News }>({});

/** Runs that were opened, or have been offered to the history already. */
const handled = new WeakSet<RunView>();

export async function reporting(failure: Failure, act: () => unknown): Promise<void> {
  try {
    await act();
  } catch (error) {
    if (!(error instanceof KeepError)) throw error;
    keepNews.update({ news: { failure, error } });
  }
}

/** Never starts a run. */
export async function show(opened: Opened): Promise<void> {
  const previous = currentDraft();
  if ('history' in opened) keepNews.update({ news: { imported: await keepRuns(opened.history) } });
  else if ('view' in opened) {
    const { view } = opened;
    handled.add(view);
    showInLab({ phase: 'judged', view, stream: false, armed: [], result: view.judge.result() });
    keepNews.update({ news: { view, previous } });
  } else {
    setDraft(opened.scenario);
    resetRun(LAB_SLOT);
    keepNews.update({ news: { scenario: opened.scenario, previous } });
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
export function useKeeping(run: Run | undefined): void {
  useEffect(() => {
    openAddress();
    window.addEventListener('hashchange', openAddress);
    return () => window.removeEventListener('hashchange', openAddress);
  }, []);
  const finished = run?.result && run.view;
  useEffect(() => {
    // A run of the user's own client cannot be run again from its scenario, which is what the history is for.
    if (!finished || handled.has(finished) || isOwnClient(finished.environment)) return;
    handled.add(finished);
    void reporting('history.notKept', () =>
      keepRuns([{ savedAt: new Date().toISOString(), view: finished }]),
    );
  }, [finished]);
}
