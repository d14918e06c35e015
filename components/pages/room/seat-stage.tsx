import { clsx } from 'clsx';
import { ArrowRight, Check, Coffee, Download, FileSearch, FileText, FlaskConical } from 'lucide-react';
import { useRouter } from 'next/navigation';
import { type ReactNode, useEffect } from 'react';
import { useTranslations } from 'use-intl';
import { ChallengeBench } from '@/components/stage/lesson/challenge-bench';
import { CourseStage } from '@/components/stage/lesson/course-stage';
import { useOpenInLab } from '@/components/stage/lesson/open-in-lab';
import { StepSlide } from '@/components/stage/lesson/step-slide';
import { useShownRun } from '@/components/stage/lesson/use-shown-run';
import { StageButton } from '@/components/stage/stage-button';
import { storedAttempt } from '@/components/state/lessons';
import type { Course } from '@/lib/features/lessons/agenda';
import { CHALLENGES } from '@/lib/features/lessons/challenges';
import type { SeatView } from '@/lib/features/rooms/views';
import { placeAt, useItemTitle } from './item-texts';
import { PollSlide } from './poll';
import { Prompt } from './prompt';
import { useRoomRun } from './room-runs';
import { useHandout } from './use-handout';
import { useVoting } from './use-voting';

export function SeatStage({ view, course }: { view: SeatView; course: Course }): ReactNode {
  const t = useTranslations();
  const router = useRouter();
  const openInLab = useOpenInLab();
  const titleOf = useItemTitle(course);
  const { votingOn, status, failed } = useVoting(view, course);
  const handout = useHandout({ course, view, origin: location.origin });
  const { position } = view;
  const { item, key, lesson, step } = placeAt(course, position);
  const title = titleOf(item);
  const run = useShownRun(useRoomRun(view.runs[key]), view.showing);
  const toSandbox = (): void => {
    if (item.kind === 'challenge')
      openInLab(storedAttempt(item.id).read()?.scenario ?? CHALLENGES[item.id].start);
    else if (step) openInLab(step.scenario);
    else router.push('/');
  };
  // Each new slide begins at its top.
  useEffect(() => void window.scrollTo(0, 0), [key, position.phase]);
  const saveHandout = (look: 'primary' | 'secondary'): ReactNode => (
    <StageButton variant={look} icon={Download} disabled={handout.busy} onClick={handout.save}>
      {look === 'primary' ? (
        t('room.handout.save')
      ) : (
        <span className="max-sm:sr-only">{t('room.item.handout.title')}</span>
      )}
    </StageButton>
  );
  const footer = (
    <>
      <p
        role="status"
        className={clsx(
          'min-w-0 flex-1 max-sm:text-label',
          handout.problem || failed ? 'font-semibold text-lost' : 'text-muted',
        )}
      >
        {failed ? status : (handout.problem ?? status)}
      </p>
      <StageButton variant="secondary" icon={FlaskConical} onClick={toSandbox}>
        {t('room.sandbox')}
      </StageButton>
      {item.kind !== 'handout' && saveHandout('secondary')}
    </>
  );
  return (
    <CourseStage
      title={['break', 'config', 'handout'].includes(item.kind) ? t('room.title') : title}
      lesson={lesson}
      position={position}
      footer={footer}
      mode={item.kind === 'challenge' ? 'column' : 'desk'}
    >
      {lesson && step && (
        <StepSlide lesson={lesson} step={step} phase={position.phase} run={run} voting={votingOn(key)} />
      )}
      {(item.kind === 'opening' || item.kind === 'closing') && <PollSlide item={item} votingOn={votingOn} />}
      {item.kind === 'challenge' && <ChallengeBench key={item.id} id={item.id} />}
      {item.kind === 'join' && (
        <Prompt
          icon={Check}
          title={t('room.join.seated', { seat: view.seat })}
          text={t('room.join.follows')}
        />
      )}
      {item.kind === 'break' && <Prompt icon={Coffee} title={title} text={t('room.item.break.text')} />}
      {item.kind === 'handout' && (
        <Prompt icon={FileText} title={title} text={t('room.item.handout.text')}>
          {saveHandout('primary')}
        </Prompt>
      )}
      {item.kind === 'config' && (
        <Prompt icon={FileSearch} title={title} text={t('room.item.config.text')}>
          <StageButton variant="primary" icon={ArrowRight} onClick={() => router.push('/check')}>
            {t('room.check')}
          </StageButton>
        </Prompt>
      )}
    </CourseStage>
  );
}
