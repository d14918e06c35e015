import { useTranslations } from 'use-intl';
import { isPending } from '@/components/state/cells';
import { useServer } from '@/components/state/connection';
import type { Cell } from '@/lib/features/matrix/matrix';
import { type CellWords, cellWords } from '@/lib/features/matrix/wording';

/** A cell's words, with what only a page knows: its place in the queue, and whether the server is there. */
export function useCellWords(cell: Cell | undefined): CellWords & { interrupted: boolean } {
  const t = useTranslations();
  const interrupted = useServer().phase === 'lost' && isPending(cell);
  const words = cellWords(t, interrupted ? { state: 'waiting' } : cell);
  if (interrupted) return { ...words, interrupted, note: t('common.connection.none') };
  const place = cell?.state === 'waiting' ? cell.place : undefined;
  return { ...words, interrupted, note: place ? t('common.place', { place }) : words.note };
}
