import { ChevronLeft, ChevronRight } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { create } from 'zustand';
import { PageLink } from '@/components/panels/shell/page-link';
import type { Clicker } from '@/components/stage/use-clicker';
import { Button } from '@/components/ui/button';
import type { Step } from '@/lib/features/present/script';

/** Like the checked file, it outlasts a visit to another page. */
export const useStep = create(() => 0);
const goToStep = useStep.setState;

/** `last` is the furthest step that the configuration allows. */
export function movesAt(step: number, last: number): Clicker {
  return {
    back: step > 0 ? () => goToStep(step - 1) : undefined,
    next: step < last ? () => goToStep(step + 1) : undefined,
  };
}

export function StepBar({ steps, step, last }: { steps: Step[]; step: number; last: number }): ReactNode {
  const t = useTranslations('present');
  const { back, next } = movesAt(step, last);
  return (
    <nav aria-label={t('steps')} className="flex shrink-0 items-center gap-2 border-t bg-card px-5 py-2">
      <ol className="flex min-w-0 flex-1 gap-1">
        {steps.map((name, index) => (
          <li key={name} className="min-w-0 flex-auto">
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
        onClick={() => goToStep(0)}
        className="rounded-control px-2 py-1.5 font-medium text-muted hover:text-ink"
      >
        {t('end')}
      </PageLink>
      <Button
        icon={ChevronLeft}
        aria-label={t('previous')}
        title={t('keys')}
        aria-disabled={!back}
        onClick={back}
      />
      <Button variant="primary" title={t('keys')} aria-disabled={!next} onClick={next}>
        {t('next')}
        <ChevronRight aria-hidden className="size-3.5" />
      </Button>
    </nav>
  );
}
