import { LoaderCircle } from 'lucide-react';
import type { ComponentProps, ReactNode } from 'react';
import { useLocale, useTranslations } from 'use-intl';
import { Button } from '@/components/ui/button';
import { download } from '@/components/ui/download';
import type { Locale } from '@/lib/i18n';
import { type Repeats, useRepeats } from './use-repeats';
import { useWriters, type Writers } from './use-writers';

interface ReportButtonProps extends ComponentProps<typeof Button> {
  file: string;
  write(writers: Writers, locale: Locale, repeatAll: Repeats['repeatAll']): Promise<string | undefined>;
}

export function ReportButton({ file, write, ...button }: ReportButtonProps): ReactNode {
  const locale = useLocale();
  const writers = useWriters();
  const t = useTranslations('keep.repeat');
  const { count, repeatAll } = useRepeats();
  const save = async (): Promise<void> => {
    const html = writers && (await write(writers, locale, repeatAll));
    if (html) download(file, html);
  };
  const busy = count !== undefined && {
    icon: LoaderCircle,
    title: t('running', { count }),
    'aria-disabled': true,
    className: '[&>svg]:animate-spin',
  };
  return <Button disabled={!writers} onClick={save} {...button} {...busy} />;
}
