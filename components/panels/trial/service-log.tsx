import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { Fold } from '@/components/ui/fold';

export function ServiceLog({ lines }: { lines: string[] }): ReactNode {
  const t = useTranslations('trialPage');
  return (
    <Fold title={t('log')} summary={t('lines', { count: lines.length })}>
      <pre className="wrap-anywhere whitespace-pre-wrap rounded-control bg-sunken px-2.5 py-2 text-fact empty:hidden">
        {lines.join('\n')}
      </pre>
    </Fold>
  );
}
