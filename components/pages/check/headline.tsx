import { CircleHelp, Download, FileSearch, Hand } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { CONSUMER_RISKS, riskOf } from '@/components/panels/config/answers';
import { ReportButton } from '@/components/panels/report/report-button';
import { useCheckedConfig } from '@/components/state/checked-config';
import { isJudged } from '@/components/state/run';
import { Badge, OutcomeBadge } from '@/components/ui/outcome';
import type { RunView } from '@/lib/core/view/run-view';
import type { ConsumerProof } from '@/lib/features/config/consumer-proofs';
import {
  clientText,
  consumerText,
  errorText,
  headlineText,
  noProducerText,
} from '@/lib/features/config/describe';
import { chosenOf, type Judged } from '@/lib/features/config/judged';
import type { Proof } from '@/lib/features/config/proofs';
import { RoleSwitch } from './consumers';
import { runsOf } from './proof-runs';

function viewsOf(proof: Proof | ConsumerProof): RunView[] {
  const runs = runsOf(proof);
  return runs.every(isJudged) ? runs.map(({ view }) => view) : [];
}

export function Headline({ judged }: { judged: Judged }): ReactNode {
  const t = useTranslations();
  const { error, check } = judged;
  const client = chosenOf(judged);
  const { options, discreet } = useCheckedConfig();
  const risk = client && ('answers' in client ? riskOf(client) : CONSUMER_RISKS[client.guarantee]);
  const icon = client ? (client.guarantee === 'refused' ? Hand : CircleHelp) : FileSearch;
  const words = (): [title: string, text: string] => {
    if (client && 'answers' in client)
      return [headlineText(t, client), [client.name, clientText(t, client)].filter(Boolean).join(' · ')];
    if (client)
      return [
        consumerText(t, client),
        [t('check.consumer'), client.name, clientText(t, client)].filter(Boolean).join(' · '),
      ];
    if (error) return [t('check.unreadable'), errorText(t, error)];
    return check
      ? [noProducerText(t, check), t('check.noProducerHint')]
      : [t('check.lead'), t('check.intro')];
  };
  const [title, text] = words();
  return (
    <div className="flex shrink-0 flex-wrap items-center gap-3">
      {risk ? <OutcomeBadge outcome={risk} size="large" /> : <Badge icon={icon} size="large" />}
      <div aria-live="polite" className="min-w-0 flex-1 basis-60">
        <h1 className="font-semibold text-verdict tracking-tight">{title}</h1>
        <p className="mt-0.5 text-muted [overflow-wrap:anywhere]">
          {client && (
            <b
              data-guarantee
              className="mr-2 rounded-cell bg-ink px-1.5 py-0.5 font-semibold text-card text-label"
            >
              {t(`check.guarantee.${client.guarantee}`)}
            </b>
          )}
          {text}
        </p>
      </div>
      <RoleSwitch judged={judged} />
      {client && (
        <ReportButton
          icon={Download}
          file="acklab-check.html"
          write={async ({ checkReport, reportedProofs }, locale, repeatAll) => {
            const views = new Map(reportedProofs(judged).map((proof) => [proof, viewsOf(proof)]));
            const repeated = await repeatAll([...views.values()].flat());
            return repeated && checkReport({ judged, options, discreet, views }, locale, repeated);
          }}
        >
          {t('check.report.export')}
        </ReportButton>
      )}
    </div>
  );
}
