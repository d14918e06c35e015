import { Undo2, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { useEffect, useRef } from 'react';
import { useTranslations } from 'use-intl';
import type { StoreApi } from 'zustand';
import { create } from 'zustand';
import type { Translator } from '@/lib/i18n';
import { Button, IconButton } from './button';
import { useWindowEvent } from './use-window-event';

const SHOWN_MS = 30_000;
const TAKES_TEXT = 'input, textarea, [contenteditable]';

type Describe = (t: Translator) => string;

interface Offer {
  describe: Describe;
  undo(): unknown;
  /** False while undoing would throw away something that was done since. */
  isSafe(): boolean;
  /** Called when the offer leaves. */
  release(): void;
}

/** The newest last. */
const useOffers = create<{ offers: Offer[] }>(() => ({ offers: [] }));

function withdraw(leaving: Offer[]): void {
  for (const offer of leaving) offer.release();
  useOffers.setState(({ offers }) => ({ offers: offers.filter((offer) => !leaving.includes(offer)) }));
}

const withdrawAll = (): void => withdraw(useOffers.getState().offers);

/** Says what has gone, and offers to bring it back. With `store`, only for as long as that stays as it is now. */
export function offerUndo<State>(describe: Describe, undo: () => unknown, store?: StoreApi<State>): void {
  const after = store?.getState();
  const release = store?.subscribe(() => useOffers.setState({})) ?? (() => undefined);
  const offer = { describe, undo, release, isSafe: () => store?.getState() === after };
  useOffers.setState(({ offers }) => ({ offers: [...offers, offer] }));
}

/** Makes a change to a store, and offers to take it back. */
export function undoably<State>(store: StoreApi<State>, describe: Describe, change: () => void): void {
  const before = store.getState();
  change();
  offerUndo(describe, () => store.setState(before, true), store);
}

/** The newest offer. Taking it shows the one before. */
export function UndoBar(): ReactNode {
  const t = useTranslations();
  const offer = useOffers(({ offers }) => offers.findLast(({ isSafe }) => isSafe()));
  const bar = useRef<HTMLElement>(null);
  const take = (): void => {
    if (!offer) return;
    withdraw([offer]);
    offer.undo();
  };
  useEffect(() => {
    if (!offer) return withdrawAll();
    const timer = setInterval(() => bar.current?.matches(':hover, :focus-within') || withdrawAll(), SHOWN_MS);
    return () => clearInterval(timer);
  }, [offer]);
  useWindowEvent('keydown', (event) => {
    const isUndoKey = event.key === 'z' && (event.ctrlKey || event.metaKey) && !event.repeat;
    if (isUndoKey && !(event.target as Element).closest(TAKES_TEXT)) take();
  });
  return (
    <aside
      ref={bar}
      aria-label={t('common.undo')}
      aria-live="polite"
      className="pointer-events-none fixed inset-x-2 top-1 z-50 flex justify-end"
    >
      {offer && (
        <div
          data-undo
          className="pointer-events-auto flex max-w-md items-center gap-2 rounded-card bg-ink py-1.5 pr-1.5 pl-4 text-card shadow-float *:outline-card"
        >
          <p className="wrap-anywhere mr-2 line-clamp-3">{offer.describe(t)}</p>
          <Button size="small" icon={Undo2} onClick={take} className="text-ink">
            {t('common.undo')}
          </Button>
          <IconButton
            icon={X}
            label={t('common.dismiss')}
            onClick={withdrawAll}
            className="not-hover:text-card!"
          />
        </div>
      )}
    </aside>
  );
}
