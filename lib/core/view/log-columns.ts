import { firstIndex, getOrAdd } from '@/lib/collections';
import type { TopicRole } from '@/lib/core/events/types';
import type { LogRecord, PartitionLogView } from './logs';
import type { RunView } from './run-view';

/** A message that is missing from the log, at the place where it would have stood. */
export interface Gap {
  message: number;
  /** `cut`: a new leader lacked this record, but its message is not lost. */
  outcome: 'lost' | 'failed' | 'cut';
  /** The offset that follows it. */
  before: number;
  /** The record that it had, until a new leader lacked it. */
  record?: LogRecord;
}

export type Column = { record: LogRecord; gap?: undefined } | { gap: Gap; record?: LogRecord };

/** A log's records with its gaps between them. Any column is found without listing those before it. */
export class LogColumns {
  readonly count: number;
  private readonly gaps: Gap[];

  constructor(
    readonly log: PartitionLogView,
    gaps: Gap[],
  ) {
    this.gaps = gaps.toSorted(
      (a, b) => a.before - b.before || (a.record?.offset ?? a.message) - (b.record?.offset ?? b.message),
    );
    this.count = log.records.length + gaps.length;
  }

  at(column: number): Column | undefined {
    const passed = firstIndex(this.gaps, ({ before }, index) => before + index >= column);
    const gap = this.gaps[passed];
    if (gap && gap.before + passed === column) return { gap, record: gap.record };
    const record = this.log.records[column - passed];
    return record && { record };
  }

  columnOf(offset: number): number {
    return offset + firstIndex(this.gaps, ({ before }) => before > offset);
  }

  /** The column before which a pointer to this offset stands: right behind the record before, ahead of any gap. */
  edgeOf(offset: number): number {
    return offset === 0 ? 0 : this.columnOf(offset - 1) + 1;
  }

  gapColumnOf(message: number): number | undefined {
    const index = this.gaps.findIndex((gap) => gap.message === message);
    const gap = this.gaps[index];
    return gap && gap.before + index;
  }
}

export interface LogTable {
  partitions: LogColumns[];
  /** Missing messages that no request ever carried, so that their partition is not known. */
  unplaced: number[];
}

export function logTable(view: RunView): LogTable {
  const gaps = new Map(
    view.logs.partitions.map((log) => [
      log,
      log.cuts.flatMap(({ from, records }) => records.map((record) => cutGap(view, log, record, from))),
    ]),
  );
  const unplaced: number[] = [];
  const place = (topic: TopicRole, message: number, outcome: Gap['outcome']): void => {
    const records = view.logs.recordsOf(topic, message);
    if (records.some(({ cut }) => cut || outcome === 'failed')) return;
    const logs = view.logs.partitions.filter((log) => log.topic === topic);
    const partition = view.requests.attemptsOf(message).at(-1)?.batch.partition;
    const log = logs.length === 1 ? logs[0] : logs.find((candidate) => candidate.partition === partition);
    if (log) getOrAdd(gaps, log, () => []).push({ message, outcome, before: log.placeOf(message) });
    else if (topic === 'input') unplaced.push(message);
  };
  const { log, output } = view.verdict();
  for (const message of log.lost) place('input', message, 'lost');
  for (const message of log.failed) place('input', message, 'failed');
  for (const message of output?.lost ?? []) place('output', message, 'lost');
  return { partitions: [...gaps].map(([partition, list]) => new LogColumns(partition, list)), unplaced };
}

function cutGap(view: RunView, log: PartitionLogView, record: LogRecord, from: number): Gap {
  const lists = view.judge.listsOf(record.message);
  const harm = log.topic === 'input' ? lists.log : lists.output;
  const outcome = harm.find((list) => list === 'lost' || list === 'failed') ?? 'cut';
  return { message: record.message, outcome, before: Math.min(from, log.records.length), record };
}

/** Where the message's gap or its latest record stands. */
export function columnOfMessage(
  view: RunView,
  { partitions }: LogTable,
  message: number,
): { row: number; column: number } | undefined {
  const record = view.logs.recordsOf('input', message).findLast(({ cut }) => !cut);
  for (const [row, columns] of partitions.entries()) {
    const holds = record && columns.log.records[record.offset] === record;
    const column = columns.gapColumnOf(message) ?? (holds ? columns.columnOf(record.offset) : undefined);
    if (column !== undefined) return { row, column };
  }
  return undefined;
}
