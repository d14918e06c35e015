import { clsx } from 'clsx';
import { FastForward, SkipForward } from 'lucide-react';
import type { ComponentProps, ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { waitText } from '@/components/pictures/marks/wait-text';
import { useServer } from '@/components/state/connection';
import { isPlaying } from '@/components/state/run';
import { commandRun, useRuns } from '@/components/state/runs';
import { Button } from '@/components/ui/button';

/** Shows the rest of the runs in these slots at once. Undefined unless one of them is being played. */
export function useSkip(slots: string[]): (() => void) | undefined {
  const playing = useRuns((runs) => slots.some((slot) => isPlaying(runs[slot])));
  if (useServer().phase !== 'connected' || !playing) return undefined;
  return () => {
    for (const slot of slots) commandRun(slot, { type: 'skip' });
  };
}

type SkipButtonProps = { slots: string[] } & Pick<ComponentProps<typeof Button>, 'size' | 'className'>;

export function SkipButton({ slots, ...look }: SkipButtonProps): ReactNode {
  const t = useTranslations('playback');
  const skip = useSkip(slots);
  return (
    skip && (
      <Button icon={SkipForward} onClick={skip} {...look}>
        {t('skip')}
      </Button>
    )
  );
}

/** Says that a long wait is passing quickly. */
export function FoldedWait({ ms, className }: { ms: number | undefined; className?: string }): ReactNode {
  const t = useTranslations();
  if (ms === undefined) return null;
  return (
    <span
      data-folded-wait
      className={clsx(
        'inline-flex shrink-0 items-center gap-[0.5em] whitespace-nowrap rounded-full bg-ink px-[0.85em] py-[0.3em] font-medium text-card',
        className,
      )}
    >
      <FastForward aria-hidden className="size-[1em] fill-current" />
      {t('playback.folded', { wait: waitText(t, ms) })}
    </span>
  );
}
