import { clsx } from 'clsx';
import { ArrowLeft, ArrowRight, type LucideIcon, Server } from 'lucide-react';
import { type ComponentProps, Fragment, type ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { useSize } from '@/components/marks/use-size';
import { useServer } from '@/components/run/connection';
import type { Run } from '@/components/run/run-follower';
import { clusterName } from '@/components/shell/cluster-switch';
import { Logo } from '@/components/shell/header';
import { PHASES, type Phase } from '@/lib/lessons/position';
import { KAFKAJS_VERSION } from '@/lib/version';

const WIDTH = 1280;
const HEIGHT = 720;
const NARROW = 860;
const DESK_ZOOM = 0.9;

export function Rhythm({ phase }: { phase: Phase }): ReactNode {
  const t = useTranslations('lessons.phase');
  return (
    <ol
      aria-label={t('label')}
      className="flex shrink-0 items-center gap-1.5 stage:gap-2.5 stage:text-[18px]"
    >
      {PHASES.map((name, index) => (
        <Fragment key={name}>
          {index > 0 && <li aria-hidden className="h-0.5 w-2 bg-hairline stage:w-5" />}
          <li
            aria-current={name === phase ? 'step' : undefined}
            className="group flex items-center gap-1.5 whitespace-nowrap text-muted aria-[current]:font-bold aria-[current]:text-ink stage:gap-2.5"
          >
            <span className="size-3 rounded-full border-2 border-strong group-aria-[current]:border-ink group-aria-[current]:bg-ink stage:size-[18px]" />
            <span className={clsx(name === phase ? 'max-sm:sr-only' : 'sr-only', 'stage:not-sr-only')}>
              {t(name)}
            </span>
          </li>
        </Fragment>
      ))}
    </ol>
  );
}

interface StageProps {
  title: string;
  note?: string;
  /** At the far end of the title. */
  corner?: ReactNode;
  footer: ReactNode;
  /** A `preview` is the projector's picture in a box; a `column` scrolls; a `desk` is a column when narrow. */
  mode: 'projector' | 'preview' | 'desk' | 'column';
  children: ReactNode;
}

/** A slide that is laid out for 1280x720 and zoomed to its box, so that it never scrolls. */
export function Stage({ title, note, corner, footer, mode, children }: StageProps): ReactNode {
  const [ref, { width, height }] = useSize();
  const projector = mode === 'projector';
  const staged = mode === 'desk' ? width >= NARROW : mode !== 'column';
  const zoom = Math.min(width / WIDTH, height / HEIGHT, projector ? Number.POSITIVE_INFINITY : DESK_ZOOM);
  return (
    <div
      ref={ref}
      className={
        projector
          ? 'fixed inset-0 z-30 bg-page'
          : clsx('relative flex min-w-0 flex-1 flex-col', staged && mode === 'desk' && 'min-h-[480px]')
      }
    >
      {width > 0 && (
        <div
          data-stage={staged ? '' : undefined}
          style={staged ? { zoom } : undefined}
          className={clsx('flex flex-1 flex-col text-[15px]/[1.45]', staged && 'absolute inset-0')}
        >
          <div className="flex shrink-0 flex-wrap items-center gap-x-4 gap-y-1 border-b bg-card px-4 py-2.5 stage:h-[68px] stage:flex-nowrap stage:px-10">
            {projector && (
              <p className="flex items-center gap-2.5 border-r pr-4 font-bold text-[22px] tracking-tight *:size-8">
                <Logo />
                acklab
              </p>
            )}
            <h1 className="min-w-0 flex-1 font-semibold stage:truncate stage:text-[22px]">
              {title} {note && <span className="ml-1 font-normal text-muted tabular-nums">{note}</span>}
            </h1>
            {corner}
          </div>
          <div
            data-slide
            className="flex min-h-0 flex-1 flex-col p-4 stage:px-10 stage:py-6 stage:text-[20px]/[1.35]"
          >
            {children}
          </div>
          <div className="sticky bottom-0 flex shrink-0 flex-wrap items-center gap-2 border-t bg-card px-4 py-2 stage:gap-3 stage:h-20 stage:flex-nowrap stage:px-10 stage:text-[20px]">
            {footer}
          </div>
        </div>
      )}
    </div>
  );
}

const LOOKS = {
  primary: 'border-ink bg-ink px-4 font-semibold text-card hover:opacity-90 stage:px-6',
  secondary: 'bg-card px-4 font-medium hover:border-strong stage:px-6',
  quiet: 'border-transparent px-2.5 font-medium text-muted hover:bg-sunken hover:text-ink',
};

export function StageButton({
  look = 'quiet',
  icon: Icon,
  children,
  className,
  ...rest
}: ComponentProps<'button'> & { look?: keyof typeof LOOKS; icon: LucideIcon }): ReactNode {
  return (
    <button
      type="button"
      title={rest['aria-label']}
      className={clsx(
        'inline-flex h-11 shrink-0 items-center justify-center gap-2.5 whitespace-nowrap rounded-[9px] border disabled:opacity-45 stage:h-[52px]',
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
  const { cluster, phase } = useServer();
  const ran = run?.view?.environment;
  const shown = ran ? { kind: ran.cluster, kafka: ran.kafka } : cluster;
  return (
    <>
      <p className="hidden min-w-0 flex-1 items-center justify-end gap-2 pr-3 text-[18px] text-muted stage:flex">
        <Server aria-hidden className="size-5 shrink-0" />
        <span className="truncate">
          {phase === 'lost'
            ? t('common.connection.lost')
            : shown && `${clusterName(t, shown)} · KafkaJS ${KAFKAJS_VERSION}`}
        </span>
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
