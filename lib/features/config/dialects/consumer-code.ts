import type { Entry, Habit } from '../containers/source';
import { DEFAULT_ATTEMPTS, LISTENER_DEFAULTS } from '../spring/clients';
import {
  type ConsumerDraft,
  frameworkDefaults,
  type Given,
  remarkOn,
  winnerOf,
  withRemarks,
} from './dialect';

export const isManual = (given: Given[]): boolean =>
  /^false$/i.test(winnerOf(given, 'enable.auto.commit')?.value ?? '');

/** What the code around a consumer's settings shows, beside those. */
export function withHabits(draft: ConsumerDraft, entries: Entry[]): ConsumerDraft {
  const shown = (wanted: Habit): Entry | undefined => entries.find(({ habit }) => habit === wanted);
  const sending = shown('commitsInTransaction');
  if (sending && isManual(draft.given) && !shown('commits'))
    return { ...draft, commit: { when: 'transaction', why: { code: 'codeSendsOffsets', entry: sending } } };
  const hasty = remarkOn('commitsHandedOver', shown('commitsHandedOver'));
  if (draft.client === 'librdkafka') {
    const storesByHand = /^false$/i.test(winnerOf(draft.given, 'enable.auto.offset.store')?.value ?? '');
    // With the defaults it can lose anyway.
    if (hasty.length > 0 && (storesByHand || isManual(draft.given)))
      return withRemarks(draft, { undecided: hasty });
    // Its timer goes on committing beside the code's own commits.
    if (shown('commits') && !shown('stores'))
      return { ...draft, cure: [['enable.auto.commit', 'false']], codeCommits: true };
    return { ...draft, codeCommits: shown('stores') !== undefined };
  }
  const early = shown('commitsFirst');
  if (early)
    return { ...draft, commit: { when: 'before', why: { code: 'commitsFirst', entry: early } }, cure: [] };
  if (shown('listenerContainer') && !shown('polls')) {
    const notes = [{ code: 'skips-failed-records', detail: DEFAULT_ATTEMPTS } as const];
    return withRemarks({ ...draft, given: [...LISTENER_DEFAULTS, ...draft.given] }, { notes });
  }
  // Reactor Kafka switches auto-commit off unless it is set, and polls on a thread of its own.
  const reactive = shown('reactive');
  const given = [...frameworkDefaults(reactive ? { 'enable.auto.commit': 'false' } : {}), ...draft.given];
  const hasGroup = entries.some(({ key }) => key === 'group.id');
  const undecided = [
    ...(isManual(given) ? hasty : remarkOn('handsOver', reactive ?? shown('handsOver'))),
    ...remarkOn('noGroup', hasGroup ? undefined : shown('assigns')),
  ];
  return withRemarks({ ...draft, given }, { undecided });
}
