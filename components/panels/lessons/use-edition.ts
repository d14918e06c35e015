import { useTranslations } from 'use-intl';
import { editionOf } from '@/lib/features/lessons/file';
import type { Library } from '@/lib/features/lessons/types';
import { useWords } from './use-words';

/** An own lesson's title, and which copy it is if an edited file has been loaded again. */
export function useEditionTitle(library: Library): (id: string) => string {
  const t = useTranslations('lessons.own');
  const words = useWords();
  return (id) => {
    const title = words(library[id]?.title);
    const { number, count } = editionOf(library, id);
    return count > 1 ? t('edition', { title, number, newest: String(number === count) }) : title;
  };
}
