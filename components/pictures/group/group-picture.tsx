import { Landmark } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { INK, MUTED } from '@/components/pictures/marks/chip';
import { FollowButton } from '@/components/pictures/marks/follow-button';
import { focusOf, type PictureProps } from '@/components/pictures/marks/picture';
import type { NumberedStep } from '@/components/pictures/marks/step-badges';
import { CardHeading } from '@/components/ui/card';
import { OUTCOMES } from '@/components/ui/outcome';
import { useSize } from '@/components/ui/use-size';
import type { RunView } from '@/lib/core/view/run-view';
import type { Translator } from '@/lib/i18n';
import { GroupSvg } from './group-svg';
import { BAND_LOOKS, bookingDots, commitWedges } from './member-lane';
import { PartitionTable } from './partition-table';
import { MOST_ASKED_ROWS, shareHeight } from './sizes';
import { stakeLines } from './stake-text';

type GroupPictureProps = PictureProps & { steps?: readonly NumberedStep[] };

/** Where partitions are scrolled out of sight, their stakes must not be. */
function noteOf(t: Translator, view: RunView): string {
  const { partitions, stakes } = view.group;
  const lines =
    partitions.length > MOST_ASKED_ROWS && !view.group.observed ? stakeLines(t, view, stakes.inAll()) : [];
  if (lines.length === 0) return t('group.note');
  return t('group.table.inAll', { stakes: lines.map(({ text }) => text).join(', ') });
}

/** The members over time, and below them each partition as it stands now. */
export function GroupPicture({ view, selected, steps, onSelect }: GroupPictureProps): ReactNode {
  const t = useTranslations('group');
  const texts = useTranslations();
  const [ref, { width, height }] = useSize();
  const focus = view && focusOf(view, selected);
  const heights = view && shareHeight(view, height);
  return (
    <div data-picture="group" className="@container flex size-full flex-col gap-0.5">
      <CardHeading
        title={t('title')}
        note={view && <span className="@max-sm:hidden">{noteOf(texts, view)}</span>}
      >
        <FollowButton view={view} selected={selected} onSelect={onSelect} />
        <Key text={view?.group.observed ? texts('serviceRun.mark.delivery') : t('key.booking')}>
          <path d={bookingDots([9], 6)} fill={view?.group.observed ? MUTED : OUTCOMES.stored.svg.text} />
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
          {!view && <Empty />}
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

function Empty(): ReactNode {
  const t = useTranslations('group');
  return (
    <div className="flex flex-col gap-2 overflow-hidden">
      {[1, 2, 3].map((lane) => (
        <div key={lane} className="flex items-center gap-3">
          <Landmark aria-hidden className="size-3.5 text-strong" />
          <div className="h-5 flex-1 rounded bg-sunken" />
        </div>
      ))}
      <p className="text-center text-label text-muted">{t('empty')}</p>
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
