import { RotateCw } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { chooseCluster, useServer } from '@/components/run/connection';
import { clusterName } from '@/components/shell/cluster-switch';
import { Button } from '@/components/ui/button';
import { Card } from '@/components/ui/card';
import { Tooltip } from '@/components/ui/tooltip';
import { Answer, VERDICT_PARTS } from '@/components/verdict/answers';
import { isOwnClient } from '@/lib/events/types';
import type { RunResult } from '@/lib/judge/types';
import { isBrokerFault } from '@/lib/scenario/rules';
import type { Scenario } from '@/lib/scenario/types';
import type { Finding } from '@/lib/verdict/findings';
import { caveatText } from '@/lib/verdict/wording';
import { runInLab } from './actions';

export function RunAgain({ scenario }: { scenario: Scenario }): ReactNode {
  const t = useTranslations('lab');
  const { cluster, mayRun } = useServer();
  return (
    <Tooltip text={t('againWhy')}>
      <Button
        size="small"
        icon={RotateCw}
        disabled={!mayRun}
        onClick={() => cluster && runInLab(scenario, cluster.kind)}
      >
        {t('again')}
      </Button>
    </Tooltip>
  );
}

function RunOnKafka({ scenario }: { scenario: Scenario }): ReactNode {
  const t = useTranslations();
  const { clusters, mayRun } = useServer();
  const kafka = clusters.find(({ kind }) => kind !== 'embedded');
  if (!kafka) return null;
  const refused = !kafka.brokerFaults && scenario.faults.some(isBrokerFault);
  const run = (): void => {
    if (refused || !mayRun) return;
    chooseCluster(kafka.kind);
    runInLab(scenario, kafka.kind);
  };
  return (
    <Tooltip text={t(refused ? 'faults.obstacle.no-broker-faults' : `common.cluster.about.${kafka.kind}`)}>
      <button
        type="button"
        aria-disabled={refused || !mayRun}
        onClick={run}
        className="rounded-cell font-semibold text-ink text-label underline underline-offset-2 aria-disabled:opacity-45"
      >
        {t('lab.onKafka')}
      </button>
    </Tooltip>
  );
}

/** The three answers, how much the run proves, and where it ran. */
export function ResultBar({ result, findings }: { result: RunResult; findings: Finding[] }): ReactNode {
  const t = useTranslations();
  const { cluster, kafka, client } = result.environment;
  const own = isOwnClient(result.environment);
  return (
    <>
      <Card>
        <dl className="flex py-1.5 text-label @max-xl:flex-col @max-xl:gap-1.5 @xl:divide-x">
          {VERDICT_PARTS.map((part) => (
            <div key={part} className="px-3 not-first:shrink-0">
              <dt className="mb-0.5 text-fact text-muted">{t(`verdict.part.${part}`)}</dt>
              <dd className="flex min-h-[18px]">
                <Answer verdict={result.verdict} part={part} />
              </dd>
            </div>
          ))}
        </dl>
      </Card>
      <p className="min-w-52 flex-1 px-1 text-label">
        {caveatText(t, findings, result)}
        <span className="flex flex-wrap items-baseline gap-x-2 text-fact text-muted">
          {t('lab.ranOn', {
            cluster: clusterName(t, { kind: cluster, kafka }),
            client: own ? t('lab.ownClient.title') : client,
          })}
          {cluster === 'embedded' && !own && <RunOnKafka scenario={result.scenario} />}
        </span>
      </p>
    </>
  );
}
