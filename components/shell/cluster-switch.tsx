import { LoaderCircle, Server } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { useOwnRun } from '@/components/lab/own-run';
import { chooseCluster, useServer } from '@/components/run/connection';
import { Segmented } from '@/components/ui/segmented';
import { Tooltip } from '@/components/ui/tooltip';
import type { ClusterOffer } from '@/lib/contract/socket';
import type { Translator } from '@/lib/i18n';

const PILL =
  'flex h-7 items-center gap-1.5 whitespace-nowrap rounded-full border px-3 font-medium text-label';

export function clusterName(t: Translator, { kind, kafka }: Pick<ClusterOffer, 'kind' | 'kafka'>): string {
  const name = t(`common.cluster.${kind}`);
  return kafka && kind !== 'embedded' ? `${name} ${kafka}` : name;
}

export function ClusterSwitch(): ReactNode {
  const t = useTranslations();
  const { phase, clusters, cluster } = useServer();
  const own = useOwnRun();
  // `acklab proxy` ends with its verdict, so there is nothing to wait for.
  if (own?.result && phase === 'lost') return null;
  if (phase !== 'connected' || !cluster) {
    return (
      <p role="status" className={`${PILL} text-muted`}>
        <LoaderCircle aria-hidden className="size-3.5 animate-spin" />
        {t(phase === 'lost' ? 'common.connection.lost' : 'common.connection.connecting')}
      </p>
    );
  }
  if (clusters.length > 1) {
    const options = clusters.map((offer) => ({ value: offer.kind, label: clusterName(t, offer) }));
    return (
      <Segmented
        label={t('common.cluster.label')}
        value={cluster.kind}
        options={options}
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
