import { X, Zap } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { CARD, Chip, HAIRLINE, INK, MONO, MUTED, STRONG, symbol } from '@/components/pictures/marks/chip';
import { CardHeading } from '@/components/ui/card';
import { OUTCOMES, type OutcomeKind, OutcomeLegend } from '@/components/ui/outcome';
import { useSize } from '@/components/ui/use-size';
import type { RunView } from '@/lib/core/view/run-view';
import type { Translator } from '@/lib/i18n';
import { layOutStrips, mishapEnd, STRIP_CHIP, type StripMark } from './strip-marks';

const LEFT = 200;
const RIGHT = 84;
const AXIS = 22;
const TICK_WIDTH = 48;
const LEGEND: OutcomeKind[] = ['stored', 'duplicated', 'lost', 'deduplicated', 'aborted', 'failed', 'marker'];

interface StripRow {
  name: string;
  view: RunView;
}

/** Every request of several runs, lined up by message. */
export function AttemptStrips({ rows }: { rows: StripRow[] }): ReactNode {
  const t = useTranslations();
  const [ref, size] = useSize();
  const { width, height } = size;
  const plotWidth = Math.max(1, width - LEFT - RIGHT);
  const rowHeight = (height - AXIS) / rows.length;
  const views = rows.map(({ view }) => view);
  const { rows: strips, ticks } = layOutStrips(t, views, plotWidth);
  const seen = new Set(strips.flat().map(({ outcome }) => outcome));
  return (
    <div className="flex size-full min-h-0 flex-col gap-1">
      <CardHeading title={t('charts.strips.title')} note={t('charts.strips.note')}>
        <OutcomeLegend outcomes={LEGEND.filter((outcome) => seen.has(outcome))} />
      </CardHeading>
      <div ref={ref} className="relative min-h-0 flex-1">
        {width > 0 && (
          <svg {...size} className="absolute" role="img" aria-label={t('charts.strips.title')}>
            {rows.map((row, index) => (
              <g key={index} transform={`translate(0 ${Math.round(rowHeight * (index + 0.5))})`}>
                <Strip {...row} marks={strips[index] ?? []} width={width} />
              </g>
            ))}
            <g transform={`translate(${LEFT} ${height - AXIS + 2})`} fontSize={11} fill={MUTED}>
              <line x2={plotWidth} stroke={HAIRLINE} />
              {ticks
                .filter((_, index) => index % Math.ceil((ticks.length * TICK_WIDTH) / plotWidth) === 0)
                .map(({ message, x }) => (
                  <g key={message} transform={`translate(${x} 0)`}>
                    <line y2={4} stroke={STRONG} />
                    <text y={16} textAnchor="middle" fontFamily={MONO}>
                      m{message}
                    </text>
                  </g>
                ))}
            </g>
          </svg>
        )}
      </div>
    </div>
  );
}

function wireFacts(t: Translator, view: RunView): string {
  const batch = view.requests.attempts.at(-1)?.batch;
  if (!batch) return '';
  if (batch.producerId < 0) return t('charts.strips.noSequence');
  return t('charts.producer', { id: String(batch.producerId), epoch: batch.epoch });
}

function Strip({ name, view, marks, width }: StripRow & { marks: StripMark[]; width: number }): ReactNode {
  const t = useTranslations();
  const count = view.totals.value('retries');
  const weight = count ? { fontWeight: 600, fill: INK } : { fontWeight: 400, fill: MUTED };
  const lastX = marks.length > 0 ? Math.max(...marks.map(({ x }) => x)) : width - LEFT - RIGHT;
  return (
    <>
      <foreignObject y={-16} width={LEFT - 12} height={32}>
        <p className="truncate font-semibold text-label">{name}</p>
        <p className="truncate text-fact text-muted">{wireFacts(t, view)}</p>
      </foreignObject>
      <g transform={`translate(${LEFT} 0)`}>
        <line x1={marks[0]?.x ?? 0} x2={lastX} stroke={HAIRLINE} />
        {marks.map((mark, index) => (
          <Mark key={mark.trace.sent.request} mark={mark} next={marks[index + 1]} />
        ))}
      </g>
      <text x={width} y={4} textAnchor="end" fontSize={12} {...weight}>
        {t('charts.retries.count', { count })}
      </text>
    </>
  );
}

function Mark({ mark, next }: { mark: StripMark; next: StripMark | undefined }): ReactNode {
  const { x, half, chip, outcome, mishap, retried } = mark;
  const textEnd = x + mishapEnd(mark);
  const tip = next ? next.x - next.half - 3 : 0;
  return (
    <>
      {mishap && (
        <>
          <line x1={x + half} x2={textEnd} stroke={CARD} strokeWidth={3} />
          <Chip x={x + half + 13} y={0} height={18} {...(mishap.lost ? symbol(X, 'lost') : symbol(Zap))} />
          <text x={x + half + STRIP_CHIP + 6} y={4} fontSize={12} fill={INK}>
            {mishap.text}
          </text>
          {retried && <path d={`M${textEnd + 4} 0H${tip}m-5 -3l5 3l-5 3`} fill="none" stroke={STRONG} />}
        </>
      )}
      {chip ? (
        <Chip x={x} y={0} height={STRIP_CHIP} {...chip} />
      ) : (
        <circle
          cx={x}
          r={3.5}
          fill={outcome ? OUTCOMES.stored.svg.text : CARD}
          stroke={outcome ? 'none' : STRONG}
          strokeWidth={1.5}
        />
      )}
    </>
  );
}
