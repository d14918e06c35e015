import { useTranslations } from 'use-intl';
import { useServer } from '@/components/run/connection';
import { type CellWords, cellWords } from '@/lib/matrix/wording';
import { isUnderWay, type QueuedCell } from './cells';

/** A cell's words, with what only a page knows: its place in the queue, and whether the server is there. */
export function useCellWords(cell: QueuedCell | undefined): CellWords & { interrupted: boolean } {
  const t = useTranslations();
  const interrupted = useServer().phase === 'lost' && isUnderWay(cell);
  const words = cellWords(t, interrupted ? { state: 'waiting' } : cell);
  if (interrupted) return { ...words, interrupted, note: t('common.connection.none') };
  const place = cell?.place;
  return { ...words, interrupted, note: place ? t('common.place', { place }) : words.note };
}
