import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { CARD, Chip, INK, MUTED, STRONG } from '@/components/pictures/marks/chip';
import { keyMaker } from '@/components/pictures/marks/keys';
import type { PictureProps } from '@/components/pictures/marks/picture';
import { Selectable, SelectableGroup } from '@/components/pictures/marks/selectable';
import { textWidth } from '@/components/pictures/marks/text-width';
import { OUTCOMES } from '@/components/ui/outcome';
import type { SequencePoint, SequenceSeries } from '@/lib/core/view/sequence-series';
import type { Translator } from '@/lib/i18n';
import { ChartLabel, usePlot } from './chart-frame';
import { boxesAlong, placeLabels, squareAround } from './place-labels';

const MARK_SIZE = 16;
const PIXELS_FOR_A_DOT = 5;
const MOST_SYMBOLS = 30;
const MOST_LABELS = 6;

type Mark = SequenceSeries['marks'][number];

type Label = { point: SequencePoint; text: string; color: string; weight: number };

interface SequenceMarksProps extends Omit<PictureProps, 'view'> {
  series: SequenceSeries;
  /** Some lines are sequences and some message numbers, so each says which it is. */
  mixed: boolean;
}

export function SequenceMarks({ series, mixed, selected, onSelect }: SequenceMarksProps): ReactNode {
  const t = useTranslations();
  const plot = usePlot();
  if (!plot) return null;
  const { area, at } = plot;
  const points = series.lines.flat();
  const dots = points.length * PIXELS_FOR_A_DOT <= area.width ? points : [];
  const crowded = series.marks.length > MOST_SYMBOLS;
  const isPlain = ({ mark }: Mark): number => Number(mark === 'retry');
  const marks = series.marks.toSorted((a, b) => isPlain(b) - isPlain(a));
  const wishes: Label[] = [
    ...marks
      .toReversed()
      .sort((a, b) => Number(b.message === selected) - Number(a.message === selected))
      .slice(0, crowded ? 1 : MOST_LABELS)
      .map((mark) => ({ point: mark, text: labelOf(t, mark), color: colorOf(mark), weight: 600 })),
    ...(mixed ? lineNames(t, series) : []),
  ];
  const labels = placeLabels(
    wishes.map((wish) => ({ ...wish, ...at(wish.point), width: textWidth(wish.text, 11) })),
    { ...area, y: 0, height: area.y + area.height },
    marks.map((mark) => squareAround(at(mark), MARK_SIZE)),
    series.lines.flatMap((line) => boxesAlong(line.map(at))),
  );
  const keyOf = keyMaker();
  return (
    <>
      {dots.map((point) => (
        <circle
          key={keyOf(`${point.t}:${point.message}`)}
          cx={at(point).x}
          cy={at(point).y}
          r={point.message === selected ? 3.5 : 2.5}
          fill={mixed && !point.idempotent ? STRONG : OUTCOMES.stored.svg.text}
          stroke={point.message === selected ? INK : 'none'}
        />
      ))}
      <SelectableGroup label={t('common.marks')} empty={marks.length === 0}>
        {marks.map((mark) => (
          <Selectable
            key={keyOf(`${mark.t}:${mark.message}:${mark.mark}`)}
            label={labelOf(t, mark)}
            onSelect={() => onSelect(mark.message)}
          >
            <MarkSymbol mark={mark} {...at(mark)} small={crowded} outlined={mark.message === selected} />
          </Selectable>
        ))}
      </SelectableGroup>
      {labels.map(({ box, text, color, weight }) => (
        <ChartLabel key={`${box.x}:${box.y}`} x={box.x} y={box.y + 10} fontWeight={weight} fill={color}>
          {text}
        </ChartLabel>
      ))}
    </>
  );
}

interface MarkSymbolProps {
  mark: Mark;
  x: number;
  y: number;
  small: boolean;
  outlined: boolean;
}

function MarkSymbol({ mark, x, y, small, outlined }: MarkSymbolProps): ReactNode {
  if (mark.mark === 'retry')
    return <circle cx={x} cy={y} r={3.5} fill={CARD} stroke={INK} strokeWidth={1.5} />;
  const { svg, Icon } = OUTCOMES[mark.mark];
  if (small) return <Chip x={x} y={y} height={8} paint={{ ...svg, stroke: svg.text, dash: undefined }} />;
  return <Chip x={x} y={y} height={MARK_SIZE} paint={svg} Icon={Icon} outlined={outlined} />;
}

function colorOf({ mark }: Mark): string {
  return mark === 'retry' ? INK : OUTCOMES[mark].svg.text;
}

function labelOf(t: Translator, { mark, message, value, repeated }: Mark): string {
  const values = { name: `m${message}`, sequence: String(value) };
  if (mark === 'lost') return t(repeated ? 'charts.sequence.lostAsRepeat' : 'charts.sequence.lost', values);
  if (mark === 'failed') return t('charts.sequence.failed', values);
  return t(repeated ? 'charts.sequence.repeated' : 'charts.sequence.again', values);
}

/** A name at the middle of the latest line of each sort. */
function lineNames(t: Translator, { lines }: SequenceSeries): Label[] {
  return [true, false].flatMap((idempotent) => {
    const line = lines.findLast(([first]) => first?.idempotent === idempotent) ?? [];
    const point = line[Math.floor(line.length / 2)];
    const text = t(idempotent ? 'charts.sequence.sequenceLine' : 'charts.sequence.messageLine');
    return point ? [{ point, text, color: idempotent ? OUTCOMES.stored.svg.text : MUTED, weight: 400 }] : [];
  });
}
