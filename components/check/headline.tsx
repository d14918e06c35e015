import { CircleHelp, Download, FileSearch, Hand } from 'lucide-react';
import type { ReactNode } from 'react';
import { useLocale, useTranslations } from 'use-intl';
import { download } from '@/components/keep/download';
import { useWriters } from '@/components/keep/use-writers';
import { Button } from '@/components/ui/button';
import { OutcomeBadge, PlainBadge } from '@/components/ui/outcome';
import { clientText, errorText, headlineText, noProducerText } from '@/lib/config/describe';
import type { ProducerCheck } from '@/lib/config/types';
import { RISKS } from './answers';
import { type Judged, useProofRuns } from './session';

function ExportButton({ judged, producer }: { judged: Judged; producer: ProducerCheck }): ReactNode {
  const t = useTranslations('check');
  const locale = useLocale();
  const { proofs, repair, check } = judged;
  const activeProfiles = check?.activeProfiles ?? [];
  const runsOf = useProofRuns();
  const writers = useWriters();
  const save = (): void => {
    if (!writers) return;
    const proved = proofs.map((proof) => ({
      proof,
      views: runsOf(proof).flatMap((run) => (run?.result && run.view) || []),
    }));
    download('acklab-check.html', writers.checkReport({ producer, proved, activeProfiles, repair }, locale));
  };
  return (
    <Button icon={Download} disabled={!writers} onClick={save}>
      {t('report.export')}
    </Button>
  );
}

export function Headline({ judged }: { judged: Judged }): ReactNode {
  const t = useTranslations();
  const { error, check, producer } = judged;
  const [risk] = producer?.answers ? RISKS[producer.answers.log] : [];
  const Icon = producer ? (producer.guarantee === 'refused' ? Hand : CircleHelp) : FileSearch;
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
      {risk ? (
        <OutcomeBadge outcome={risk} size="large" />
      ) : (
        <PlainBadge size="large">
          <Icon aria-hidden />
        </PlainBadge>
      )}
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
