import { RotateCw, Server } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { chooseCluster, useServer } from '@/components/run/connection';
import { clusterName } from '@/components/shell/cluster-switch';
import { Button } from '@/components/ui/button';
import { Card } from '@/components/ui/card';
import { Tooltip } from '@/components/ui/tooltip';
import { Answer, VERDICT_PARTS } from '@/components/verdict/answers';
import type { RunResult } from '@/lib/judge/types';
import { isBrokerFault } from '@/lib/scenario/rules';
import type { Finding } from '@/lib/verdict/findings';
import { caveatText } from '@/lib/verdict/wording';
import { runInLab } from './actions';

function Reruns({ result: { scenario, environment } }: { result: RunResult }): ReactNode {
  const t = useTranslations();
  const { clusters, cluster, mayRun } = useServer();
  const kafka =
    environment.cluster === 'embedded' ? clusters.find(({ kind }) => kind !== 'embedded') : undefined;
  const refused = kafka?.brokerFaults === false && scenario.faults.some(isBrokerFault);
  const runOnKafka = (): void => {
    if (!kafka || refused || !mayRun) return;
    chooseCluster(kafka.kind);
    runInLab(scenario, kafka.kind);
  };
  return (
    <>
      <Tooltip text={t('lab.againWhy')}>
        <Button
          icon={RotateCw}
          disabled={!mayRun}
          onClick={() => cluster && runInLab(scenario, cluster.kind)}
        >
          {t('lab.again')}
        </Button>
      </Tooltip>
      {kafka && (
        <Tooltip
          text={t(refused ? 'faults.obstacle.no-broker-faults' : `common.cluster.about.${kafka.kind}`)}
        >
          <Button icon={Server} aria-disabled={refused || !mayRun} onClick={runOnKafka}>
            {t('lab.onKafka')}
          </Button>
        </Tooltip>
      )}
    </>
  );
}

/** The three answers, how much the run proves, and where it ran. */
export function ResultBar({ result, findings }: { result: RunResult; findings: Finding[] }): ReactNode {
  const t = useTranslations();
  const { cluster, kafka, client } = result.environment;
  return (
    <>
      <Card className="shrink-0">
        <dl className="flex divide-x py-1.5 text-label">
          {VERDICT_PARTS.map((part) => (
            <div key={part} className="px-3">
              <dt className="mb-0.5 text-fact text-muted">{t(`verdict.part.${part}`)}</dt>
              <dd className="flex min-h-[18px]">
                <Answer verdict={result.verdict} part={part} />
              </dd>
            </div>
          ))}
        </dl>
      </Card>
      <p className="min-w-36 flex-1 px-1 text-label">
        {caveatText(t, findings, result)}
        <span className="block text-fact text-muted">
          {t('lab.ranOn', { cluster: clusterName(t, { kind: cluster, kafka }), client })}
        </span>
      </p>
      <Reruns result={result} />
    </>
  );
}
