import type { LogRecord } from './logs';
import { type Attempt, answerTo } from './requests';
import type { RunView } from './run-view';

export type RecordOutcome =
  | 'stored'
  | 'open'
  | 'aborted'
  | 'marker'
  | 'deadLettered'
  | 'duplicated'
  | 'deduplicated'
  | 'reordered'
  | 'writtenDespiteError';

/** `lost`: it never reached a broker. `unknown`: it did, and nothing shows yet what the broker made of it. */
export type AttemptOutcome =
  'underWay' | 'unknown' | 'lost' | 'refused' | 'stored' | 'aborted' | 'duplicated' | 'deduplicated';

export function wasDeduplicated(view: RunView, { trace, batch }: Attempt): boolean {
  return view.judge.wasDeduplicated(trace.sent.request, batch.partition);
}

/** The attempts that the broker took for repeats of this record's batch. */
export function repeatsOf(view: RunView, record: LogRecord): Attempt[] {
  const candidates = view.requests.writerOf(record)?.sameSequence ?? [];
  return candidates.filter(
    (attempt) => wasDeduplicated(view, attempt) && answeredOffset(attempt) === record.event.offset,
  );
}

export function answeredOffset(attempt: Attempt): number | undefined {
  const answer = answerTo(attempt);
  return answer?.error === null ? answer.offset : undefined;
}

export function recordOutcome(view: RunView, record: LogRecord): RecordOutcome {
  if (record.event.type === 'marker') return 'marker';
  const state = record.transaction?.state;
  if (state === 'aborted') return 'aborted';
  if (view.logs.isExtraCopy(record)) return 'duplicated';
  if (record.event.topic === 'input') {
    const lists = view.judge.listsOf(record.message).log;
    if (lists.includes('writtenDespiteError')) return 'writtenDespiteError';
    if (lists.includes('reordered')) return 'reordered';
    const repeats = repeatsOf(view, record);
    if (repeats.some(({ batch }) => batch.messages.includes(record.message))) return 'deduplicated';
  }
  if (state === 'open') return 'open';
  return record.event.topic === 'deadLetter' ? 'deadLettered' : 'stored';
}

export function attemptOutcome(view: RunView, attempt: Attempt): AttemptOutcome {
  const { trace, records } = attempt;
  if (wasDeduplicated(view, attempt)) return 'deduplicated';
  if (records[0]?.transaction?.state === 'aborted') return 'aborted';
  if (records.some((record) => view.logs.isExtraCopy(record))) return 'duplicated';
  if (records.length > 0 || answeredOffset(attempt) !== undefined) return 'stored';
  if (trace.forwarded) return answerTo(attempt)?.error ? 'refused' : 'unknown';
  if (trace.delivered || trace.faults.some(({ kind }) => kind === 'reject')) return 'refused';
  return trace.dropped ? 'lost' : 'underWay';
}
