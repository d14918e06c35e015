import { type ReactNode, useMemo } from 'react';
import { IntlProvider, useLocale } from 'use-intl';
import { messagesAbout } from '@/lib/lessons/subject';
import type { Lesson, Text } from '@/lib/lessons/types';

/** No line may end between "transfer" and "4", or "100" and "EUR". */
const NUMBER_AND_NOUN = /(\p{L}(?= \d)|\d(?= EUR)) /gu;

/** Picks the page's language from a text that a lesson brings along. */
export function useWords(): (text: Text | undefined) => string {
  const locale = useLocale();
  return (text) => text?.[locale].replace(NUMBER_AND_NOUN, '$1\u00a0') ?? '';
}

export function About({ subject, children }: { subject: Lesson['subject']; children: ReactNode }): ReactNode {
  const locale = useLocale();
  const messages = useMemo(() => messagesAbout(subject, locale), [subject, locale]);
  return (
    <IntlProvider locale={locale} messages={messages}>
      {children}
    </IntlProvider>
  );
}
