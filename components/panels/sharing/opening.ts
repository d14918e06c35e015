import { useEffect } from 'react';
import { addRuns } from '@/components/state/history';
import { followInLab, openInLab, showRecording } from '@/components/state/lab';
import { reporting, useNewsStore } from '@/components/state/lab-news';
import { useWindowEvent } from '@/components/ui/use-window-event';
import { readLink } from '@/lib/features/keep/link';
import type { Opened } from '@/lib/features/keep/open';

/** Never starts a run. */
export async function show(opened: Opened): Promise<void> {
  if ('history' in opened) useNewsStore.setState({ news: { imported: await addRuns(opened.history) } });
  else if ('view' in opened) {
    const { view } = opened;
    showRecording(view);
    useNewsStore.setState({ news: { view } });
  } else {
    openInLab(opened.scenario);
    useNewsStore.setState({ news: { scenario: opened.scenario } });
  }
}

function openAddress(): void {
  const watched = new URLSearchParams(location.hash.slice(1)).get('watch');
  if (watched) {
    history.replaceState(history.state, '', location.pathname);
    followInLab(watched);
  }
  if (!location.hash.startsWith('#scenario')) return;
  void reporting('opened.failed', () => {
    const scenario = readLink(location.hash);
    // A reload should keep what has been edited since.
    history.replaceState(history.state, '', location.pathname);
    return show({ scenario });
  });
}

/** Opens the link that the page was loaded with. */
export function useLink(): void {
  useEffect(openAddress, []);
  useWindowEvent('hashchange', openAddress);
}
