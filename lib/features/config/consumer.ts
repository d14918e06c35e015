import type { ConsumerDraft } from './dialects/dialect';
import { type Context, settingsOf } from './producer';
import { remarksOf } from './remarks';
import type { ConsumerCheck } from './types';

/** A consumer is listed with what the file says about it, and is not judged. */
export function listConsumer(draft: ConsumerDraft, context: Omit<Context, 'topic'>): ConsumerCheck {
  const { text, source } = context;
  const refusals = remarksOf(draft.refusals, text);
  const undecided = [...remarksOf(draft.undecided, text), { code: 'consumerNotJudged', key: '' } as const];
  return {
    name: draft.name ?? source.name ?? null,
    client: draft.client,
    guarantee: refusals.length > 0 ? 'refused' : 'unknown',
    settings: [...settingsOf(draft, context).values()],
    refusals,
    undecided: refusals.length > 0 ? [] : undecided,
    notes: remarksOf(draft.notes, text),
    fix: null,
  };
}
