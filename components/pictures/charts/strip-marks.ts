import { type ChipContent, chipWidth, NEUTRAL } from '@/components/pictures/marks/chip';
import { nameOf } from '@/components/pictures/marks/picture';
import { textWidth } from '@/components/pictures/marks/text-width';
import { OUTCOMES, type OutcomeKind } from '@/components/ui/outcome';
import { attemptOutcome } from '@/lib/core/view/outcomes';
import type { Trace } from '@/lib/core/view/requests';
import type { RunView } from '@/lib/core/view/run-view';
import type { Translator } from '@/lib/i18n';
import { roundTicks } from './ticks';

export const STRIP_CHIP = 22;
const DOT = 8;
const GAP = 4;
const ARROW = 22;
const MOST_PADDING = 48;

/** One request on a strip. */
export interface StripMark {
  trace: Trace;
  /** The highest message sent so far, so that a late retry stands where it happened. */
  column: number;
  /** None for a plain dot. */
  chip: ChipContent | undefined;
  outcome: OutcomeKind | undefined;
  /** What went wrong with it, told in the gap behind it. */
  mishap: { text: string; lost: boolean } | undefined;
  /** The next mark is its retry. */
  retried: boolean;
  /** Its centre, and how far it reaches to either side without its mishap. */
  x: number;
  half: number;
}

export interface Strips {
  rows: StripMark[][];
  /** Where the requests of a message begin, in every row. */
  ticks: { message: number; x: number }[];
}

/** The runs' requests in order, lined up by message, so that the same transfer can be compared down the rows. */
export function layOutStrips(t: Translator, views: RunView[], width: number): Strips {
  const rows = views.map((view) => marksOf(t, view));
  const planned = Math.max(1, ...views.map((view) => view.scenario.application.messages));
  const terse = rows.map((marks) =>
    marks.map((mark) => ({ ...mark, mishap: mark.mishap && { ...mark.mishap, text: '' } })),
  );
  return inColumns(rows, width, planned) ?? inColumns(terse, width, planned) ?? thinned(rows, width, planned);
}

function inColumns(rows: StripMark[][], width: number, planned: number): Strips | undefined {
  const widths = new Map<number, number>();
  for (const marks of rows) {
    const used = new Map<number, number>();
    for (const mark of marks) {
      mark.x = (used.get(mark.column) ?? Math.max(0, STRIP_CHIP / 2 - mark.half)) + mark.half;
      used.set(mark.column, mark.x + reach(mark));
      widths.set(mark.column, Math.max(widths.get(mark.column) ?? 0, mark.x + reach(mark)));
    }
  }
  const spare = width - [...widths.values()].reduce((sum, each) => sum + each, 0);
  if (spare < 0) return undefined;
  const padding = Math.min(MOST_PADDING, spare / Math.min(planned, widths.size + 1));
  const starts = new Map<number, number>();
  let edge = 0;
  for (const [column, each] of [...widths].sort(([a], [b]) => a - b)) {
    starts.set(column, edge);
    edge += each + padding;
  }
  return {
    rows: rows.map((marks) => marks.map((mark) => ({ ...mark, x: mark.x + (starts.get(mark.column) ?? 0) }))),
    ticks: [...starts].map(([message, x]) => ({ message, x: x + STRIP_CHIP / 2 })),
  };
}

/** Too many to tell apart: each stretch keeps one bare mark of every outcome, the anomalies on top. */
function thinned(rows: StripMark[][], width: number, planned: number): Strips {
  const xOf = (message: number): number => (message / planned) * (width - STRIP_CHIP);
  const isAnomaly = ({ outcome }: StripMark): boolean =>
    outcome !== undefined && outcome !== 'stored' && outcome !== 'marker';
  const thin = (marks: StripMark[]): StripMark[] => {
    const slots = new Map(
      marks.map((mark) => [`${mark.outcome}:${Math.round(xOf(mark.column) / DOT)}`, mark]),
    );
    return [...slots.values()]
      .sort((a, b) => Number(isAnomaly(a)) - Number(isAnomaly(b)))
      .map((mark) => {
        const chip = mark.chip && isAnomaly(mark) ? { ...mark.chip, text: undefined } : undefined;
        return { ...mark, chip, mishap: undefined, x: xOf(mark.column) };
      });
  };
  const ticks = roundTicks(planned, 10).slice(1);
  return { rows: rows.map(thin), ticks: ticks.map((message) => ({ message, x: xOf(message) })) };
}

/** Where a mishap's text ends, from the mark's centre. */
export function mishapEnd({ half, mishap }: StripMark): number {
  return half + (mishap ? STRIP_CHIP + (mishap.text ? 6 + textWidth(mishap.text, 11.5) : 0) : 0);
}

function reach(mark: StripMark): number {
  return mishapEnd(mark) + (mark.mishap && mark.retried ? ARROW : 0) + GAP;
}

function marksOf(t: Translator, view: RunView): StripMark[] {
  let column = 1;
  return view.requests.traces.map((trace, index, traces) => {
    const { api, messages } = trace.sent;
    const next = traces[index + 1]?.sent;
    const outcome = outcomeOf(view, trace);
    const chip = chipOf(trace, outcome);
    column = Math.max(column, messages[0] ?? 0);
    return {
      trace,
      column,
      chip,
      outcome,
      mishap: outcome === 'lost' ? undefined : mishapOf(t, trace),
      retried: next?.api === api && next.messages[0] === messages[0],
      x: 0,
      half: (chip ? chipWidth(chip, STRIP_CHIP) : DOT) / 2,
    };
  });
}

function outcomeOf(view: RunView, trace: Trace): OutcomeKind | undefined {
  const [attempt] = trace.attempts;
  if (!attempt) return trace.answered?.error === null ? 'marker' : undefined;
  const message = attempt.batch.messages[0] ?? 0;
  const { log } = view.judge.listsOf(message);
  const isLast = view.requests.attemptsOf(message).at(-1) === attempt;
  if (isLast && log.includes('lost')) return 'lost';
  const outcome = attemptOutcome(view, attempt);
  if (outcome === 'refused') return 'failed';
  if (outcome === 'lost') return isLast && log.includes('failed') ? 'failed' : undefined;
  return outcome === 'underWay' || outcome === 'unknown' ? undefined : outcome;
}

function chipOf({ attempts, sent }: Trace, outcome: OutcomeKind | undefined): ChipContent | undefined {
  const batch = attempts[0]?.batch;
  const look = outcome && OUTCOMES[outcome];
  if (!batch) return { paint: look?.svg ?? NEUTRAL, Icon: OUTCOMES.marker.Icon };
  const sequence = batch.producerId >= 0 ? String(batch.sequence) : undefined;
  if (!look || outcome === 'stored')
    return sequence ? { paint: look?.svg ?? NEUTRAL, text: sequence } : undefined;
  return { paint: look.svg, Icon: look.Icon, text: sequence ?? nameOf(sent.messages) };
}

function mishapOf(t: Translator, { sent, dropped, timedOut, delivered, closed }: Trace): StripMark['mishap'] {
  const name = sent.api === 'produce' ? nameOf(sent.messages) : sent.commit ? 'commit' : 'abort';
  if (timedOut) return { text: t('charts.strips.timedOut', { name }), lost: false };
  if (delivered?.error) return { text: t('charts.strips.error', { name }), lost: false };
  if (delivered) return undefined;
  if (dropped) return { text: t(`charts.strips.${dropped.leg}Lost`, { name }), lost: true };
  return closed && { text: t('charts.strips.cut', { name }), lost: true };
}
