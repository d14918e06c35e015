import type { Anomaly } from '@/lib/core/view/anomalies';
import { isCopy, type LogRecord } from '@/lib/core/view/logs';
import type { RunView } from '@/lib/core/view/run-view';
import type { Evidence } from './evidence';

/** A replica outside the ISR has become leader. Kafka promises nothing across that. */
export function hadUncleanElection({ timeline }: RunView): boolean {
  const inSync = new Map<string, number[]>();
  return timeline.surroundings('leadership').some(({ topic, partition, leader, isr }) => {
    const before = inSync.get(`${topic}:${partition}`);
    if (isr.length > 0) inSync.set(`${topic}:${partition}`, isr);
    return leader !== null && before?.includes(leader) === false;
  });
}

function cutBeside({ logs }: RunView, { event }: LogRecord): LogRecord[] {
  return logs.of(event).cuts.flatMap(({ records }) => records);
}

function lostItsCommit(view: RunView, record: LogRecord): boolean {
  return cutBeside(view, record).some(
    ({ event, transaction }) => event.type === 'marker' && event.commit && transaction === record.transaction,
  );
}

/** Another record had its offset before, so the group may be past it. */
function hasUsedOffset(view: RunView, record: LogRecord): boolean {
  return cutBeside(view, record).some(({ offset }) => offset === record.offset);
}

/** What the new leader lacked was not the message's record, but its commit, its output, or what stood at its offset. */
export function fellToUncleanElection(
  { view, message, records, readings }: Evidence,
  anomaly: Anomaly,
): boolean {
  if (!hadUncleanElection(view)) return false;
  if (anomaly === 'log.lost') return records.some((record) => lostItsCommit(view, record));
  const outputs = anomaly === 'output.lost' ? view.logs.recordsOf('output', message) : [];
  if (outputs.some((record) => record.cut || lostItsCommit(view, record))) return true;
  return readings.length === 0 && records.some((record) => isCopy(record) && hasUsedOffset(view, record));
}
