import { clsx } from 'clsx';
import { type ReactNode, useState } from 'react';
import { useTranslations } from 'use-intl';
import { FlowDiagram } from '@/components/flow/flow-diagram';
import { BrokerMemory } from '@/components/log/broker-memory';
import { PartitionLog } from '@/components/log/partition-log';
import type { Run } from '@/components/run/run-follower';
import { errorText } from '@/components/run/server-notice';
import { Card } from '@/components/ui/card';
import { OUTCOMES } from '@/components/ui/outcome';
import { Answer, VERDICT_PARTS } from '@/components/verdict/answers';
import { VerdictBadge } from '@/components/verdict/verdict-badge';
import type { Translator } from '@/lib/i18n';
import type { Step } from '@/lib/lessons/types';
import { findingsOf } from '@/lib/verdict/findings';
import { cleanText, findingText, moneyText } from '@/lib/verdict/wording';

function stateText(t: Translator, run: Run | undefined): string {
  if (!run) return t('lessons.notRun');
  if (run.error) return errorText(t, run.error);
  return run.phase === 'waiting' ? t('lessons.waiting', { place: run.place ?? 1 }) : t('lessons.starting');
}

export function RunHeadline({ run }: { run: Run | undefined }): ReactNode {
  const t = useTranslations();
  const view = run?.error ? null : run?.view;
  const findings = view ? findingsOf(view) : [];
  const [first] = findings;
  const counters = view?.judge.counters();
  const money = first && moneyText(t, first);
  return (
    <div
      data-phase={run?.phase ?? 'empty'}
      className="flex shrink-0 items-center gap-3 stage:min-h-[76px] stage:gap-5"
    >
      <div className="flex stage:[zoom:1.8]">
        <VerdictBadge run={run} findings={findings} size="medium" />
      </div>
      {view && counters ? (
        <h2 aria-live={view.settled ? 'polite' : 'off'} className="min-w-0 tabular-nums tracking-tight">
          <span className="block text-muted stage:text-[24px]/[30px]">
            {t('verdict.lead', { sent: counters.sent, copies: counters.copies })}
            {!view.settled && ` · ${t('verdict.provisional')}`}
          </span>
          <span
            className={clsx(
              'block font-semibold text-[19px]/[1.2] first-letter:uppercase stage:text-[36px]/[44px]',
              first ? OUTCOMES[first.list].text : view.settled && 'text-stored',
            )}
          >
            {first ? findingText(t, first, counters) : cleanText(t, view)}
            {money && ` (${money})`}
            {findings.length > 1 && ` ${t('verdict.more', { count: findings.length - 1 })}`}
          </span>
        </h2>
      ) : (
        <h2 role={run?.error && 'alert'} className="font-semibold text-[17px]/[1.25] stage:text-[28px]/[1.2]">
          {stateText(t, run)}
        </h2>
      )}
    </div>
  );
}

interface PictureProps {
  run: Run | undefined;
  picture: Step['picture'];
  /** Followed once the run has settled; null for its first anomaly. */
  message: number | null;
  /** The sizes of the Lab's pictures are for a desk. */
  zoomClass: string;
}

export function RunPicture({ run, picture, message, zoomClass }: PictureProps): ReactNode {
  const [selected, onSelect] = useState<number | null>(null);
  const view = run?.view ?? null;
  const props = { view, onSelect, selected: selected ?? (view?.settled ? message : null) };
  return (
    <Card className="p-3 text-body stage:min-h-0 stage:flex-1 stage:px-5">
      <div className={clsx('flex flex-col gap-5 stage:h-full stage:flex-row', zoomClass)}>
        <div className="h-[270px] min-w-0 stage:h-full stage:flex-1 stage:[&_svg[aria-label]]:max-w-full">
          {picture === 'flow' ? <FlowDiagram {...props} /> : <PartitionLog {...props} />}
        </div>
        {picture === 'memory' && (
          <div className="h-[190px] stage:h-full stage:w-[270px]">
            <BrokerMemory {...props} />
          </div>
        )}
      </div>
    </Card>
  );
}

function Answers({ run }: { run: Run | undefined }): ReactNode {
  const t = useTranslations('verdict.part');
  const verdict = run?.result?.verdict;
  return (
    <dl className="flex shrink-0 flex-wrap gap-x-7 gap-y-1 text-body stage:min-h-5 stage:[zoom:1.4]">
      {VERDICT_PARTS.map(
        (part) =>
          verdict?.[part] && (
            <div key={part} className="flex gap-2">
              <dt className="text-muted">{t(part)}</dt>
              <dd>
                <Answer verdict={verdict} part={part} />
              </dd>
            </div>
          ),
      )}
    </dl>
  );
}

export function RunSlide({ run, message }: Pick<PictureProps, 'run' | 'message'>): ReactNode {
  return (
    <div className="flex min-h-0 flex-1 flex-col gap-3.5">
      <RunHeadline run={run} />
      <RunPicture run={run} picture="flow" message={message} zoomClass="stage:[zoom:1.5]" />
      <Answers run={run} />
    </div>
  );
}
