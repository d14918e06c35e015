import type { ReactNode } from 'react';
import { IntlProvider, useLocale } from 'use-intl';
import { messagesFor } from '@/lib/i18n';
import type { Subject } from '@/lib/i18n/words';

/** Words what it holds for a subject other than transfers. */
export function About({ subject, children }: { subject: Subject; children: ReactNode }): ReactNode {
  const locale = useLocale();
  return (
    <IntlProvider locale={locale} messages={messagesFor(locale, subject)}>
      {children}
    </IntlProvider>
  );
}
