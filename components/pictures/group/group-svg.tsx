import { BookText, Landmark } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { INK, MUTED } from '@/components/pictures/marks/chip';
import { SelectableGroup } from '@/components/pictures/marks/selectable';
import type { NumberedStep } from '@/components/pictures/marks/step-badges';
import type { RunView } from '@/lib/core/view/run-view';
import { range } from '@/lib/range';
import { GroupMark, LagArea, TimeAxis } from './backdrop';
import { GROUP_LANE } from './collect';
import { compose } from './compose';
import { LaneMark } from './lane-mark';
import { BAND, MemberLane } from './member-lane';
import { scaleOf } from './scale';
import {
  AXIS,
  GENERATION_ROW,
  gutterOf,
  type Heights,
  isNarrow,
  laneCount,
  ledgerLane,
  titleRowsOf,
} from './sizes';

interface GroupSvgProps {
  view: RunView;
  focus: number | null;
  width: number;
  heights: Pick<Heights, 'lane' | 'lag'>;
  steps?: readonly NumberedStep[];
  onSelect?(message: number): void;
}

/** The members over time. Like the flow, it needs no browser. */
export function GroupSvg({
  view,
  focus,
  width: fullWidth,
  heights,
  steps = [],
  onSelect,
}: GroupSvgProps): ReactNode {
  const t = useTranslations();
  const { group, scenario, timeline } = view;
  const [gutter, narrow] = [gutterOf(fullWidth), isNarrow(fullWidth)];
  const width = fullWidth - gutter - 1;
  const titleRows = titleRowsOf(heights.lane);
  const composition = compose({ view, t, focus, steps }, width, titleRows);
  const { placed } = composition;
  const along = { view, composition, width, scale: scaleOf(composition, width) };
  const members = range(1, laneCount(view));
  const ledger = ledgerLane(view);
  const below = (heights.lane - BAND) / 2 - (titleRows === 1 ? 8 : 0);
  const yOf = (member: number): number =>
    Math.round(GENERATION_ROW + member * heights.lane - below - BAND / 2);
  const floor = GENERATION_ROW + members.length * heights.lane + heights.lag + 1.5;
  const marks = placed.filter(
    ({ mark }) => mark.member !== GROUP_LANE && (mark.shape || mark.text || mark.steps),
  );
  return (
    <svg
      width={fullWidth}
      height={floor + AXIS - 1.5}
      viewBox={`0 0 ${fullWidth} ${floor + AXIS - 1.5}`}
      aria-label={t('group.title')}
      className="shrink-0"
    >
      <g fontSize={11} fill={MUTED}>
        {!narrow && (
          <>
            <text y={12}>
              {t(scenario.consumer?.['group.protocol'] === 'consumer' ? 'group.epochs' : 'group.generations')}
            </text>
            <text y={floor + 15}>{t('flow.time')}</text>
          </>
        )}
        {members.map((member) => (
          <g key={member} transform={`translate(0 ${yOf(member)})`}>
            {member === ledger ? (
              <BookText y={-7} size={14} color={MUTED} />
            ) : (
              !narrow && <Landmark y={-7} size={14} color={MUTED} />
            )}
            <text x={narrow ? 0 : 20} y={4} fontSize={12} fontWeight={600} fill={INK}>
              {member === ledger
                ? !narrow && t('serviceRun.mark.ledger')
                : t(narrow ? 'group.shortMember' : 'group.member', { member })}
            </text>
          </g>
        ))}
        {heights.lag > 0 && (
          <text y={floor - 15} fontSize={12} fontWeight={600} fill={INK}>
            <title>{t('group.lag.note')}</title>
            {t('group.lag.title')} {!narrow && t('group.lag.value', { count: group.lag.value })}
            <tspan x={0} dy={13} fontSize={11} fontWeight={400} fill={MUTED}>
              {t(narrow ? 'group.lag.value' : 'group.lag.peak', {
                count: narrow ? group.lag.value : group.lag.peak,
              })}
            </tspan>
          </text>
        )}
      </g>
      <g transform={`translate(${gutter} 0)`}>
        {placed.map(
          (one) =>
            one.mark.member === GROUP_LANE && (
              <GroupMark key={`${one.mark.kind} ${one.mark.index}`} placed={one} bottom={floor} />
            ),
        )}
        {members.map((member) => (
          <g key={member} data-member={member} transform={`translate(0 ${yOf(member)})`}>
            <MemberLane
              lane={placed.filter(({ mark }) => mark.member === member)}
              routine={group.history.routineOf(member)}
              stretch={composition}
              isObserved={group.observed !== undefined}
              {...along}
            />
          </g>
        ))}
        <g transform={`translate(0 ${floor})`}>
          {heights.lag > 0 && <LagArea {...along} height={heights.lag - 8} />}
          <TimeAxis {...along} />
        </g>
        <SelectableGroup
          label={t('common.marks')}
          empty={!onSelect || !marks.some(({ mark }) => mark.message)}
        >
          {marks.map((one) => {
            const { index, member, kind } = one.mark;
            return (
              <g
                key={`${index} ${member} ${kind}`}
                data-event={kind === 'event' ? timeline.events[index]?.type : undefined}
                transform={`translate(0 ${yOf(member)})`}
              >
                <LaneMark placed={one} focus={focus} onSelect={onSelect} />
              </g>
            );
          })}
        </SelectableGroup>
      </g>
    </svg>
  );
}
