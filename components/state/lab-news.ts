import { create } from 'zustand';
import type { Scenario } from '@/lib/core/scenario/types';
import type { RunView } from '@/lib/core/view/run-view';
import { KeepError } from '@/lib/features/keep/keep-error';

export type Failure = 'opened.failed' | 'opened.notSaved' | 'history.notKept';

export type News =
  { scenario: Scenario } | { view: RunView } | { imported: number } | { failure: Failure; error: KeepError };

/** What the Lab has to say about the last thing that was opened or saved. */
export const useNewsStore = create<{ news?: News }>(() => ({}));

export async function reporting(failure: Failure, act: () => unknown): Promise<void> {
  try {
    await act();
  } catch (error) {
    if (!(error instanceof KeepError)) throw error;
    useNewsStore.setState({ news: { failure, error } });
  }
}
