import type { ReactNode } from 'react';
import { Line } from 'recharts';
import { useTranslations } from 'use-intl';
import { STRONG } from '@/components/marks/chip';
import type { PictureProps } from '@/components/marks/picture';
import { OUTCOMES } from '@/components/ui/outcome';
import type { Translator } from '@/lib/i18n';
import { type SequencePoint, type SequenceSeries, sequenceSeries } from '@/lib/view/sequence-series';
import { ChartFrame, QUIET_LINE } from './chart-frame';
import { SequenceMarks } from './sequence-marks';

const NO_SERIES: SequenceSeries = { lines: [], marks: [], latest: undefined };

export function SequenceChart({ view, endMs, ...selection }: PictureProps & { endMs: number }): ReactNode {
  const t = useTranslations();
  const series = view ? sequenceSeries(view) : NO_SERIES;
  const highest = Math.max(4, ...[...series.lines.flat(), ...series.marks].map(({ value }) => value));
  const sequences = series.lines.filter(([first]) => first?.idempotent);
  const numbers = series.lines.filter(([first]) => !first?.idempotent);
  const mixed = sequences.length > 0 && numbers.length > 0;
  return (
    <ChartFrame
      name="sequence"
      title={t('charts.sequence.title')}
      note={noteOn(t, series, mixed)}
      endMs={endMs}
      top={highest}
      empty={!series.latest}
      overlay={<SequenceMarks series={series} mixed={mixed} {...selection} />}
    >
      <Line {...QUIET_LINE} data={joined(numbers)} dataKey="value" stroke={STRONG} />
      <Line {...QUIET_LINE} data={joined(sequences)} dataKey="value" stroke={OUTCOMES.stored.svg.text} />
    </ChartFrame>
  );
}

/** Many lines as one with gaps, which Recharts draws far faster. */
function joined(lines: SequencePoint[][]): { t: number; value: number | null }[] {
  const gap = { t: 0, value: null };
  return [gap, ...lines.flatMap((points) => [...points, gap])];
}

function noteOn(t: Translator, { latest, lines }: SequenceSeries, mixed: boolean): string {
  if (!latest) return t('charts.sequence.empty');
  const { producerId, epoch } = latest.batch;
  if (producerId < 0) return t('charts.sequence.none');
  if (lines.length > 1 && !mixed) return t('charts.sequence.several');
  return t('charts.producer', { id: String(producerId), epoch });
}
