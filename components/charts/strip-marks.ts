import { type ChipContent, chipWidth, NEUTRAL } from '@/components/marks/chip';
import { nameOf } from '@/components/marks/picture';
import { textWidth } from '@/components/marks/text-width';
import { OUTCOMES, type OutcomeKind } from '@/components/ui/outcome';
import type { Translator } from '@/lib/i18n';
import { attemptOutcome } from '@/lib/view/outcomes';
import type { Trace } from '@/lib/view/requests';
import type { RunView } from '@/lib/view/run-view';

export const STRIP_CHIP = 22;
const DOT = 8;
const GAP = 4;
const ARROW = 18;

/** One request on a strip. */
export interface StripMark {
  trace: Trace;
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

/** A strip's marks at their times, moved only as far as they must to stand clear of each other. */
export function stripMarks(t: Translator, view: RunView, width: number, endMs: number): StripMark[] {
  const all = view.requests.traces.map((trace, index, traces) => markOf(t, view, trace, traces[index + 1]));
  const notable = (mark: StripMark): boolean => mark.outcome !== 'stored' && mark.outcome !== 'marker';
  const terse = all.map((mark) => ({ ...mark, mishap: mark.mishap && { ...mark.mishap, text: '' } }));
  const needed = (marks: StripMark[]): number =>
    marks.reduce((sum, mark) => sum + mark.half + reach(mark), 0);
  const fitting = [all, terse].find((marks) => needed(marks) <= width);
  const timeX = (mark: StripMark): number => (mark.trace.sent.t / endMs) * width;
  if (!fitting) {
    const slots = terse.map((mark): [string, StripMark] => {
      const chip =
        notable(mark) && mark.outcome
          ? { ...mark.chip, paint: mark.chip?.paint ?? NEUTRAL, text: undefined }
          : undefined;
      const key = `${mark.outcome}:${Math.round(timeX(mark) / DOT)}`;
      return [key, { ...mark, chip, mishap: undefined, x: timeX(mark) }];
    });
    return [...new Map(slots).values()].sort((a, b) => Number(notable(a)) - Number(notable(b)));
  }
  let edge = 0;
  for (const mark of fitting) {
    mark.x = Math.max(timeX(mark), edge + mark.half);
    edge = mark.x + reach(mark);
  }
  edge = width;
  for (const mark of fitting.toReversed()) {
    mark.x = Math.min(mark.x, edge - reach(mark));
    edge = mark.x - mark.half;
  }
  return fitting;
}

/** Where a mishap's text ends, from the mark's centre. */
export function mishapEnd({ half, mishap }: StripMark): number {
  return half + (mishap ? STRIP_CHIP + (mishap.text ? 6 + textWidth(mishap.text, 11.5) : 0) : 0);
}

function reach(mark: StripMark): number {
  return mishapEnd(mark) + (mark.mishap && mark.retried ? ARROW : 0) + GAP;
}

function markOf(t: Translator, view: RunView, trace: Trace, next: Trace | undefined): StripMark {
  const outcome = outcomeOf(view, trace);
  const chip = chipOf(trace, outcome);
  const retried = next?.sent.api === trace.sent.api && next.sent.messages[0] === trace.sent.messages[0];
  const mishap = outcome === 'lost' ? undefined : mishapOf(t, trace);
  return {
    trace,
    chip,
    outcome,
    mishap,
    retried,
    x: 0,
    half: (chip ? chipWidth(chip, STRIP_CHIP) : DOT) / 2,
  };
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
