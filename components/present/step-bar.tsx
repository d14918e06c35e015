import { ChevronLeft, ChevronRight } from 'lucide-react';
import { type ReactNode, useEffect } from 'react';
import { useTranslations } from 'use-intl';
import { PageLink } from '@/components/shell/page-link';
import { Button } from '@/components/ui/button';
import { STEPS } from '@/lib/present/script';
import { endPresentation, goToStep } from './presentation';

/** A clicker sends the page keys, or the arrows. */
const MOVES: Record<string, number> = { PageDown: 1, ArrowRight: 1, PageUp: -1, ArrowLeft: -1 };

function useClicker(step: number, last: number): void {
  useEffect(() => {
    const listen = (event: KeyboardEvent): void => {
      const move = MOVES[event.key];
      if (!move || event.altKey || event.ctrlKey || event.metaKey) return;
      const inControl = event.target instanceof Element && event.target.closest('input, select, textarea');
      if (event.key.startsWith('Arrow') && (inControl || event.defaultPrevented)) return;
      event.preventDefault();
      goToStep(Math.max(0, Math.min(last, step + move)));
    };
    window.addEventListener('keydown', listen);
    return () => window.removeEventListener('keydown', listen);
  }, [step, last]);
}

/** `last` is the furthest step that the configuration allows. */
export function StepBar({ step, last }: { step: number; last: number }): ReactNode {
  const t = useTranslations('present');
  useClicker(step, last);
  return (
    <nav aria-label={t('steps')} className="flex shrink-0 items-center gap-2 border-t bg-card px-5 py-2">
      <ol className="flex min-w-0 flex-1 gap-1">
        {STEPS.map((name, index) => (
          <li key={name} className="min-w-0 flex-1">
            <button
              type="button"
              aria-current={index === step ? 'step' : undefined}
              data-passed={index <= step || undefined}
              disabled={index > last}
              onClick={() => goToStep(index)}
              className="w-full truncate border-t-[3px] pt-1 text-left text-label text-muted disabled:opacity-45 aria-[current]:font-semibold aria-[current]:text-ink data-passed:border-ink"
            >
              {t(`step.${name}`)}
            </button>
          </li>
        ))}
      </ol>
      <PageLink
        href="/check"
        onClick={endPresentation}
        className="rounded-control px-2 py-1.5 font-medium text-muted hover:text-ink"
      >
        {t('end')}
      </PageLink>
      <Button
        icon={ChevronLeft}
        aria-label={t('previous')}
        title={t('keys')}
        aria-disabled={step === 0}
        onClick={() => goToStep(step - 1)}
      />
      <Button
        variant="primary"
        title={t('keys')}
        aria-disabled={step >= last}
        onClick={() => goToStep(step + 1)}
      >
        {t('next')}
        <ChevronRight aria-hidden className="size-3.5" />
      </Button>
    </nav>
  );
}
