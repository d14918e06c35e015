import { getOrAdd } from '@/lib/collections';
import { attemptOutcome } from './outcomes';
import type { Attempt } from './requests';
import type { RunView } from './run-view';

const LINE_POINTS = 200;
const MARK_SLOTS = 100;

export type SequenceMark = 'retry' | 'duplicated' | 'deduplicated' | 'lost' | 'failed';

export interface SequencePoint {
  t: number;
  /** The batch's sequence number or, if it carries none, its first message's number. */
  value: number;
  message: number;
  idempotent: boolean;
  /** An earlier attempt carried the same sequence number. */
  repeated: boolean;
}

export interface SequenceSeries {
  /** Sequences count for each producer id, epoch and partition, so each of those has a line. */
  lines: SequencePoint[][];
  /** Thinned apart from the lines: each stretch of time keeps one mark of every kind that it had. */
  marks: (SequencePoint & { mark: SequenceMark })[];
  latest: Attempt | undefined;
}

export function sequenceSeries(view: RunView): SequenceSeries {
  const { attempts } = view.requests;
  const stride = 2 ** Math.max(0, Math.ceil(Math.log2(attempts.length / LINE_POINTS)));
  const lines = new Map<string, { kept: Attempt[]; last: Attempt }>();
  for (const [index, attempt] of attempts.entries()) {
    const { producerId, epoch, partition } = attempt.batch;
    const key = producerId < 0 ? `${attempt.trace.sent.producer}` : `${producerId}:${epoch}:${partition}`;
    const line = getOrAdd(lines, key, () => ({ kept: [attempt], last: attempt }));
    if (index % stride === 0) line.kept.push(attempt);
    line.last = attempt;
  }
  return {
    lines: [...lines.values()].map(({ kept, last }) => [...new Set([...kept, last])].map(pointOf)),
    marks: marksOf(view),
    latest: attempts.at(-1),
  };
}

function marksOf(view: RunView): SequenceSeries['marks'] {
  const marks = new Map<string, SequenceSeries['marks'][number]>();
  const put = (attempt: Attempt | undefined, mark: SequenceMark, message?: number): void => {
    if (!attempt) return;
    const point = pointOf(attempt);
    const key =
      view.requests.attempts.length > LINE_POINTS
        ? `${mark}:${Math.floor((view.pace.shownAt(point.t) / view.pace.shownAt(view.now)) * MARK_SLOTS)}`
        : `${attempt.trace.sent.request}:${attempt.batch.partition}`;
    marks.set(key, { ...point, message: message ?? point.message, mark });
  };
  for (const attempt of view.requests.attempts) {
    if (attempt.batch.attempt === 1 && attempt.sameSequence[0] === attempt) continue;
    const outcome = attemptOutcome(view, attempt);
    put(attempt, outcome === 'duplicated' || outcome === 'deduplicated' ? outcome : 'retry');
  }
  for (const list of ['failed', 'lost'] as const) {
    for (const message of view.verdict().log[list])
      put(view.requests.attemptsOf(message).at(-1), list, message);
  }
  return [...marks.values()].sort((a, b) => a.t - b.t);
}

function pointOf(attempt: Attempt): SequencePoint {
  const { producerId, sequence, messages } = attempt.batch;
  const message = messages[0] ?? 0;
  const idempotent = producerId >= 0;
  const repeated = attempt.sameSequence[0] !== attempt;
  return { t: attempt.trace.sent.t, value: idempotent ? sequence : message, message, idempotent, repeated };
}
