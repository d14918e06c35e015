import { createContext, type ReactNode, use } from 'react';
import { usePlotArea, useXAxisScale } from 'recharts';
import { useTranslations } from 'use-intl';
import { MUTED, STRONG, SUNKEN } from '@/components/pictures/marks/chip';
import { textWidth } from '@/components/pictures/marks/text-width';
import { waitText } from '@/components/pictures/marks/wait-text';
import { FOLDED_MS, Pace } from '@/lib/core/view/pace';

const LABEL_SIZE = 10;
const LEAST_BAND_PIXELS = 4;

/** That of the run in the charts. Their scales are in the time that is shown. */
export const ChartPace = createContext(new Pace());

/** A band for each folded wait, with its real length above it where there is room. */
export function FoldedWaits(): ReactNode {
  const t = useTranslations();
  const { waits } = use(ChartPace);
  const [scale, area] = [useXAxisScale(), usePlotArea()];
  if (!scale || !area) return null;
  const width = (scale(FOLDED_MS) ?? 0) - (scale(0) ?? 0);
  let bandsEnd = Number.NEGATIVE_INFINITY;
  let labelsEnd = 0;
  return waits.map(({ from, to, shownFrom }) => {
    const x = scale(shownFrom) ?? 0;
    if (width < LEAST_BAND_PIXELS && x < bandsEnd + LEAST_BAND_PIXELS) return null;
    bandsEnd = x + width;
    const wait = waitText(t, to - from);
    const label = `» ${wait}`;
    const half = textWidth(label, LABEL_SIZE) / 2;
    const centre = Math.min(x + width / 2, area.x + area.width - half);
    const labelled = centre - half >= labelsEnd;
    if (labelled) labelsEnd = centre + half + LABEL_SIZE;
    const edges = `M${x} ${area.y}v${area.height}m${width} 0v${-area.height}`;
    return (
      <g key={from} data-fold>
        <title>{t('playback.folded', { wait })}</title>
        <rect x={x} y={area.y} width={width} height={area.height} fill={SUNKEN} />
        <path d={edges} stroke={STRONG} strokeDasharray="2 3" />
        {labelled && (
          <text x={centre} y={area.y - 2} textAnchor="middle" fontSize={LABEL_SIZE} fill={MUTED}>
            {label}
          </text>
        )}
      </g>
    );
  });
}
