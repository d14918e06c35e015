import { Eye, Megaphone, Minimize2, RotateCw, Users } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { CourseStage } from '@/components/stage/lesson/course-stage';
import { awaitsPlayOn, useShownRun, useSkipShown } from '@/components/stage/lesson/use-shown-run';
import { StageButton } from '@/components/stage/stage-button';
import { clusterFor, useServer } from '@/components/state/connection';
import { isPoll } from '@/lib/features/lessons/agenda';
import { moved, type Position, questionsAt, showsRun } from '@/lib/features/lessons/position';
import type { Showing } from '@/lib/features/lessons/showing';
import { SPOTLIGHT } from '@/lib/features/rooms/room';
import type { PresenterView } from '@/lib/features/rooms/views';
import { Hands } from './hands';
import { placeAt, useItemTitle } from './item-texts';
import { WayIn } from './join-card';
import { PresenterSlide } from './presenter-slide';
import { choose, control, type Presented, runStep, steer } from './presenting';
import { roomSlotOf, useRoomRun } from './room-runs';

interface HeadCountProps {
  view: PresenterView;
  counted: 'present' | 'voted' | 'solvedBy';
}

function HeadCount({ view, counted }: HeadCountProps): ReactNode {
  const t = useTranslations('room');
  const count = view.seats.filter(({ online, done }) => online || done).length;
  const done = view.seats.filter((seat) => seat.done).length;
  const b = (inner: ReactNode): ReactNode => <strong className="font-semibold text-ink">{inner}</strong>;
  return (
    <p data-count className="mr-2 flex items-center gap-3 whitespace-nowrap text-muted tabular-nums">
      <Users aria-hidden className="size-6 text-ink" />
      <span>{t.rich(counted, { count, done, b })}</span>
    </p>
  );
}

export function PresenterStage({ view, course, projector }: Presented & { projector: boolean }): ReactNode {
  const t = useTranslations();
  const titleOf = useItemTitle(course);

  const connected = useServer().phase === 'connected';
  const { position, spotlight } = view;
  const place = placeAt(course, position);
  const { item, lesson, step } = place;
  const runId = view.runs[spotlight === null ? place.key : SPOTLIGHT];
  const whole = useRoomRun(runId);
  const showing = spotlight === null ? view.showing : 'whole';
  const run = useShownRun(whole, showing);
  const show = (next: Showing): void => steer({ view, course }, { type: 'show', showing: next });
  const skip = useSkipShown(run, whole, roomSlotOf(runId), show);
  const goTo = (place: Position | undefined): (() => void) | undefined =>
    place && (() => steer({ view, course }, { type: 'go', position: place }));
  const questions = position.phase === 'predict' ? questionsAt(course, position) : [];
  const hidden = questions.some(({ key }) => !view.totals[key]);
  const reveal = (): void => steer({ view, course }, { type: 'reveal' });
  const execute = (): void => step && runStep({ view, course }, clusterFor(step.scenario));
  // The opening poll keeps its totals for the end, unless the presenter asks.
  const nextMove = (): [label: string, move: (() => void) | undefined] => {
    if (spotlight !== null) return [t('lessons.next'), goTo(position)];
    if (hidden && item.kind !== 'opening') return [t('room.reveal'), reveal];
    if (step && position.phase !== 'change' && (!run || run.error)) return [t('lessons.phase.run'), execute];
    if (step && awaitsPlayOn(run, showing, step.scenario.faults))
      return [t('lessons.playOn'), () => show('onwards')];
    return [t('lessons.next'), goTo(moved(course, position, 1))];
  };
  const [nextLabel, next] = nextMove();
  const back = goTo(moved(course, position, spotlight === null ? -1 : 0));
  const leave = (): void => choose({ projector: false });
  const footer = (
    <>
      <HeadCount
        view={view}
        counted={item.kind === 'challenge' ? 'solvedBy' : questions.length > 0 ? 'voted' : 'present'}
      />
      {questions.length > 0 && (
        <Hands view={view} questions={questions} step={step} poll={isPoll(item) ? item.id : undefined} />
      )}
      {hidden && item.kind === 'opening' && (
        <StageButton icon={Eye} aria-label={t('room.reveal')} onClick={reveal} />
      )}
      {showsRun(position) && spotlight === null && run?.result && (
        <StageButton icon={RotateCw} aria-label={t('lessons.again')} onClick={execute} />
      )}
      {projector && (
        <StageButton
          icon={Megaphone}
          aria-label={t('room.recall')}
          onClick={() => control({ type: 'recall' })}
        />
      )}
      {projector && <StageButton icon={Minimize2} aria-label={t('lessons.leaveProjector')} onClick={leave} />}
    </>
  );
  // These slides have the item's title as their heading.
  const title = ['challenge', 'break', 'config', 'handout'].includes(item.kind)
    ? t('room.title')
    : titleOf(item);
  return (
    <CourseStage
      title={spotlight === null ? title : t('room.spotlight', { seat: spotlight })}
      lesson={spotlight === null ? lesson : undefined}
      position={position}
      corner={<WayIn view={view} withAddress={item.kind === 'opening' || item.kind === 'closing'} />}
      footer={footer}
      steering={{ run, nextLabel, leave, ...(connected && { back, next, skip }) }}
      mode={projector ? 'projector' : 'preview'}
    >
      <PresenterSlide view={view} place={place} run={run} />
    </CourseStage>
  );
}
