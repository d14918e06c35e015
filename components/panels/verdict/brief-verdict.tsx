import { clsx } from 'clsx';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { errorText } from '@/components/panels/shell/server-notice';
import { waitText } from '@/components/pictures/marks/wait-text';
import { useServer } from '@/components/state/connection';
import { isJudged, isUnderWay, phaseOf, type Run } from '@/components/state/run';
import { OUTCOMES } from '@/components/ui/outcome';
import type { Coverage } from '@/lib/explain/diagnosis/coverage';
import { coverageOf } from '@/lib/explain/diagnosis/coverage';
import { findingsOf } from '@/lib/explain/diagnosis/findings';
import { type Sentence, sentenceOf } from '@/lib/explain/wording/sentence';
import type { Translator } from '@/lib/i18n';
import { Answers } from './answers';
import { VerdictBadge } from './verdict-badge';

function verdictLines(
  t: Translator,
  run: Run | undefined,
  sentence: Sentence | undefined,
  connected: boolean,
  coverage: Coverage | undefined,
): [title: string, text: string, color?: string] {
  if (!run) return [t('compare.notRun'), '', 'text-muted'];
  if (run.error) return [t('lab.notJudged'), errorText(t, run.error)];
  if (isUnderWay(run) && !connected)
    return [t('common.connection.interrupted'), t('common.connection.awaited')];
  if (run.phase === 'waiting')
    return [t('whatIf.state.waiting'), t('common.place', { place: run.place ?? 1 })];
  if (run.fetching && !run.view) return [t('compare.running'), t('clients.fetching')];
  if (run.foldedWaitMs)
    return [t('compare.running'), t('playback.folded', { wait: waitText(t, run.foldedWaitMs) })];
  if (!sentence || !run.result) return [t('compare.running'), t('verdict.provisional')];
  const [{ tone, claim, money }, ...others] = sentence.clauses;
  const rest = [coverage && t(`compare.coverage.${coverage}`), money, ...others.map((other) => other.claim)];
  return [
    claim,
    rest.filter(Boolean).join('; '),
    coverage && coverage !== 'whole' ? undefined : OUTCOMES[tone].text,
  ];
}

/** `leftOut` counts the faults of a shared plan that this run was not given. */
export function BriefVerdict({ run, leftOut }: { run: Run | undefined; leftOut?: number }): ReactNode {
  const t = useTranslations();
  const sentence = run?.view ? sentenceOf(t, run.view) : undefined;
  const isClean = isJudged(run) && findingsOf(run.view).length === 0;
  const coverage = isClean ? coverageOf(run.view, leftOut) : undefined;
  const [title, text, color] = verdictLines(t, run, sentence, useServer().phase !== 'lost', coverage);
  const verdict = run?.result?.verdict;
  return (
    <div data-phase={phaseOf(run)}>
      <div className="flex min-h-11 items-center gap-3">
        <VerdictBadge
          run={run}
          sentence={coverage && coverage !== 'whole' ? undefined : sentence}
          size="medium"
        />
        <div className="min-w-0">
          <p className={clsx('font-semibold text-[16px]/5 tracking-tight first-letter:uppercase', color)}>
            {title}
          </p>
          <p className="text-label text-muted first-letter:uppercase">{text}</p>
        </div>
      </div>
      {verdict?.ledger && <Answers verdict={verdict} layout="table" />}
    </div>
  );
}
