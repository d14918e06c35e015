import { Lightbulb, Play, RotateCcw, Trophy, Undo2 } from 'lucide-react';
import { type ReactNode, useEffect, useRef, useState } from 'react';
import { useTranslations } from 'use-intl';
import { z } from 'zod';
import { useWords } from '@/components/panels/lessons/use-words';
import { SkipButton } from '@/components/panels/playback/skipping';
import { Warnings } from '@/components/panels/verdict/warnings';
import { useServer } from '@/components/state/connection';
import { changeProgress } from '@/components/state/lessons';
import { resetRun, startRun, useRun } from '@/components/state/runs';
import { storedScenario } from '@/components/state/scenarios';
import { stored } from '@/components/state/storage';
import { Button } from '@/components/ui/button';
import { Card } from '@/components/ui/card';
import { ruleProblems } from '@/lib/core/scenario/rules';
import type { Scenario } from '@/lib/core/scenario/types';
import {
  CHALLENGES,
  type Challenge,
  type ChallengeId,
  type Mark,
  markOf,
} from '@/lib/features/lessons/challenges';
import { Faults, OpenSettings } from './challenge-controls';
import { RunPicture } from './run-picture';
import { RunHeadline } from './run-slide';

function MarkLine({ mark, challenge }: { mark: Mark; challenge: Challenge }): ReactNode {
  const t = useTranslations('lessons');
  const words = useWords();
  const Icon = mark === 'won' ? Trophy : Undo2;
  const isObjection = mark !== 'won' && mark !== 'notYet' && mark !== 'rules';
  return (
    <p
      role="status"
      data-mark={mark}
      className="flex items-center gap-3 rounded-card border border-strong bg-card px-4 py-3 data-[mark=won]:bg-ink data-[mark=won]:text-card"
    >
      <Icon aria-hidden className="size-5 shrink-0" />
      <span>
        <strong className="font-semibold">
          {isObjection ? t(`objection.${mark}`) : t(`challenge.mark.${mark}`)}
        </strong>
        {mark === 'won' && ` ${t('challenge.extra')} ${words(challenge.extra)}`}
      </span>
    </p>
  );
}

function Task({ challenge }: { challenge: Challenge }): ReactNode {
  const t = useTranslations('lessons.challenge');
  const words = useWords();
  const [hints, setHints] = useState(0);
  return (
    <div
      tabIndex={-1}
      aria-live="polite"
      className="flex flex-col items-start gap-2 outline-none md:col-span-2"
    >
      <h2 className="font-semibold text-[22px]/[1.25] tracking-tight">{words(challenge.task)}</h2>
      {challenge.hints.slice(0, hints).map((hint) => (
        <p key={hint.en} className="flex gap-2">
          <Lightbulb aria-hidden className="mt-0.5 size-4 shrink-0" />
          {words(hint)}
        </p>
      ))}
      {hints < challenge.hints.length && (
        <Button icon={Lightbulb} className="text-body" onClick={() => setHints(hints + 1)}>
          {t('hint')}
        </Button>
      )}
    </div>
  );
}

/** One person's or one pair's attempt at a challenge. */
export function ChallengeBench({ id }: { id: ChallengeId }): ReactNode {
  const t = useTranslations('lessons');
  const { mayRun } = useServer();
  const challenge = CHALLENGES[id];
  const slot = `acklab.challenge.${id}`;
  const attempt = stored('session', slot, z.object({ scenario: storedScenario }));
  const [scenario, setScenario] = useState(() => attempt.read()?.scenario ?? challenge.start);
  const pictures = useRef<HTMLDivElement>(null);
  const run = useRun(slot);
  const mark = run?.result && markOf(challenge, run.result);
  useEffect(() => {
    if (mark === 'won') changeProgress(({ solved }) => ({ solved: [...new Set([...solved, id])] }));
  }, [mark, id]);
  const onChange = (next: Scenario): void => {
    setScenario(next);
    attempt.write({ scenario: next });
  };
  const reset = (): void => {
    onChange(challenge.start);
    resetRun(slot);
  };
  const execute = (): void => {
    startRun(slot, scenario, { cluster: 'embedded' });
    // On a phone the pictures stand below the settings.
    pictures.current?.scrollIntoView({ block: 'nearest' });
  };
  const problems = ruleProblems(scenario, scenario.application.messages);
  const controls = { challenge, scenario, problems, onChange };
  return (
    <div className="grid grid-cols-1 items-start gap-4 text-[15px]/[1.45] md:grid-cols-[320px_minmax(0,1fr)]">
      <Task challenge={challenge} />
      <Card className="flex flex-col gap-2.5 p-4 text-body">
        <h3 className="font-semibold">{t('challenge.settings')}</h3>
        <OpenSettings {...controls} />
        <Faults {...controls} />
        <div className="mt-1 flex gap-2">
          <Button size="large" icon={RotateCcw} onClick={reset}>
            {t('challenge.reset')}
          </Button>
          <Button
            size="large"
            variant="primary"
            icon={Play}
            className="flex-1"
            disabled={!mayRun || problems.length > 0}
            onClick={execute}
          >
            {t('phase.run')}
          </Button>
        </div>
      </Card>
      <div ref={pictures} className="flex scroll-mb-20 flex-col gap-3">
        {mark && <MarkLine mark={mark} challenge={challenge} />}
        {run && <RunHeadline run={run} />}
        <SkipButton slots={[slot]} className="self-start text-body" />
        {run?.result && <Warnings warnings={run.result.warnings} scenario={run.result.scenario} />}
        <RunPicture run={run} picture="flow" message={null} />
        {run && <RunPicture run={run} picture="log" message={null} />}
      </div>
    </div>
  );
}
