import { TimerOff } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { Tooltip } from '@/components/ui/tooltip';
import type { RunResult } from '@/lib/core/judge/types';

/** Says in a few words that acklab cut a wait short. Nothing for a run in which it did not. */
export function SessionsEnded({ result }: { result: RunResult | undefined }): ReactNode {
  const t = useTranslations();
  const count = result?.sessionsEnded;
  if (!count) return null;
  return (
    <Tooltip text={t('warnings.sessionsEnded', { count })}>
      <button
        type="button"
        data-sessions-ended
        className="inline-flex items-baseline gap-1 rounded-cell text-left text-muted"
      >
        <TimerOff aria-hidden className="size-[1em] shrink-0 self-center" />
        {t('verdict.sessionsEnded', { count })}
      </button>
    </Tooltip>
  );
}
