import { ArrowRight, Download, FlaskConical } from 'lucide-react';
import { useRouter } from 'next/navigation';
import { type ReactNode, useEffect, useState } from 'react';
import { useTranslations } from 'use-intl';
import type { Voting } from '@/components/lessons/ballot';
import { ChallengeBench } from '@/components/lessons/challenge-bench';
import { useOpenInLab } from '@/components/lessons/open-in-lab';
import { Rhythm, Stage, StageButton } from '@/components/lessons/stage';
import { StepSlide } from '@/components/lessons/step-slide';
import type { Course } from '@/lib/lessons/agenda';
import { questionsAt } from '@/lib/lessons/position';
import type { SeatView } from '@/lib/rooms/views';
import { placeAt, useItemTitle } from './item-texts';
import { PollSlide } from './poll';
import { useRoomRun } from './room-run';
import { castVote } from './seat';
import { useHandout } from './use-handout';

type VoteState = 'open' | 'saving' | 'saved' | 'locked' | 'failed';

/** A vote shows as chosen only once the server has saved it. */
function useVoting(
  view: SeatView,
  course: Course,
): { votingOn(key: string): Voting; state: VoteState | undefined } {
  const [sent, setSent] = useState<{ key: string; option: string; failed: boolean }>();
  const keys =
    view.position.phase === 'predict' ? questionsAt(course, view.position).map(({ key }) => key) : [];
  const vote = async (key: string, option: string): Promise<void> => {
    setSent({ key, option, failed: false });
    setSent((await castVote(key, option)) ? undefined : { key, option, failed: true });
  };
  const votingOn = (key: string): Voting => ({
    chosen: view.votes[key],
    totals: view.totals[key],
    onChoose: view.totals[key] ? undefined : (option) => void vote(key, option),
  });
  const stateOf = (): VoteState => {
    if (sent && keys.includes(sent.key) && view.votes[sent.key] !== sent.option)
      return sent.failed ? 'failed' : 'saving';
    if (keys.some((key) => view.totals[key])) return 'locked';
    return keys.every((key) => view.votes[key]) ? 'saved' : 'open';
  };
  return { votingOn, state: keys.length > 0 ? stateOf() : undefined };
}

function Prompt({ text, children }: { text: string; children?: ReactNode }): ReactNode {
  return (
    <div className="my-auto flex flex-col items-start gap-6 py-8">
      <p className="max-w-[1000px] font-semibold text-[22px]/[1.3] tracking-tight stage:text-[36px]/[48px]">
        {text}
      </p>
      {children}
    </div>
  );
}

export function SeatStage({ view, course }: { view: SeatView; course: Course }): ReactNode {
  const t = useTranslations();
  const router = useRouter();
  const openInLab = useOpenInLab();
  const titleOf = useItemTitle(course);
  const { votingOn, state } = useVoting(view, course);
  const handout = useHandout(course, view);
  const { position } = view;
  const { item, key, lesson, step } = placeAt(course, position);
  const run = useRoomRun(view.runs[key]);
  // Each new slide begins at its top.
  useEffect(() => void window.scrollTo(0, 0), [key, position.phase]);
  const saveHandout = (look: 'primary' | 'secondary'): ReactNode => (
    <StageButton look={look} icon={Download} disabled={handout.busy} onClick={handout.save}>
      {look === 'primary' ? (
        t('room.handout.save')
      ) : (
        <span className="max-sm:sr-only">{t('room.item.handout.title')}</span>
      )}
    </StageButton>
  );
  const footer = (
    <>
      <p role="status" className="min-w-0 flex-1 text-muted max-sm:text-label">
        {handout.problem ?? (state && t(`room.vote.${state}`))}
      </p>
      <StageButton
        look="secondary"
        icon={FlaskConical}
        onClick={() => (step ? openInLab(step.scenario) : router.push('/'))}
      >
        {t('room.sandbox')}
      </StageButton>
      {item.kind !== 'handout' && saveHandout('secondary')}
    </>
  );
  return (
    <Stage
      title={titleOf(item)}
      note={lesson && t('lessons.stepOf', { step: position.step + 1, steps: lesson.steps.length })}
      corner={lesson && <Rhythm phase={position.phase} />}
      footer={footer}
      mode={item.kind === 'challenge' ? 'column' : 'desk'}
    >
      {lesson && step && (
        <StepSlide lesson={lesson} step={step} phase={position.phase} run={run} voting={votingOn(key)} />
      )}
      {(item.kind === 'opening' || item.kind === 'closing') && (
        <PollSlide kind={item.kind} votingOn={votingOn} />
      )}
      {item.kind === 'challenge' && <ChallengeBench key={item.id} id={item.id} />}
      {item.kind === 'join' && <Prompt text={t('room.join.seated', { seat: view.seat })} />}
      {item.kind === 'break' && <Prompt text={t('room.item.break.text')} />}
      {item.kind === 'handout' && (
        <Prompt text={t('room.item.handout.text')}>{saveHandout('primary')}</Prompt>
      )}
      {item.kind === 'config' && (
        <Prompt text={t('room.item.config.text')}>
          <StageButton look="primary" icon={ArrowRight} onClick={() => router.push('/check')}>
            {t('room.check')}
          </StageButton>
        </Prompt>
      )}
    </Stage>
  );
}
