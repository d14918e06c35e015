'use client';

import { type ReactNode, useMemo } from 'react';
import { IntlProvider, useLocale } from 'use-intl';
import type { Run } from '@/components/run/run-follower';
import { useRun } from '@/components/run/runs';
import { isOwnClient } from '@/lib/events/types';
import { messagesFor } from '@/lib/i18n';
import { ownClientMessages } from '@/lib/i18n/own-client';
import { LAB_SLOT } from './draft';

/** The Lab's run, if it is one of `acklab proxy`. */
export function useOwnRun(): Run | undefined {
  const run = useRun(LAB_SLOT);
  return isOwnClient(run?.view?.environment) ? run : undefined;
}

export function WordedForItsRun({ children }: { children: ReactNode }): ReactNode {
  const locale = useLocale();
  const own = useOwnRun() !== undefined;
  const messages = useMemo(() => (own ? ownClientMessages : messagesFor)(locale), [own, locale]);
  return (
    <IntlProvider locale={locale} messages={messages}>
      {children}
    </IntlProvider>
  );
}
