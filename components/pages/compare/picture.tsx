import { type ReactNode, useState } from 'react';
import { useTranslations } from 'use-intl';
import { GroupPicture } from '@/components/pictures/group/group-picture';
import { groupPictureHeight } from '@/components/pictures/group/sizes';
import { LogGrid } from '@/components/pictures/log/log-grid';
import type { RunView } from '@/lib/core/view/run-view';

export type ColumnPicture = 'logs' | 'group';

/** Beyond its least height, for the titles above its marks and for the lag. */
const GROUP_ROOM = 50;

function Group({ view }: { view: RunView }): ReactNode {
  const [selected, onSelect] = useState<number | null>(null);
  return (
    <div className="mt-2" style={{ height: groupPictureHeight(view) + GROUP_ROOM }}>
      <GroupPicture view={view} selected={selected} onSelect={onSelect} />
    </div>
  );
}

function Log({ view }: { view: RunView }): ReactNode {
  const t = useTranslations('compare');
  return (
    <div>
      <h3 className="mt-2 mb-1 text-label text-muted">{t('log')}</h3>
      <div className="h-[116px] lg:max-[1400px]:h-[172px]">
        <LogGrid view={view} />
      </div>
    </div>
  );
}

export function Picture({ view, picture }: { view: RunView; picture: ColumnPicture }): ReactNode {
  return picture === 'group' && view.scenario.consumer ? <Group view={view} /> : <Log view={view} />;
}
