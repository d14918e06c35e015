import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { faultsText, settingText } from '@/components/panels/lessons/scenario-texts';
import { useWords } from '@/components/panels/lessons/use-words';
import type { Voting } from '@/components/stage/lesson/ballot';
import { RunSlide } from '@/components/stage/lesson/run-slide';
import { StepSlide } from '@/components/stage/lesson/step-slide';
import type { ShownRun } from '@/components/stage/lesson/use-shown-run';
import { DEFAULT_SCENARIO } from '@/lib/core/scenario/defaults';
import type { AgendaItem } from '@/lib/features/lessons/agenda';
import { CHALLENGES } from '@/lib/features/lessons/challenges';
import { changedSettings, settingName } from '@/lib/features/lessons/differences';
import type { PresenterView } from '@/lib/features/rooms/views';
import type { Place } from './item-texts';
import { JoinCard, JoinSlide } from './join-card';
import { PollSlide } from './poll';
import { hasRun, Seats } from './seats';

interface SlideProps {
  view: PresenterView;
  place: Place;
  run: ShownRun | undefined;
}

function SpotlightSlide({ place: { item }, run }: SlideProps): ReactNode {
  const t = useTranslations();
  const scenario = run?.result?.scenario;
  const start = item.kind === 'challenge' ? CHALLENGES[item.id].start : DEFAULT_SCENARIO;
  // The transactional id is the one setting that holds a participant's free text.
  const settings = (scenario ? changedSettings(start, scenario) : []).map((path) =>
    scenario && path !== 'producer/transactional.id'
      ? `${settingName(path)}=${settingText(t, scenario, path)}`
      : settingName(path),
  );
  return (
    <>
      <p className="mb-3 line-clamp-2 shrink-0">
        <strong className="mr-3 font-semibold">{scenario && faultsText(t, scenario)}</strong>
        <code className="font-mono text-[18px]">{settings.join(' ')}</code>
      </p>
      <RunSlide run={run} />
    </>
  );
}

interface TaskSlideProps {
  view: PresenterView;
  item: Exclude<AgendaItem, { kind: 'lesson' }>;
}

function TaskSlide({ view, item }: TaskSlideProps): ReactNode {
  const t = useTranslations('room');
  const words = useWords();
  const [title, text] =
    item.kind === 'challenge'
      ? [words(CHALLENGES[item.id].title), words(CHALLENGES[item.id].task)]
      : [t(`item.${item.kind}.title`), t(`item.${item.kind}.text`)];
  return (
    <div className="grid min-h-0 flex-1 grid-cols-[minmax(0,1fr)_404px] grid-rows-[auto_minmax(0,1fr)] gap-6">
      <div>
        <h2 className="font-semibold text-[44px]/[54px] tracking-tight">{title}</h2>
        <p className="mt-3 text-[30px]/[40px] text-muted tracking-tight">{text}</p>
      </div>
      <div>
        <JoinCard view={view} />
      </div>
      {item.kind !== 'handout' && (
        <div className="col-span-2 flex min-h-0 flex-col justify-end gap-1.5 text-[22px]">
          {view.seats.some(hasRun) && (
            <p className="px-1 text-[20px] text-muted">
              {t(item.kind === 'challenge' ? 'winnersHint' : 'seatsHint')}
            </p>
          )}
          <Seats view={view} />
        </div>
      )}
    </div>
  );
}

export function PresenterSlide(props: SlideProps): ReactNode {
  const { view, place, run } = props;
  const { item, key, lesson, step } = place;

  const votingOn = (asked: string): Voting => ({ totals: view.totals[asked] });
  if (view.spotlight !== null) return <SpotlightSlide {...props} />;
  switch (item.kind) {
    case 'lesson':
      return (
        lesson &&
        step && (
          <StepSlide
            lesson={lesson}
            step={step}
            phase={view.position.phase}
            run={run}
            voting={votingOn(key)}
            aside={<JoinCard view={view} />}
          />
        )
      );
    case 'join':
      return <JoinSlide view={view} />;
    case 'opening':
    case 'closing':
      return <PollSlide item={item} votingOn={votingOn} />;
    default:
      return <TaskSlide view={view} item={item} />;
  }
}
