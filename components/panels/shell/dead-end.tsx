'use client';

import { CircleAlert, MapPinOff } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { Badge } from '@/components/ui/outcome';

const ICONS = { notFound: MapPinOff, noTrial: MapPinOff, broken: CircleAlert };

/** In place of a page that does not exist, or that could not be drawn. */
export function DeadEnd({ cause, children }: { cause: keyof typeof ICONS; children?: ReactNode }): ReactNode {
  const t = useTranslations('common.deadEnd');

  return (
    <main className="m-auto flex max-w-lg flex-col items-center gap-2 p-5 text-center">
      <Badge icon={ICONS[cause]} size="large" />
      <h1 className="font-semibold text-verdict tracking-tight">{t(`${cause}.title`)}</h1>
      <p className="text-muted">{t(`${cause}.text`)}</p>
      {children}
    </main>
  );
}
