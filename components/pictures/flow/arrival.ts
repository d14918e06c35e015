import { cell, NEUTRAL } from '@/components/pictures/marks/chip';
import { nameOf } from '@/components/pictures/marks/picture';
import { answeredOffset, attemptOutcome } from '@/lib/core/view/outcomes';
import type { Attempt, Trace } from '@/lib/core/view/requests';
import type { Mark, Scene } from './scene';

type Look = Pick<Mark, 'shape' | 'title' | 'detail' | 'tone'>;

/** What the broker made of a request. */
export function arrival(scene: Scene, trace: Trace): Look & Pick<Mark, 'lane' | 'sendsTo'> {
  const attempt =
    trace.attempts.find(({ batch }) => batch.messages.includes(scene.focus ?? 0)) ?? trace.attempts[0];
  const look = attempt ? ofBatch(scene, attempt) : ofEndTxn(scene, trace);
  return { ...look, lane: trace.sent.broker, sendsTo: trace.sent.acks === 0 ? undefined : 'producer' };
}

function ofEndTxn({ t }: Scene, { sent, answered }: Trace): Look {
  const text = sent.commit ? 'commit' : 'abort';
  if (!answered) return { shape: { paint: NEUTRAL, text } };
  if (answered.error)
    return { shape: cell('failed', text), title: t('flow.refused'), detail: answered.error };
  return { shape: cell('marker', text) };
}

function ofBatch(scene: Scene, attempt: Attempt): Look {
  const { t, view } = scene;
  const name = nameOf(attempt.trace.sent.messages);
  const error = attempt.trace.answered?.error ?? undefined;
  const offset = attempt.records[0]?.offset ?? answeredOffset(attempt);
  const detail = error ?? (offset === undefined ? undefined : t('flow.offset', { offset: String(offset) }));
  const outcome = attemptOutcome(view, attempt);
  switch (outcome) {
    case 'stored':
      return { shape: cell(outcome, name), title: t(error ? 'flow.storedWithError' : 'flow.stored'), detail };
    case 'duplicated':
      return { shape: cell(outcome, name), title: t('flow.storedAgain'), detail, tone: outcome };
    case 'aborted':
      return {
        shape: cell(outcome, name),
        title: t('flow.stored'),
        detail: t('flow.abortedLater'),
        tone: outcome,
      };
    case 'deduplicated': {
      const isLost = view.judge.listsOf(scene.pick(attempt.batch.messages) ?? 0).log.includes('lost');
      const isLast = view.requests.attemptsOf(attempt.batch.messages[0] ?? 0).at(-1) === attempt;
      const tone = isLost && isLast ? 'lost' : outcome;
      return { shape: cell(tone, name), title: t('flow.repeat'), detail: takenFor(scene, attempt), tone };
    }
    case 'refused':
      return { shape: cell('failed', name), title: t('flow.refused'), detail };
    default:
      return { shape: { paint: NEUTRAL, text: name } };
  }
}

/** The broker compares numbers only, so it may take a batch for one with other messages. */
function takenFor({ t }: Scene, attempt: Attempt): string {
  const offset = answeredOffset(attempt);
  const original = attempt.sameSequence.find(({ records }) => records[0]?.offset === offset)?.batch.messages;
  if (original && original[0] !== attempt.batch.messages[0])
    return t('flow.takenFor', { name: nameOf(original) });
  return t('flow.oldOffset', { offset: String(offset) });
}
