import { useLocale } from 'use-intl';
import type { Text } from '@/lib/features/lessons/types';

/** No line may end between "transfer" and "4", or "100" and "EUR". */
const NUMBER_AND_NOUN = /(\p{L}(?= \d)|\d(?= EUR)) /gu;

/** Picks the page's language from a text that a lesson brings along. */
export function useWords(): (text: Text | undefined) => string {
  const locale = useLocale();
  return (text) => text?.[locale].replace(NUMBER_AND_NOUN, '$1\u00a0') ?? '';
}
