import { clsx } from 'clsx';
import { ArrowUpRight } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { Endings } from '@/components/panels/story/endings';
import { RepeatCommand } from '@/components/panels/trial/repeat-command';
import { ServiceLog } from '@/components/panels/trial/service-log';
import { trialAddress } from '@/components/state/trial';
import { Button } from '@/components/ui/button';
import { Card } from '@/components/ui/card';
import { OUTCOMES, OutcomeBadge } from '@/components/ui/outcome';
import { type Story, storyOf, timeText } from '@/lib/explain/story/story';
import { accountOf } from '@/lib/explain/wording/account';
import type { DossierRun } from '@/lib/features/trial/dossier';
import type { TrialFinding } from '@/lib/features/trial/types';
import { findingSize, repeatsText } from '@/lib/features/trial/wording';

function Steps({ story: { steps, omitted, endings } }: { story: Story }): ReactNode {
  const t = useTranslations();
  return (
    <>
      <ol className="mb-1.5 space-y-1.5">
        {steps.map(({ number, title, text, tone, event }) => (
          <li key={number} className="flex gap-2">
            <span className="grid size-[18px] shrink-0 place-items-center rounded-full bg-ink font-semibold text-card text-fact">
              {number}
            </span>
            <p className="wrap-anywhere min-w-0 flex-1 text-muted">
              <strong className={clsx('font-semibold', tone ? OUTCOMES[tone].text : 'text-ink')}>
                {title}.
              </strong>{' '}
              {text}
            </p>
            <span className="whitespace-nowrap text-fact/[18px] text-muted tabular-nums">
              {timeText(t, event.t)}
            </span>
          </li>
        ))}
      </ol>
      {omitted > 0 && (
        <p className="mb-1.5 text-label text-muted">{t('story.omitted', { count: omitted })}</p>
      )}
      <Endings endings={endings} />
    </>
  );
}

export function FindingCard({ finding, run }: { finding: TrialFinding; run: DossierRun }): ReactNode {
  const t = useTranslations();
  const { title, cause, storyTitle, adviceTitle, advice } = accountOf(t, run.view, finding);
  const { isAllowed } = finding;
  return (
    <Card data-finding aria-label={title} className="flex shrink-0 flex-col gap-3 px-4 pt-3.5">
      <div className="flex flex-wrap items-center gap-3">
        <OutcomeBadge outcome={finding.list} size="medium" />
        <div className="min-w-0 flex-1 basis-52">
          <h2 className="font-semibold text-title tracking-tight">
            {title}{' '}
            {isAllowed && <span className="font-normal text-muted">({t('trial.state.allowed')})</span>}
          </h2>
          <p className="text-label text-muted">
            {findingSize(t, finding)}. {repeatsText(t, finding)}
          </p>
        </div>
        <Button
          variant={isAllowed ? 'secondary' : 'primary'}
          onClick={() => location.assign(trialAddress(finding.run))}
        >
          {t('whatIf.panel.open')}
          <ArrowUpRight aria-hidden className="size-3.5" />
        </Button>
      </div>
      <p>{cause}</p>
      {!isAllowed && (
        <>
          <div>
            <h3 className="wrap-anywhere mb-1.5 font-semibold">{storyTitle}</h3>
            <Steps story={storyOf(run.view, finding.messages[0] ?? 0, t)} />
          </div>
          <div
            className="space-y-1 rounded-control border border-strong px-3 py-2"
            hidden={advice.length === 0}
          >
            <h3 className="font-semibold">{adviceTitle}</h3>
            {advice.map((paragraph) => (
              <p key={paragraph} className="wrap-anywhere">
                {paragraph}
              </p>
            ))}
          </div>
        </>
      )}
      <RepeatCommand command={run.command} />
      <ServiceLog lines={run.log} />
    </Card>
  );
}
