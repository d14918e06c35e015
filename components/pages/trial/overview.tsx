import { Download, LoaderCircle, Unplug } from 'lucide-react';
import type { ReactNode } from 'react';
import { useLocale, useTranslations } from 'use-intl';
import { useWriters } from '@/components/panels/report/use-writers';
import { baselineFacts } from '@/components/panels/trial/baseline-facts';
import { useServer } from '@/components/state/connection';
import { useTrial } from '@/components/state/trial';
import { Button } from '@/components/ui/button';
import { Card } from '@/components/ui/card';
import { download } from '@/components/ui/download';
import { BOLD, Legend } from '@/components/ui/legend';
import { Meter } from '@/components/ui/meter';
import { Notice } from '@/components/ui/notice';
import { Badge, OutcomeBadge, type OutcomeKind } from '@/components/ui/outcome';
import { byGravity } from '@/lib/core/view/anomalies';
import { type Dossier, explainedCells } from '@/lib/features/trial/dossier';
import { cellsOf, countOf, tallyOf, verdictOf } from '@/lib/features/trial/outcome';
import type { Trial } from '@/lib/features/trial/types';
import { cellText, trialGapTexts, trialSentence } from '@/lib/features/trial/wording';
import { Findings } from './findings';
import { TrialTable } from './trial-table';

function toneOf(trial: Trial): OutcomeKind | undefined {
  const verdict = verdictOf(trial);
  if (verdict === 'running') return undefined;
  if (verdict !== 'failed') return verdict === 'passed' ? 'stored' : 'undecided';
  const [gravest] = [trial.baseline, ...cellsOf(trial)]
    .flatMap(({ state, harms }) => (state === 'broken' ? harms.slice(0, 1) : []))
    .sort((a, b) => byGravity(a.harm, b.harm));
  return gravest?.harm;
}

function Progress({ trial }: { trial: Trial }): ReactNode {
  const t = useTranslations('trialPage');
  const total = tallyOf(trial).planned - countOf(trial, 'skipped');
  const done = total - countOf(trial, 'waiting', 'running');
  if (trial.phase === 'done') return null;
  return (
    <p role="status" className="w-56 shrink-0 text-label text-muted tabular-nums">
      {t(`phase.${trial.phase}`, { done, total })}
      <Meter share={done / Math.max(1, total)} className="mt-1.5 h-1.5 rounded-full bg-marker-fill!" />
    </p>
  );
}

function Headline({ dossier, isCutOff }: { dossier: Dossier; isCutOff: boolean }): ReactNode {
  const t = useTranslations();
  const locale = useLocale();
  const writers = useWriters();
  const { trial, service } = dossier;
  const tone = toneOf(trial) ?? (isCutOff ? 'undecided' : undefined);
  return (
    <div className="flex shrink-0 flex-wrap items-center gap-x-4 gap-y-2">
      {tone ? <OutcomeBadge outcome={tone} size="large" /> : <Badge icon={LoaderCircle} size="large" />}
      <div className="min-w-0 flex-1 basis-64">
        <h1 className="font-semibold text-verdict tabular-nums tracking-tight max-[1400px]:text-[20px]/6">
          {verdictOf(trial) === 'running' ? t('trialPage.question') : trialSentence(t, trial)}
        </h1>
        <code title={service} className="mt-0.5 block truncate text-label text-muted">
          {service}
        </code>
      </div>
      {!isCutOff && <Progress trial={trial} />}
      {trial.phase === 'done' && (
        <Button
          icon={Download}
          disabled={!writers}
          onClick={() => writers && download('acklab-trial.html', writers.trialReport(dossier, locale))}
        >
          {t('trialPage.save')}
        </Button>
      )}
    </div>
  );
}

function Note({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <Card aria-label={title} className="shrink-0 px-4 py-3">
      <h2 className="mb-1.5 font-semibold text-heading">{title}</h2>
      {children}
    </Card>
  );
}

function Lines({ lines }: { lines: string[] }): ReactNode {
  return (
    <ul className="wrap-anywhere list-disc space-y-1 pl-4 text-muted">
      {lines.map((line) => (
        <li key={line}>{line}</li>
      ))}
    </ul>
  );
}

function Results({ dossier, isCutOff }: { dossier: Dossier; isCutOff: boolean }): ReactNode {
  const t = useTranslations();
  const { trial } = dossier;
  const baseline = dossier.runOf(trial.baseline.run);
  const gaps = trialGapTexts(t, trial);
  return (
    <>
      <Findings dossier={dossier} />
      {explainedCells(t, trial).map(({ title, cell }) => (
        <Note key={title} title={`${title}: ${cellText(t, cell)}`}>
          <pre
            lang="en"
            className="wrap-anywhere whitespace-pre-wrap rounded-control bg-sunken px-2.5 py-2 text-label"
          >
            {cell.reason}
          </pre>
        </Note>
      ))}
      {baseline && (
        <Note title={t('trialPage.learntTitle')}>
          <Lines lines={baselineFacts(t, baseline.result)} />
        </Note>
      )}
      {gaps.length > 0 && (
        <Note title={t('search.notCovered')}>
          <Lines lines={gaps} />
        </Note>
      )}
      {trial.phase !== 'done' && !isCutOff && (
        <p className="grid min-h-32 shrink-0 place-items-center text-balance rounded-card border border-dashed px-8 text-center text-muted">
          {t('trialPage.pending')}
        </p>
      )}
    </>
  );
}

export function Overview(): ReactNode {
  const t = useTranslations('trialPage');
  const { dossier, arrived } = useTrial();
  const hasEnded = useServer().phase === 'lost';
  if (!dossier) {
    return (
      <main className="m-auto flex flex-col items-center gap-2">
        <Badge icon={LoaderCircle} size="large" />
        <h1 className="font-semibold text-title">{t('starting')}</h1>
      </main>
    );
  }
  const { trial } = dossier;
  const isCutOff = hasEnded && trial.phase !== 'done';
  return (
    <main
      data-trial={trial.phase}
      className="flex min-h-0 flex-1 flex-col gap-3 px-5 py-3.5 short:gap-2 short:py-2.5"
    >
      <Headline dossier={dossier} isCutOff={isCutOff} />
      {isCutOff && (
        <Notice icon={Unplug} title={t('cutOff.title')}>
          {t('cutOff.text')}
        </Notice>
      )}
      <div className="flex min-h-0 flex-1 gap-3 max-lg:flex-col">
        <Card className="flex shrink-0 flex-col px-3 py-2 lg:max-h-full lg:w-[46%] lg:max-w-[720px] lg:self-start">
          <div className="relative min-h-0 flex-1 lg:overflow-y-auto">
            <TrialTable trial={trial} arrived={arrived} isCutOff={isCutOff} />
          </div>
          <Legend className="shrink-0 px-1 pt-2">
            {t.rich('legend', BOLD)} {hasEnded && !isCutOff && t('ended')}
          </Legend>
        </Card>
        <section
          aria-label={t('results')}
          // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, also by keyboard.
          tabIndex={0}
          className="relative flex min-w-0 flex-1 flex-col gap-3 rounded-control lg:overflow-y-auto"
        >
          <Results dossier={dossier} isCutOff={isCutOff} />
        </section>
      </div>
    </main>
  );
}
