import type { Trial } from '@/lib/explore/trial';
import { isAbsorbed, type Weakness, weaknessesOf } from '@/lib/explore/weaknesses';
import { range } from '@/lib/range';
import { findingsOf } from '@/lib/verdict/findings';

/** What it took to come through. */
export type Effort =
  'ignored' | 'deduplicated' | 'aborted' | 'repeated' | 'waited' | 'retries' | 'one-replica' | 'none';

export type CellOutcome =
  | { kind: 'broken'; weakness: Weakness }
  /** The sender got an error, and nothing was stored. */
  | { kind: 'refused' | 'failed'; count: number }
  | { kind: 'intact'; effort: Effort; count: number };

function effortOf({ view, result }: Trial): { effort: Effort; count: number } {
  const { events } = view.timeline;
  const { topic } = result.scenario;
  const { deduplicated, retries } = view.judge.counters();
  const abortedRecords = range(0, topic.partitions - 1)
    .flatMap((partition) => view.logs.of({ topic: 'input', partition }).records)
    .filter(({ message, transaction }) => message > 0 && transaction?.state === 'aborted');
  const repeated = events.some((event) => event.type === 'unit-begun' && event.again);
  const shrunk = events.some((event) => event.type === 'broker' && event.state === 'stopped');
  const efforts: [Effort, number][] = [
    ['ignored', events.filter((event) => event.type === 'booked' && event.ignored).length],
    ['deduplicated', deduplicated],
    ['aborted', abortedRecords.length],
    ['repeated', Number(repeated)],
    ['waited', shrunk ? retries : 0],
    ['retries', retries],
    ['one-replica', Number(shrunk)],
  ];
  const [effort, count] = efforts.find(([, times]) => times > 0) ?? ['none', 0];
  return { effort, count };
}

export function outcomeOf(trial: Trial): CellOutcome {
  const weakness = weaknessesOf(trial).find((found) => !isAbsorbed(found, trial));
  if (weakness) return { kind: 'broken', weakness };
  const failure = findingsOf(trial.view).find(({ list }) => list === 'failed');
  if (failure)
    return { kind: failure.wording === 'refused' ? 'refused' : 'failed', count: failure.messages.length };
  return { kind: 'intact', ...effortOf(trial) };
}
