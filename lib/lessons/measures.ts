import type { EventOf, RunEvent, SentBatch } from '@/lib/events/types';
import type { LogRecord } from '@/lib/view/logs';
import type { RunView } from '@/lib/view/run-view';

type Reading = string | number;

function eventsOf<Type extends RunEvent['type']>(view: RunView, type: Type): EventOf<Type>[] {
  return view.timeline.events.filter((event): event is EventOf<Type> => event.type === type);
}

function involving(message: number): (unit: { first: number; last: number }) => boolean {
  return ({ first, last }) => first <= message && message <= last;
}

function batchesOf(view: RunView, message: number): SentBatch[] {
  return eventsOf(view, 'request').flatMap(({ batches }) =>
    batches.filter(({ messages }) => messages.includes(message)),
  );
}

function copiesIn({ logs }: RunView, topic: 'input' | 'output', message: number): LogRecord[] {
  return logs.partitions
    .filter((log) => log.topic === topic)
    .flatMap((log) =>
      log.records.filter((record) => record.message === message && log.isReadable(record, 'read_committed')),
    );
}

function inputRecords({ logs }: RunView): LogRecord[] {
  return logs.partitions.filter(({ topic }) => topic === 'input').flatMap(({ records }) => records);
}

function zombieFate(view: RunView): Reading {
  const [ended] = eventsOf(view, 'zombie-ended');
  if (!ended) return 'none';
  if (!ended.error) return 'wrote';
  return /FENCED|EPOCH/.test(ended.error) ? 'fenced' : 'failed';
}

function secondsUntilTold(view: RunView, message: number): Reading {
  const begun = eventsOf(view, 'unit-begun').find(involving(message));
  const told = eventsOf(view, 'told').findLast(involving(message));
  return begun && told ? Math.floor((told.t - begun.t) / 1000) : 'none';
}

function mostInFlight({ timeline }: RunView): Reading {
  const open = new Set<number>();
  let most = 0;
  for (const event of timeline.events) {
    if (event.type === 'request' && event.acks !== 0) most = Math.max(most, open.add(event.request).size);
    if (event.type === 'delivered' || event.type === 'dropped') open.delete(event.request);
  }
  return most;
}

/** What a question can ask of a finished run. docs/workshops.md describes each. */
export const MEASURES = {
  copies: (view, message) => copiesIn(view, 'input', message).length,
  outputCopies: (view, message) => copiesIn(view, 'output', message).length,
  bookings: (view, message) =>
    eventsOf(view, 'booked').filter((event) => event.message === message && !event.ignored).length,
  attempts: (view, message) => batchesOf(view, message).length,
  told: (view, message) => eventsOf(view, 'told').findLast(involving(message))?.outcome ?? 'none',
  fate: (view, message) => view.judge.listsOf(message).log[0] ?? 'once',
  offset: (view, message) => copiesIn(view, 'input', message)[0]?.offset ?? 'none',
  sequence: (view, message) => {
    const batch = batchesOf(view, message).at(-1);
    return batch && batch.producerId >= 0 ? batch.sequence : 'none';
  },
  producerIds: (view, message) =>
    new Set(batchesOf(view, message).flatMap(({ producerId }) => (producerId < 0 ? [] : [producerId]))).size,
  seconds: secondsUntilTold,
  zombie: zombieFate,
  mostInFlight,
  allCopies: (view) => view.judge.counters().copies,
  allBookings: (view) => view.judge.counters().ledger?.bookings ?? 0,
  allLost: (view) => view.verdict().log.lost.length,
  allFailed: (view) => view.verdict().log.failed.length,
  allOffsets: (view) => inputRecords(view).length,
  allMarkers: (view) => inputRecords(view).filter(({ event }) => event.type === 'marker').length,
} satisfies Record<string, (view: RunView, message: number) => Reading>;

export type MeasureName = keyof typeof MEASURES;

export const MEASURE_NAMES = Object.keys(MEASURES) as MeasureName[];

/** The words that a measure can give. All others give a whole number. */
export const MEASURE_WORDS: Partial<Record<MeasureName, string[]>> = {
  told: ['success', 'error', 'aborted', 'forgotten'],
  fate: ['once', 'lost', 'duplicated', 'reordered', 'failed', 'writtenDespiteError', 'aborted'],
  zombie: ['wrote', 'fenced', 'failed'],
};

export function measure(view: RunView, name: MeasureName, message: number): string {
  return String(MEASURES[name](view, message));
}
