import Papa from 'papaparse';
import { EVENTS_VERSION } from '@/lib/core/events/migrations';
import type { RunEvent } from '@/lib/core/events/types';

type Cell = string | number | boolean | null | undefined;

/** With the mark by which Excel knows UTF-8. Text that a spreadsheet would take for a formula gets a leading `'`. */
export function csvText(rows: Cell[][]): string {
  return `\uFEFF${Papa.unparse(rows, { escapeFormulae: /^\s*[=+\-@]|^[\t\r]/ })}\r\n`;
}

const COLUMNS = [
  'request',
  'producer',
  'consumer',
  'broker',
  'topic',
  'partition',
  'offset',
  'producerId',
  'epoch',
  'sequence',
  'attempt',
  'error',
  'title',
];

/** A request or an answer gets a row for each of its partitions. */
function rowsOf(event: RunEvent): Record<string, unknown>[] {
  if (event.type === 'started') return [{ ...event, title: event.scenario.title }];
  if (event.type === 'request' && event.batches.length > 0) {
    return event.batches.map((batch) => ({ ...event, batches: undefined, ...batch }));
  }
  if (event.type === 'answered' && event.partitions.length > 0) {
    return event.partitions.map((answer) => ({ ...event, partitions: undefined, ...answer }));
  }
  return [{ ...event }];
}

function cellsOf({ t, type, messages, message, first, last, ...rest }: Record<string, unknown>): Cell[] {
  const span = first === last ? first : `${first}..${last}`;
  const others = Object.entries(rest).filter(([key, value]) => !COLUMNS.includes(key) && value !== undefined);
  const details = others.length > 0 ? JSON.stringify(Object.fromEntries(others)) : '';
  const named = Array.isArray(messages) ? messages.join(' ') : (message ?? span);
  return [EVENTS_VERSION, t, type, named, ...COLUMNS.map((column) => rest[column]), details] as Cell[];
}

export function eventsCsv(events: RunEvent[]): string {
  return csvText([
    ['eventsVersion', 'ms', 'type', 'messages', ...COLUMNS, 'details'],
    ...events.flatMap(rowsOf).map(cellsOf),
  ]);
}
