import { LoaderCircle, Server } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { chooseCluster, useServer } from '@/components/state/connection';
import { LAB_SLOT } from '@/components/state/lab';
import { useRuns } from '@/components/state/runs';
import { Segmented } from '@/components/ui/segmented';
import { Tooltip } from '@/components/ui/tooltip';
import type { ClusterOffer } from '@/lib/contract/socket';
import { type Environment, isOwnClient } from '@/lib/core/events/types';
import type { Translator } from '@/lib/i18n';

const PILL =
  'flex h-7 items-center gap-1.5 whitespace-nowrap rounded-full border px-3 font-medium text-label';

/** Of a cluster that the server offers, or of the one that a run was made on. */
export function clusterName(t: Translator, of: ClusterOffer | Environment): string {
  const kind = 'kind' in of ? of.kind : of.cluster;
  const name = t(`common.cluster.${kind}`);
  return of.kafka && kind !== 'embedded' ? `${name} ${of.kafka}` : name;
}

export function ClusterSwitch(): ReactNode {
  const t = useTranslations();
  const { phase, clusters, cluster } = useServer();
  const ownRunJudged = useRuns((runs) => isOwnClient(runs[LAB_SLOT]?.result?.environment));
  // `acklab proxy` ends with its verdict, so there is nothing to wait for.
  if (ownRunJudged && phase === 'lost') return null;
  if (phase !== 'connected' || !cluster) {
    return (
      <p role="status" className={`${PILL} text-muted`}>
        <LoaderCircle aria-hidden className="size-3.5 animate-spin" />
        {t(phase === 'lost' ? 'common.connection.lost' : 'common.connection.connecting')}
      </p>
    );
  }
  if (clusters.length > 1) {
    return (
      <Segmented
        label={t('common.cluster.label')}
        value={cluster.kind}
        options={clusters.map(({ kind }) => kind)}
        labelOf={(_, index) => clusterName(t, clusters[index] ?? cluster)}
        onChange={chooseCluster}
      />
    );
  }
  return (
    <Tooltip text={t(`common.cluster.about.${cluster.kind}`)}>
      <button type="button" className={PILL}>
        <Server aria-hidden className="size-3.5" />
        {clusterName(t, cluster)}
      </button>
    </Tooltip>
  );
}
