import type { RunEvent, SentBatch, TopicRole } from '@/lib/core/events/types';
import { VERDICT_LISTS } from '@/lib/core/scenario/types';
import { harmOf } from '@/lib/core/view/anomalies';
import { isCopy, type LogRecord } from '@/lib/core/view/logs';
import type { RunView } from '@/lib/core/view/run-view';
import { overtakers, rebalances, stoppedPartitions } from './group-measures';

type Reading = string | number;

function batchesOf({ requests }: RunView, message: number): SentBatch[] {
  return requests.attemptsOf(message).map(({ batch }) => batch);
}

function copiesIn({ logs }: RunView, topic: TopicRole, message: number): LogRecord[] {
  return logs.recordsOf(topic, message).filter(isCopy);
}

function countOf({ timeline }: RunView, type: RunEvent['type']): number {
  return timeline.events.filter((event) => event.type === type).length;
}

function progressOf(view: RunView): Reading {
  if (!view.scenario.consumer) return 'none';
  return countOf(view, 'consumer-stuck') > 0 ? 'stuck' : 'done';
}

function zombieFate(view: RunView): Reading {
  const ended = view.timeline.events.find((event) => event.type === 'zombie-ended');
  if (!ended) return 'none';
  if (!ended.error) return 'wrote';
  return /FENCED|EPOCH/.test(ended.error) ? 'fenced' : 'failed';
}

function secondsUntilTold(view: RunView, message: number): Reading {
  const [begun] = view.timeline.of(message, 'unit-begun');
  const told = view.timeline.of(message, 'told').at(-1);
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
  bookings: (view, message) => view.timeline.of(message, 'booked').filter(({ ignored }) => !ignored).length,
  attempts: (view, message) => batchesOf(view, message).length,
  told: (view, message) => view.timeline.of(message, 'told').at(-1)?.outcome ?? 'none',
  fate: (view, message) =>
    view
      .anomaliesOf(message)
      .filter((anomaly) => anomaly.startsWith('log.'))
      .map(harmOf)[0] ?? 'once',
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
  allOffsets: (view) => view.logs.inputRecords().length,
  allMarkers: (view) => view.logs.inputRecords().filter(({ event }) => event.type === 'marker').length,
  ledgerFate: (view, message) =>
    view.judge.listsOf(message).ledger[0] ??
    (view.timeline.of(message, 'booked').length > 0 ? 'once' : 'none'),
  failures: (view, message) => view.timeline.of(message, 'booking-failed').length,
  deadLetters: (view, message) => copiesIn(view, 'deadLetter', message).length,
  overtakers,
  allUnbooked: (view) => view.verdict().ledger?.lost.length ?? 'none',
  refusedCommits: (view) => countOf(view, 'commit-thrown'),
  progress: progressOf,
  rebalances,
  stoppedPartitions,
  mostLag: (view) => view.group.lag.peak,
} satisfies Record<string, (view: RunView, message: number) => Reading>;

export type MeasureName = keyof typeof MEASURES;

export const MEASURE_NAMES = Object.keys(MEASURES) as MeasureName[];

/** The words that a measure can give. All others give a whole number. */
export const MEASURE_WORDS: Partial<Record<MeasureName, string[]>> = {
  told: ['success', 'error', 'aborted', 'forgotten'],
  fate: ['once', ...VERDICT_LISTS.log],
  zombie: ['wrote', 'fenced', 'failed'],
  ledgerFate: ['once', ...VERDICT_LISTS.ledger],
  progress: ['done', 'stuck'],
};

export function measure(view: RunView, name: MeasureName, message: number): string {
  return String(MEASURES[name](view, message));
}
