import { clsx } from 'clsx';
import { ChevronLeft, ChevronRight, X } from 'lucide-react';
import { type ReactNode, useEffect, useRef } from 'react';
import { useTranslations } from 'use-intl';
import { IconButton } from '@/components/ui/button';
import { OUTCOMES } from '@/components/ui/outcome';
import type { RunEvent } from '@/lib/core/events/types';
import type { RunView } from '@/lib/core/view/run-view';
import { type Story, type StoryStep, timeText } from '@/lib/explain/story/story';
import { whereabouts } from '@/lib/explain/wording/account';
import { AdviceBox } from './advice-box';
import { Endings } from './endings';
import { FactChips } from './fact-chips';
import { SidePanel } from './side-panel';

interface PartProps {
  story: Story;
  view: RunView;
  /** How many steps the playhead has reached; undefined at the run's end. */
  reached: number | undefined;
  onSelect(message: number | null): void;
  onSeek(event: RunEvent): void;
}

function Step({ step, reached, onSeek }: PartProps & { step: StoryStep }): ReactNode {
  const t = useTranslations();
  const { number, title, text, tone, facts, event, routine, consumer } = step;
  const current = number === reached;
  const ahead = reached !== undefined && number > reached;
  // The whole plot should be in sight, so only the step at the playhead always has its words.
  const folded = routine ? 'sr-only' : !tone && 'short:sr-only';
  const ref = useRef<HTMLLIElement>(null);
  useEffect(() => {
    if (current) ref.current?.scrollIntoView({ block: 'nearest' });
  }, [current]);
  return (
    <li
      ref={ref}
      aria-current={current ? 'step' : undefined}
      className="group relative rounded-control aria-[current]:bg-page"
    >
      <span aria-hidden className="absolute top-7 -bottom-0.5 left-[16.5px] border-l group-last:hidden" />
      <button
        type="button"
        title={ahead ? t('story.goTo', { number: String(number) }) : text}
        onClick={() => onSeek(event)}
        className="flex w-full gap-2 rounded-control px-2 py-[5px] text-left -outline-offset-2 hover:bg-page short:py-[3px]"
      >
        <span
          className={clsx(
            'grid size-[18px] shrink-0 place-items-center rounded-full font-semibold text-fact',
            ahead ? 'border border-strong text-muted' : 'bg-ink text-card',
          )}
        >
          {number}
        </span>
        {!ahead && (
          <span className="min-w-0 flex-1">
            <span className="flex items-baseline justify-between gap-2">
              <span className={clsx('font-semibold', tone && OUTCOMES[tone].text)}>{title}</span>
              <span className="whitespace-nowrap text-fact text-muted tabular-nums">
                {timeText(t, event.t)}
              </span>
            </span>
            <span className={clsx('wrap-anywhere block text-label text-muted', !current && folded)}>
              {text}
            </span>
            <span className={clsx('block', routine && consumer !== undefined && !current && 'short:sr-only')}>
              <FactChips facts={facts} />
            </span>
          </span>
        )}
      </button>
    </li>
  );
}

/** To the next anomaly; where there is no other, to the next message. */
function Neighbour({ direction, story, view, onSelect }: PartProps & { direction: 1 | -1 }): ReactNode {
  const t = useTranslations('story');
  const others = view.affectedMessages().filter((message) => message !== story.message);
  const anomaly =
    direction === 1
      ? others.find((other) => other > story.message)
      : others.findLast((other) => other < story.message);
  const target = anomaly ?? story.message + direction;
  const name = direction === 1 ? 'next' : 'previous';
  return (
    <IconButton
      icon={direction === 1 ? ChevronRight : ChevronLeft}
      label={t(anomaly === undefined ? `${name}Message` : name)}
      disabled={target < 1 || target > view.timeline.newestMessage}
      onClick={() => onSelect(target)}
      className="size-6!"
    />
  );
}

export function StoryPanel({ children, ...props }: PartProps & { children: ReactNode }): ReactNode {
  const t = useTranslations();
  const { story, view, reached, onSelect } = props;
  const where = whereabouts(t, view, story.message);
  const over = reached === undefined;
  return (
    <SidePanel label={t('story.label')}>
      <div className="flex shrink-0 items-center pt-2.5 pr-2 pb-1 pl-4">
        <h2 className="min-w-0 flex-1 truncate font-semibold text-heading">
          {t('story.title', { message: String(story.message) })}
        </h2>
        <Neighbour direction={-1} {...props} />
        <Neighbour direction={1} {...props} />
        <IconButton icon={X} label={t('common.close')} onClick={() => onSelect(null)} className="size-6!" />
      </div>
      <div key={story.message} className="min-h-24 flex-1 overflow-y-auto px-2 pb-2">
        {where && <p className="wrap-anywhere px-2 pb-1 font-mono text-fact text-muted">{where}</p>}
        {over && (
          <p className="flex flex-wrap gap-x-3 px-2 pb-1">
            <Endings endings={story.endings} />
          </p>
        )}
        <ol>
          {story.steps.map((step) => (
            <Step key={step.number} step={step} {...props} />
          ))}
        </ol>
        {story.steps.length === 0 && <p className="px-2 text-label text-muted">{t('story.waiting')}</p>}
        {story.omitted > 0 && (
          <p className="px-2 text-label text-muted">{t('story.omitted', { count: story.omitted })}</p>
        )}
        {over && view.settled && <AdviceBox view={view} message={story.message} />}
      </div>
      {over && children}
    </SidePanel>
  );
}
