import { ArrowLeft, ArrowRight, Server, SkipForward } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { clusterName } from '@/components/panels/shell/cluster-switch';
import { Logo } from '@/components/panels/shell/header';
import { OfflineBar } from '@/components/stage/offline';
import { Stage, type StageProps } from '@/components/stage/stage';
import { StageButton } from '@/components/stage/stage-button';
import type { Clicker } from '@/components/stage/use-clicker';
import { useServer } from '@/components/state/connection';
import type { Run } from '@/components/state/run';
import { CLIENTS } from '@/lib/core/clients/profile';
import type { ClientId } from '@/lib/core/clients/types';
import { groundFor } from '@/lib/features/explore/faults';
import type { Position } from '@/lib/features/lessons/position';
import type { Lesson } from '@/lib/features/lessons/types';
import { Fitted } from './fitted';
import { Rhythm } from './rhythm';

interface Steering extends Clicker {
  nextLabel: string;
  run: Run | undefined;
  skip?(): void;
}

/** Which cluster, client and clock ran, or will, and the way back and on. */
function SteeringButtons({
  run,
  skip,
  nextLabel,
  back,
  next,
  client,
}: Steering & { client: ClientId }): ReactNode {
  const t = useTranslations();
  const { cluster } = useServer();
  const shown = run?.view?.environment ?? (cluster && groundFor(cluster, client));
  const { name, version } = CLIENTS[run?.view?.scenario.client ?? client];
  return (
    <>
      <p className="hidden min-w-0 flex-1 items-center justify-end gap-2 pr-3 text-[18px] text-muted stage:flex">
        {shown && <Server aria-hidden className="size-5 shrink-0" />}
        <span className="text-right leading-[1.15]">
          {shown && `${clusterName(t, shown)} · ${name} ${version} · ${t(`common.clock.${shown.clock}`)}`}
        </span>
      </p>
      <div className="ml-auto flex gap-3">
        {skip && (
          <StageButton icon={SkipForward} aria-label={t('playback.skip')} onClick={skip}>
            <span className="max-sm:hidden">{t('playback.skipBriefly')}</span>
          </StageButton>
        )}
        <StageButton variant="secondary" icon={ArrowLeft} disabled={!back} onClick={back}>
          {t('lessons.back')}
        </StageButton>
        <StageButton variant="primary" icon={ArrowRight} disabled={!next} onClick={next}>
          {nextLabel}
        </StageButton>
      </div>
    </>
  );
}

interface CourseStageProps extends Omit<StageProps, 'clicker'> {
  title: string;
  lesson: Lesson | undefined;
  position: Position;
  /** At the far end of the title, where there is no lesson to show the rhythm of. */
  corner?: ReactNode;
  footer: ReactNode;
  /** A seat has none: it follows the presenter. */
  steering?: Steering;
}

/** The stage of a lesson or a room: a title, the slide, and a bar of controls. */
export function CourseStage({
  mode,
  title,
  lesson,
  position,
  corner,
  footer,
  steering,
  children,
}: CourseStageProps): ReactNode {
  const t = useTranslations('lessons');
  return (
    <Stage mode={mode} clicker={steering}>
      <div className="contents text-[15px]/[1.45]">
        {mode === 'projector' && <OfflineBar />}
        <div className="flex shrink-0 flex-wrap items-center gap-x-4 gap-y-1 border-b bg-card px-4 py-2.5 stage:h-[68px] stage:flex-nowrap stage:px-10">
          {mode === 'projector' && (
            <p className="flex items-center gap-2.5 border-r pr-4 font-bold text-[22px] tracking-tight *:size-8">
              <Logo />
              acklab
            </p>
          )}
          <h1 aria-live="polite" className="min-w-0 flex-1 font-semibold stage:truncate stage:text-[22px]">
            {title}{' '}
            {lesson && (
              <span className="ml-1 font-normal text-muted tabular-nums">
                {t('stepOf', { step: position.step + 1, steps: lesson.steps.length })}
              </span>
            )}
          </h1>
          {lesson ? <Rhythm lesson={lesson} position={position} /> : corner}
        </div>
        <Fitted>{children}</Fitted>
        <div className="sticky bottom-0 flex shrink-0 flex-wrap items-center gap-2 border-t bg-card px-4 py-2 stage:gap-3 stage:h-20 stage:flex-nowrap stage:px-10 stage:text-[20px]">
          {footer}
          {steering && (
            <SteeringButtons
              {...steering}
              client={lesson?.steps[position.step]?.scenario.client ?? 'kafkajs'}
            />
          )}
        </div>
      </div>
    </Stage>
  );
}
