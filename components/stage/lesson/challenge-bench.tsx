import { Lightbulb, Play, RotateCcw } from 'lucide-react';
import { type ReactNode, useEffect, useRef, useState } from 'react';
import { useTranslations } from 'use-intl';
import { ChallengeMark } from '@/components/panels/lessons/challenge-mark';
import { useWords } from '@/components/panels/lessons/use-words';
import { SkipButton } from '@/components/panels/playback/skipping';
import { LedgerSum } from '@/components/panels/verdict/ledger-sum';
import { Warnings } from '@/components/panels/verdict/warnings';
import { useServer } from '@/components/state/connection';
import { storedAttempt } from '@/components/state/lessons';
import { resetRun, startRun, useRun } from '@/components/state/runs';
import { useSeat } from '@/components/state/seat';
import { Button } from '@/components/ui/button';
import { Card } from '@/components/ui/card';
import { ruleProblems } from '@/lib/core/scenario/rules';
import type { Scenario } from '@/lib/core/scenario/types';
import { CHALLENGES, type Challenge, type ChallengeId } from '@/lib/features/lessons/challenges';
import { Faults, OpenSettings } from './challenge-controls';
import { livePictureOf, RunPicture } from './run-picture';
import { RunHeadline } from './run-slide';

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
  const attempt = storedAttempt(id);
  const [scenario, setScenario] = useState(() => attempt.read()?.scenario ?? challenge.start);
  const pictures = useRef<HTMLDivElement>(null);
  const run = useRun(slot);
  const counted = useSeat(({ view }) => view?.solved.includes(id));
  const wasCounted = useRef(counted);
  // The presenter has reset the challenge, and the run that won it goes too.
  useEffect(() => {
    if (wasCounted.current && counted === false) resetRun(slot);
    wasCounted.current = counted;
  }, [counted, slot]);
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
        <ChallengeMark id={id} result={run?.result} className="rounded-card px-4 py-3" />
        {run && <RunHeadline run={run} />}
        <LedgerSum view={run?.view} className="text-body" />
        <SkipButton slots={[slot]} className="self-start text-body" />
        {run?.result && <Warnings warnings={run.result.warnings} scenario={run.result.scenario} />}
        <RunPicture run={run} picture={livePictureOf(scenario)} message={null} />
        {run && <RunPicture run={run} picture="log" message={null} />}
      </div>
    </div>
  );
}
