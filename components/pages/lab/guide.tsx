import { clsx } from 'clsx';
import { Check, X } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import { useTranslations } from 'use-intl';
import { prefer, usePreferences } from '@/components/state/preferences';
import { isUnderWay, type Run } from '@/components/state/run';
import { IconButton } from '@/components/ui/button';
import { BOLD } from '@/components/ui/legend';
import { isAboutGroup } from '@/lib/core/scenario/consumer-rules';
import { presetOf } from '@/lib/core/scenario/presets';
import type { Scenario } from '@/lib/core/scenario/types';

/** A step is done when the run's own counter shows its effect, not when its button was pressed. */
const STEPS = [
  { name: 'duplicate', preset: 'at-least-once', button: 'loseAck', counter: 'duplicated' },
  { name: 'deduplicate', preset: 'idempotent', button: 'loseAck', counter: 'deduplicated' },
  { name: 'lose', preset: 'at-most-once', button: 'loseRequest', counter: 'lost' },
] as const;

interface Prompt {
  done: number;
  text: 'stop' | `${(typeof STEPS)[number]['name']}.${'start' | 'choose' | 'press'}`;
  /** The control to point at: a preset, a live button, `start` or `stop`. */
  target: string;
}

export function useGuide(scenario: Scenario, run: Run | undefined): Prompt | undefined {
  const { guideDone } = usePreferences();
  const [done, setDone] = useState(0);
  const step = STEPS[done];
  const streaming = isUnderWay(run) && run?.stream === true;
  if (step && streaming && run.view?.judge.counters()[step.counter]) setDone(done + 1);
  const finished = !step && !streaming;
  useEffect(() => {
    if (finished) prefer({ guideDone: true });
  }, [finished]);
  // Its buttons are the producer's, which a group's toolbar lacks.
  if (isAboutGroup(scenario)) return undefined;
  if (guideDone || finished || (run && (!run.stream || run.result || run.phase === 'waiting')))
    return undefined;
  if (!step) return { done, text: 'stop', target: 'stop' };
  if (!streaming) return { done, text: `${step.name}.start`, target: 'start' };
  if (presetOf(scenario.producer) !== step.preset)
    return { done, text: `${step.name}.choose`, target: step.preset };
  return { done, text: `${step.name}.press`, target: step.button };
}

export function Guide({ prompt: { done, text } }: { prompt: Prompt }): ReactNode {
  const t = useTranslations('lab.guide');
  return (
    <section
      aria-label={t('label')}
      className="flex shrink-0 items-center gap-3 rounded-control border border-ink bg-card py-0.5 pr-0.5 pl-2"
    >
      <span
        role="img"
        aria-label={t('step', {
          step: String(Math.min(done + 1, STEPS.length)),
          steps: String(STEPS.length),
        })}
        className="flex gap-1"
      >
        {STEPS.map(({ name }, index) => (
          <span
            key={name}
            className={clsx(
              'grid size-[18px] place-items-center rounded-full font-semibold text-fact',
              index === done ? 'bg-ink text-card' : 'bg-marker-fill text-marker',
            )}
          >
            {index < done ? <Check className="size-3" /> : index + 1}
          </span>
        ))}
      </span>
      <p aria-live="polite" className="flex-1">
        {t.rich(text, BOLD)}
      </p>
      <IconButton icon={X} label={t('skip')} onClick={() => prefer({ guideDone: true })} />
    </section>
  );
}
