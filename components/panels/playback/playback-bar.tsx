import { clsx } from 'clsx';
import { ChevronsRight, Pause, Play, StepBack, StepForward, Zap } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { Button, IconButton } from '@/components/ui/button';
import { Segmented } from '@/components/ui/segmented';
import { FOLDED_MS } from '@/lib/core/view/pace';
import type { RunView } from '@/lib/core/view/run-view';
import { type Playback, SPEEDS } from './use-playback';

const SLIDER = clsx(
  'relative h-4 w-full cursor-pointer appearance-none rounded-full bg-center bg-size-[100%_3px] bg-no-repeat disabled:cursor-auto disabled:opacity-45',
  '[&::-webkit-slider-thumb]:size-3.5 [&::-webkit-slider-thumb]:appearance-none [&::-webkit-slider-thumb]:rounded-full [&::-webkit-slider-thumb]:border-2 [&::-webkit-slider-thumb]:border-ink [&::-webkit-slider-thumb]:bg-card',
  '[&::-moz-range-thumb]:size-2.5 [&::-moz-range-thumb]:rounded-full [&::-moz-range-thumb]:border-2 [&::-moz-range-thumb]:border-ink [&::-moz-range-thumb]:bg-card',
);

interface PlaybackProps {
  playback: Playback;
  run: RunView | null;
}

/** In hundredths of the track, so that a thousand times make at most a hundred marks. */
function placesOf({ pace, now }: RunView, times: number[]): number[] {
  return [...new Set(times.map((t) => Math.round((100 * pace.shownAt(t)) / (pace.shownAt(now) || 1))))];
}

/** A bolt where a fault fired, and a dashed stretch for a folded wait. */
function TrackMarks({ run }: { run: RunView }): ReactNode {
  const { pace, timeline, now } = run;
  const width = `${(100 * FOLDED_MS) / pace.shownAt(now)}%`;
  const waits = placesOf(
    run,
    pace.waits.map(({ from }) => from),
  );
  const faults = placesOf(
    run,
    timeline.firings.map(({ t }) => t),
  );
  return (
    <div aria-hidden className="absolute inset-x-2 top-0">
      {waits.map((place) => (
        <span
          key={place}
          className="absolute top-2.5 h-3 rounded-cell border border-strong border-dashed bg-sunken"
          style={{ left: `${place}%`, width }}
        />
      ))}
      {faults.map((place) => (
        <Zap
          key={place}
          className="absolute size-2.5 -translate-x-1/2 fill-ink"
          style={{ left: `${place}%` }}
        />
      ))}
    </div>
  );
}

function Track({ playback, run }: PlaybackProps): ReactNode {
  const t = useTranslations('playback');
  const end = Math.ceil(run?.now ?? 0);
  const now = playback.position?.t ?? end;
  const [shownNow = 0, shownEnd = 0] = [now, end].map((ms) => run?.pace.shownAt(ms));
  const passed = (100 * shownNow) / (shownEnd || 1);
  const time = t('time', { now: now / 1000, end: end / 1000 });
  return (
    <>
      <div className="relative mx-1.5 flex h-8 min-w-24 flex-1 items-center">
        {run && <TrackMarks run={run} />}
        <input
          type="range"
          aria-label={t('position')}
          aria-valuetext={time}
          disabled={!run}
          max={Math.ceil(shownEnd)}
          value={Math.round(shownNow)}
          onChange={({ target }) => run && playback.seekTime(run.pace.timeAt(target.valueAsNumber))}
          className={SLIDER}
          style={{
            backgroundImage: `linear-gradient(to right, var(--color-ink) ${passed}%, var(--color-hairline) 0)`,
          }}
        />
      </div>
      <span className="whitespace-nowrap font-mono text-fact text-muted lg:@max-[780px]:hidden">{time}</span>
    </>
  );
}

export function PlaybackBar({ playback, run }: PlaybackProps): ReactNode {
  const t = useTranslations('playback');
  const { playing, position } = playback;
  return (
    <section aria-label={t('label')} className="flex min-w-0 flex-1 basis-96 items-center gap-1">
      <IconButton icon={StepBack} label={t('previous')} disabled={!run} onClick={() => playback.step(-1)} />
      <IconButton
        icon={playing ? Pause : Play}
        label={t(playing ? 'pause' : 'play')}
        disabled={!run}
        onClick={playback.toggle}
        className="rounded-full! bg-ink! text-card! *:size-3.5"
      />
      <IconButton icon={StepForward} label={t('next')} disabled={!run} onClick={() => playback.step(1)} />
      <Track playback={playback} run={run} />
      {position && run?.isGrowing && (
        <IconButton icon={ChevronsRight} label={t('toLive')} onClick={playback.toEnd} />
      )}
      <Segmented
        label={t('speed')}
        value={playback.speed}
        options={SPEEDS}
        labelOf={(speed) => t('factor', { speed })}
        onChange={playback.setSpeed}
        disabled={!run}
        className="ml-1.5 max-sm:hidden"
      />
    </section>
  );
}

/** Stands in for the verdict's answers, which the playhead has not reached. */
export function PastNotice({ playback }: { playback: Playback }): ReactNode {
  const t = useTranslations('playback');
  return (
    <p className="flex min-h-[49px] flex-1 items-center gap-3 text-label text-muted">
      <Button icon={ChevronsRight} onClick={playback.toEnd}>
        {t('toVerdict')}
      </Button>
      {t('past')}
    </p>
  );
}
