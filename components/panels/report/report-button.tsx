import type { ComponentProps, ReactNode } from 'react';
import { useLocale } from 'use-intl';
import { Button } from '@/components/ui/button';
import { download } from '@/components/ui/download';
import type { Locale } from '@/lib/i18n';
import { useWriters, type Writers } from './use-writers';

interface ReportButtonProps extends ComponentProps<typeof Button> {
  file: string;
  write(writers: Writers, locale: Locale): string;
}

export function ReportButton({ file, write, ...button }: ReportButtonProps): ReactNode {
  const locale = useLocale();
  const writers = useWriters();
  return (
    <Button
      disabled={!writers}
      onClick={() => writers && download(file, write(writers, locale))}
      {...button}
    />
  );
}
