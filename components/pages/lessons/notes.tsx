import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { useMayReadNotes } from '@/components/panels/lessons/use-notes';

/** Folded, since notes may give the answer away. */
export function Notes({ text }: { text: string }): ReactNode {
  const t = useTranslations('lessons');
  if (!useMayReadNotes()) return null;
  return (
    <details className="shrink-0 border-t px-4 py-2 lg:px-9">
      <summary className="cursor-pointer font-medium text-muted">{t('notes')}</summary>
      <p className="mt-1 max-w-4xl whitespace-pre-line text-[14px]/[20px]">{text}</p>
    </details>
  );
}
