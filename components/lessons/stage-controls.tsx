import { clsx } from 'clsx';
import { ArrowLeft, ArrowRight, type LucideIcon, Server } from 'lucide-react';
import type { ComponentProps, ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { useServer } from '@/components/run/connection';
import type { Run } from '@/components/run/run-follower';
import { clusterName } from '@/components/shell/cluster-switch';
import { KAFKAJS_VERSION } from '@/lib/version';

const LOOKS = {
  primary: 'border-ink bg-ink px-4 font-semibold text-card hover:opacity-90 stage:px-6',
  secondary: 'bg-card px-4 font-medium hover:border-strong stage:px-6',
  quiet: 'border-transparent px-2.5 font-medium text-muted hover:bg-sunken hover:text-ink',
};

/** While it is disabled it keeps the focus, which a disabled button would lose. */
export function StageButton({
  look = 'quiet',
  icon: Icon,
  children,
  className,
  disabled,
  onClick,
  ...rest
}: ComponentProps<'button'> & { look?: keyof typeof LOOKS; icon: LucideIcon }): ReactNode {
  return (
    <button
      type="button"
      title={rest['aria-label']}
      aria-disabled={disabled}
      onClick={disabled ? undefined : onClick}
      className={clsx(
        'inline-flex h-11 shrink-0 items-center justify-center gap-2.5 whitespace-nowrap rounded-[9px] border aria-disabled:opacity-45 stage:h-[52px]',
        look === 'primary' && 'flex-row-reverse',
        LOOKS[look],
        className,
      )}
      {...rest}
    >
      <Icon aria-hidden className="size-[1.1em] shrink-0" />
      {children}
    </button>
  );
}

/** Which cluster ran, or will, and the way back and on. */
export function Steering({
  run,
  nextLabel,
  onBack,
  onNext,
}: {
  run: Run | undefined;
  nextLabel: string;
  onBack?(): void;
  onNext?(): void;
}): ReactNode {
  const t = useTranslations();
  const { cluster } = useServer();
  const ran = run?.view?.environment;
  const shown = ran ? { kind: ran.cluster, kafka: ran.kafka } : cluster;
  return (
    <>
      <p className="hidden min-w-0 flex-1 items-center justify-end gap-2 pr-3 text-[18px] text-muted stage:flex">
        {shown && <Server aria-hidden className="size-5 shrink-0" />}
        <span className="truncate">{shown && `${clusterName(t, shown)} · KafkaJS ${KAFKAJS_VERSION}`}</span>
      </p>
      <div className="ml-auto flex gap-3">
        <StageButton look="secondary" icon={ArrowLeft} disabled={!onBack} onClick={onBack}>
          {t('lessons.back')}
        </StageButton>
        <StageButton look="primary" icon={ArrowRight} disabled={!onNext} onClick={onNext}>
          {nextLabel}
        </StageButton>
      </div>
    </>
  );
}
