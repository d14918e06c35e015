import { ChevronsRight } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { Button } from '@/components/ui/button';
import type { PictureProps } from './picture';

/** Gives up the selection, while the run goes on without it. */
export function FollowButton({ view, selected, onSelect }: PictureProps): ReactNode {
  const t = useTranslations('flow');
  if (selected === null || !view?.isGrowing) return null;
  return (
    <Button
      size="small"
      variant="quiet"
      icon={ChevronsRight}
      className="-my-0.5"
      onClick={() => onSelect(null)}
    >
      {t('follow')}
    </Button>
  );
}
