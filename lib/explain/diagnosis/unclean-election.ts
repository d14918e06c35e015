import type { EventOf } from '@/lib/core/events/types';
import type { Anomaly } from '@/lib/core/view/anomalies';
import { isCopy, type LogRecord } from '@/lib/core/view/logs';
import type { RunView } from '@/lib/core/view/run-view';
import { uncleanElections } from './elections';
import type { Evidence } from './evidence';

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

function recordsThatFell({ view, message, records, readings }: Evidence, anomaly: Anomaly): LogRecord[] {
  if (anomaly === 'log.lost') return records.filter((record) => lostItsCommit(view, record));
  const outputs = anomaly === 'output.lost' ? view.logs.recordsOf('output', message) : [];
  return [
    ...outputs.filter((record) => record.cut || lostItsCommit(view, record)),
    ...records.filter((record) => readings.length === 0 && isCopy(record) && hasUsedOffset(view, record)),
  ];
}

/** What its winner lacked was not the message's record, but its commit, its output, or what stood at its offset. */
export function uncleanElectionBehind(
  evidence: Evidence,
  anomaly: Anomaly,
): EventOf<'leadership'> | undefined {
  const elections = uncleanElections(evidence.view);
  const fallen = elections.length > 0 ? recordsThatFell(evidence, anomaly) : [];
  return elections.findLast(({ topic, partition }) =>
    fallen.some(({ event }) => event.topic === topic && event.partition === partition),
  );
}
