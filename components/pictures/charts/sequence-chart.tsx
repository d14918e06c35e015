import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { STRONG } from '@/components/pictures/marks/chip';
import type { PictureProps } from '@/components/pictures/marks/picture';
import { OUTCOMES } from '@/components/ui/outcome';
import { type SequenceSeries, sequenceSeries } from '@/lib/core/view/sequence-series';
import type { Translator } from '@/lib/i18n';
import { ChartFrame } from './chart-frame';
import { DataLine } from './data-line';
import { SequenceMarks } from './sequence-marks';
import { axisEnd } from './ticks';

const NO_SERIES: SequenceSeries = { lines: [], marks: [], latest: undefined };

export function SequenceChart({ view, endMs, ...selection }: PictureProps & { endMs: number }): ReactNode {
  const t = useTranslations();
  const series = view ? sequenceSeries(view) : NO_SERIES;
  const highest = Math.max(4, ...[...series.lines.flat(), ...series.marks].map(({ value }) => value));
  const mixed = new Set(series.lines.map(([first]) => first?.idempotent)).size > 1;
  return (
    <ChartFrame
      name="sequence"
      title={t('charts.sequence.title')}
      note={noteOn(t, series, mixed)}
      endMs={endMs}
      top={axisEnd(highest, view?.settled === false)}
    >
      {series.lines.map((points, index) => (
        <DataLine
          key={index}
          steps={points}
          stroke={points[0]?.idempotent ? OUTCOMES.stored.svg.text : STRONG}
        />
      ))}
      <SequenceMarks series={series} mixed={mixed} {...selection} />
    </ChartFrame>
  );
}

function noteOn(t: Translator, { latest, lines }: SequenceSeries, mixed: boolean): string {
  if (!latest) return t('charts.sequence.empty');
  const { producerId, epoch } = latest.batch;
  if (producerId < 0) return t('charts.sequence.none');
  if (lines.length > 1 && !mixed) return t('charts.sequence.several');
  return t('charts.producer', { id: String(producerId), epoch });
}
