import { useTranslations } from 'use-intl';
import { useServer } from '@/components/run/connection';
import type { Cell } from '@/lib/matrix/matrix';
import { type CellWords, cellWords } from '@/lib/matrix/wording';
import { isUnderWay } from './cells';

/** A cell's words, with what only a page knows: its place in the queue, and whether the server is there. */
export function useCellWords(cell: Cell | undefined): CellWords & { interrupted: boolean } {
  const t = useTranslations();
  const interrupted = useServer().phase === 'lost' && isUnderWay(cell);
  const words = cellWords(t, interrupted ? { state: 'waiting' } : cell);
  if (interrupted) return { ...words, interrupted, note: t('common.connection.none') };
  const place = cell?.state === 'waiting' ? cell.place : undefined;
  return { ...words, interrupted, note: place ? t('common.place', { place }) : words.note };
}
