import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import type { FlowStep } from '@/components/pictures/flow/badges';
import { INK } from '@/components/pictures/marks/chip';
import { FollowButton } from '@/components/pictures/marks/follow-button';
import { focusOf, type PictureProps } from '@/components/pictures/marks/picture';
import { CardHeading } from '@/components/ui/card';
import { OUTCOMES } from '@/components/ui/outcome';
import { useSize } from '@/components/ui/use-size';
import { GroupSvg } from './group-svg';
import { BAND_LOOKS, bookingDots, commitWedges } from './member-lane';
import { PartitionTable } from './partition-table';
import { shareHeight } from './sizes';

type GroupPictureProps = PictureProps & { steps?: readonly FlowStep[] };

/** The members over time, and below them each partition as it stands now. */
export function GroupPicture({ view, selected, steps, onSelect }: GroupPictureProps): ReactNode {
  const t = useTranslations('group');
  const [ref, { width, height }] = useSize();
  const focus = view && focusOf(view, selected);
  const heights = view && shareHeight(view, height);
  return (
    <div data-picture="group" className="@container flex size-full flex-col gap-0.5">
      <CardHeading title={t('title')} note={view && <span className="@max-sm:hidden">{t('note')}</span>}>
        <FollowButton view={view} selected={selected} onSelect={onSelect} />
        <Key text={t('key.booking')}>
          <path d={bookingDots([9], 6)} fill={OUTCOMES.stored.svg.text} />
        </Key>
        <Key text={t('key.commit')}>
          <path d={commitWedges([9], 9)} fill={INK} />
        </Key>
        <Key text={t('key.joining')}>
          <rect x={0.5} y={1.5} width={11} height={9} rx={2} {...BAND_LOOKS.joining} />
        </Key>
      </CardHeading>
      <div ref={ref} className="relative flex-1">
        <div className="absolute inset-0 flex flex-col justify-center gap-0.5">
          {!view && <p className="text-center text-label text-muted">{t('empty')}</p>}
          {view && heights && width > 0 && (
            <>
              <GroupSvg
                view={view}
                focus={focus}
                width={width}
                heights={heights}
                steps={steps}
                onSelect={onSelect}
              />
              <PartitionTable
                view={view}
                focus={focus}
                width={width}
                rowHeight={heights.row}
                onSelect={onSelect}
              />
            </>
          )}
        </div>
      </div>
    </div>
  );
}

function Key({ text, children }: { text: string; children: ReactNode }): ReactNode {
  return (
    <span className="flex @max-xl:hidden items-center gap-1 text-label text-muted">
      <svg aria-hidden="true" width={12} height={12}>
        {children}
      </svg>
      {text}
    </span>
  );
}
