'use client';

import { clsx } from 'clsx';
import { CircleHelp, Download, FileSearch, Hand, type LucideIcon } from 'lucide-react';
import type { DragEvent, ReactNode } from 'react';
import { useLocale, useTranslations } from 'use-intl';
import { download } from '@/components/keep/download';
import { ServerNotice } from '@/components/run/server-notice';
import { Button } from '@/components/ui/button';
import { Card } from '@/components/ui/card';
import { BADGE_SIZES, OutcomeBadge } from '@/components/ui/outcome';
import { clientText, errorText, headlineText, noProducerText } from '@/lib/config/describe';
import type { ProducerCheck } from '@/lib/config/types';
import { RISKS, ThreeAnswers } from './answers';
import { Assumptions } from './assumptions';
import { Editor } from './editor';
import { Evidence } from './evidence';
import { Refusal, Variables } from './open-questions';
import { ProofCard } from './proof';
import { SAMPLES } from './samples';
import { type Judged, openFile, openText, useJudged, useProofRuns } from './session';

function PlainBadge({ icon: Icon }: { icon: LucideIcon }): ReactNode {
  return (
    <span
      className={`inline-grid shrink-0 place-items-center bg-marker-fill text-marker ${BADGE_SIZES.large}`}
    >
      <Icon aria-hidden />
    </span>
  );
}

function ExportButton({ judged, producer }: { judged: Judged; producer: ProducerCheck }): ReactNode {
  const t = useTranslations('check');
  const locale = useLocale();
  const { proofs, repair, check } = judged;
  const activeProfiles = check?.activeProfiles ?? [];
  const runsOf = useProofRuns();
  const save = async (): Promise<void> => {
    const { checkReport } = await import('@/components/report/check-report');
    const proved = proofs.map((proof) => ({
      proof,
      views: runsOf(proof).flatMap((run) => (run?.result && run.view) || []),
    }));
    download('acklab-check.html', checkReport({ producer, proved, activeProfiles, repair }, locale));
  };
  return (
    <Button icon={Download} onClick={save}>
      {t('report.export')}
    </Button>
  );
}

function Headline({ judged }: { judged: Judged }): ReactNode {
  const t = useTranslations();
  const { error, check, producer } = judged;
  const [risk] = producer?.answers ? RISKS[producer.answers.log] : [];
  const icon = producer ? (producer.guarantee === 'refused' ? Hand : CircleHelp) : FileSearch;
  const words = (): [title: string, text: string] => {
    if (producer)
      return [
        headlineText(t, producer),
        [producer.name, clientText(t, producer)].filter(Boolean).join(' · '),
      ];
    if (error) return [t('check.unreadable'), errorText(t, error)];
    return check
      ? [noProducerText(t, check), t('check.noProducerHint')]
      : [t('check.lead'), t('check.intro')];
  };
  const [title, text] = words();
  return (
    <div className="flex shrink-0 flex-wrap items-center gap-3">
      {risk ? <OutcomeBadge outcome={risk} size="large" /> : <PlainBadge icon={icon} />}
      <div aria-live="polite" className="min-w-0 flex-1 basis-60">
        <h1 className="font-semibold text-verdict tracking-tight">{title}</h1>
        <p className="mt-0.5 text-muted [overflow-wrap:anywhere]">
          {producer && (
            <b
              data-guarantee
              className="mr-2 rounded-cell bg-ink px-1.5 py-0.5 font-semibold text-card text-label"
            >
              {t(`check.guarantee.${producer.guarantee}`)}
            </b>
          )}
          {text}
        </p>
      </div>
      {producer && <ExportButton judged={judged} producer={producer} />}
    </div>
  );
}

function Samples(): ReactNode {
  const t = useTranslations('check');
  return (
    <Card className="flex min-h-0 flex-col gap-2.5 overflow-y-auto p-4 lg:col-span-2">
      <h2 className="font-semibold text-heading">{t('samples')}</h2>
      <div className="grid grid-cols-[repeat(auto-fill,minmax(260px,1fr))] gap-3">
        {(Object.keys(SAMPLES) as (keyof typeof SAMPLES)[]).map((name) => (
          <button
            key={name}
            type="button"
            onClick={() => openText(SAMPLES[name])}
            className="min-w-0 rounded-control border p-2.5 text-left font-semibold hover:border-strong"
          >
            {name === 'kafkajs' ? t('client.kafkajs') : t(`dialect.${name}`)}
            <span
              aria-hidden
              className="mt-1.5 block h-[136px] overflow-hidden whitespace-pre rounded-cell bg-page p-2 font-mono font-normal text-fact text-muted [font-variant-ligatures:none] [mask-image:linear-gradient(black_75%,transparent)] short:h-24"
            >
              {SAMPLES[name].split('\n').slice(0, 9).join('\n')}
            </span>
          </button>
        ))}
      </div>
      <p className="mt-auto text-label text-muted">{t('reads')}</p>
    </Card>
  );
}

function dropFile(event: DragEvent): void {
  const [file] = event.dataTransfer.files;
  if (!file) return;
  event.preventDefault();
  void openFile(file);
}

export function Check(): ReactNode {
  const judged = useJudged();
  const { check, producer, proofs, repair } = judged;
  return (
    <main
      onDragOver={(event) => event.preventDefault()}
      onDrop={dropFile}
      className="relative flex min-h-0 flex-1 flex-col gap-3 px-5 py-3.5 short:gap-2 short:py-2"
    >
      <ServerNotice />
      <Headline judged={judged} />
      <div
        className={clsx(
          'grid min-h-0 flex-1 grid-cols-[minmax(0,1fr)] gap-3 lg:grid-rows-[minmax(0,1fr)]',
          producer && !producer.answers
            ? 'lg:grid-cols-[minmax(0,38fr)_minmax(0,40fr)_minmax(0,22fr)]'
            : 'lg:grid-cols-[minmax(0,25fr)_minmax(0,53fr)_minmax(0,22fr)]',
        )}
      >
        <Editor producer={producer}>{check && <Assumptions check={check} producer={producer} />}</Editor>
        {producer ? (
          <>
            <div className="relative flex min-h-0 flex-col gap-3 overflow-y-auto short:gap-2">
              {producer.refusals.length > 0 && <Refusal producer={producer} repair={repair} />}
              <Variables producer={producer} />
              {producer.answers && producer.outage && (
                <ThreeAnswers answers={producer.answers} outage={producer.outage} />
              )}
              <ProofCard producer={producer} proofs={proofs} />
            </div>
            <Evidence producer={producer} />
          </>
        ) : (
          <Samples />
        )}
      </div>
    </main>
  );
}
