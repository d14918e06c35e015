import { RotateCw } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { clusterName } from '@/components/panels/shell/cluster-switch';
import { Answers } from '@/components/panels/verdict/answers';
import { SessionsEnded } from '@/components/panels/verdict/sessions-ended';
import { chooseCluster, useServer } from '@/components/state/connection';
import { runInLab } from '@/components/state/lab';
import { Button } from '@/components/ui/button';
import { Card } from '@/components/ui/card';
import { Tooltip } from '@/components/ui/tooltip';
import { isOwnClient } from '@/lib/core/events/types';
import { clusterRefuses } from '@/lib/core/faults/obstacles';
import type { RunResult } from '@/lib/core/judge/types';
import type { Scenario } from '@/lib/core/scenario/types';
import type { RunView } from '@/lib/core/view/run-view';
import { sentenceOf } from '@/lib/explain/wording/sentence';

export function RunAgain({ scenario }: { scenario: Scenario }): ReactNode {
  const t = useTranslations('lab');
  const { mayRun } = useServer();
  return (
    <Tooltip text={t('againWhy')}>
      <Button size="small" icon={RotateCw} disabled={!mayRun} onClick={() => runInLab(scenario)}>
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
  const refused = clusterRefuses(scenario.faults, kafka);
  const run = (): void => {
    if (refused || !mayRun) return;
    chooseCluster(kafka.kind);
    runInLab(scenario);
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
export function ResultBar({ result, view }: { result: RunResult; view: RunView }): ReactNode {
  const t = useTranslations();
  const { cluster, client, clock } = result.environment;
  const own = isOwnClient(result.environment);
  return (
    <>
      <Card>
        <Answers verdict={result.verdict} layout="bar" view={view} />
      </Card>
      <p className="min-w-52 flex-1 px-1 text-label">
        {sentenceOf(t, view).caveat}
        <span className="flex flex-wrap items-baseline gap-x-2 text-fact text-muted">
          <span title={t(`common.clock.about.${clock}`)}>
            {t('lab.ranOn', {
              clock: t(`common.clock.${clock}`),
              cluster: clusterName(t, result.environment),
              client: own ? t(view.group.observed ? 'serviceRun.title' : 'lab.ownClient.title') : client,
            })}
          </span>
          <SessionsEnded result={result} />
          {cluster === 'embedded' && !own && <RunOnKafka scenario={result.scenario} />}
        </span>
      </p>
    </>
  );
}
