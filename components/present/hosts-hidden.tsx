import { EyeOff } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { Button } from '@/components/ui/button';
import { Notice } from '@/components/ui/notice';
import { endPresentation } from './presentation';

export function HostsHidden(): ReactNode {
  const t = useTranslations('present');
  return (
    <Notice
      icon={EyeOff}
      title={t('hostsHidden.title')}
      action={
        <Button size="small" onClick={endPresentation}>
          {t('end')}
        </Button>
      }
    >
      {t('hostsHidden.text')}
    </Notice>
  );
}
