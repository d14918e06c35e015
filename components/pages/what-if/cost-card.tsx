import { Gauge, Square } from 'lucide-react';
import { type ReactNode, useEffect } from 'react';
import { useTranslations } from 'use-intl';
import { ClientChoice } from '@/components/panels/settings/client-picker';
import { clusterName } from '@/components/panels/shell/cluster-switch';
import { errorText } from '@/components/panels/shell/server-notice';
import { useServer } from '@/components/state/connection';
import { Card, CardHeading } from '@/components/ui/card';
import { Problem } from '@/components/ui/fields';
import { Segmented } from '@/components/ui/segmented';
import { SwitchingButton } from '@/components/ui/switching-button';
import { knownClientOf } from '@/lib/core/clients/profile';
import { modesOf } from '@/lib/features/cost/modes';
import { sameConditions, shippedTiming } from '@/lib/features/cost/shipped';
import type { Conditions } from '@/lib/features/cost/types';
import { originText } from '@/lib/features/cost/wording';
import type { Row } from '@/lib/features/matrix/rows';
import { cancelMeasurement, measure, setClient, setConditions, useCost } from './cost';
import { CostTable } from './cost-table';

const CHOICES: Record<keyof Conditions, number[]> = {
  roundTripMs: [0, 5, 20, 100],
  batchSize: [1, 10, 100],
  sendsAtOnce: [1, 5],
};

function Controls(): ReactNode {
  const t = useTranslations('cost');
  const { cluster, mayRun } = useServer();
  const { client, conditions, progress } = useCost();
  return (
    <div className="flex flex-wrap items-center justify-end gap-x-3 gap-y-1">
      <ClientChoice client={client} onChange={setClient} disabled={Boolean(progress)} />
      {(Object.keys(CHOICES) as (keyof Conditions)[]).map((name) => (
        <div key={name} className="flex items-center gap-1.5 whitespace-nowrap text-label text-muted">
          {t(`control.${name}`)}
          <Segmented
            label={t(`control.${name}`)}
            value={conditions[name]}
            options={CHOICES[name]}
            disabled={Boolean(progress)}
            onChange={(value) => setConditions({ ...conditions, [name]: value })}
          />
        </div>
      ))}
      {cluster && (progress || cluster.kind !== 'embedded') && (
        <SwitchingButton
          meaning={progress ? 'cancel' : 'measure'}
          size="small"
          variant={progress ? 'secondary' : 'primary'}
          icon={progress ? Square : Gauge}
          aria-disabled={!progress && !mayRun}
          onClick={progress ? cancelMeasurement : () => measure(cluster.kind)}
        >
          {t(progress ? 'cancel' : 'measure')}
        </SwitchingButton>
      )}
    </div>
  );
}

/** `row` is the selected configuration, whose price is marked if it has the chosen client. */
export function CostCard({ row }: { row: Row | undefined }): ReactNode {
  const t = useTranslations();
  const { cluster, mayRun } = useServer();
  const { client, conditions, results: all, progress, error } = useCost();
  const results = all.filter(({ environment }) => knownClientOf(environment)?.id === client);
  const otherClient = row && (row.standsFor ?? row.scenario.client) !== client;
  const counted = results.find((result) => result.conditions.batchSize === conditions.batchSize);
  const traffic = counted?.traffic;
  const measured = results.find(
    ({ timing }) => timing?.source === 'measured' && sameConditions(timing.conditions, conditions),
  );
  const timing = measured?.timing ?? shippedTiming(client, conditions);
  const uncounted = mayRun && !traffic && !progress ? `${client} ${conditions.batchSize}` : undefined;
  useEffect(() => {
    if (uncounted) void measure('embedded');
  }, [uncounted]);
  const origin = !timing && cluster?.kind !== 'embedded' ? t('cost.notMeasured') : originText(t, timing);
  return (
    <Card aria-label={t('cost.title')} className="shrink-0 px-2 pt-2.5 pb-2 short:py-1.5">
      <div className="px-2 pb-1.5">
        <CardHeading title={t('cost.title')}>
          <Controls />
        </CardHeading>
      </div>
      <div className="overflow-x-auto overflow-y-hidden">
        <CostTable
          prices={timing?.prices ?? []}
          traffic={traffic ?? []}
          highlighted={row && !otherClient ? modesOf(row.scenario.producer) : []}
        />
      </div>
      <p role="status" className="min-h-[30px] px-2 text-fact text-muted">
        {progress && <strong className="text-ink">{t('cost.progress', { ...progress })}… </strong>}
        {otherClient && <strong className="text-ink">{t('whatIf.otherClient')} </strong>}
        {origin} {timing && t('cost.ownClient')}{' '}
        {counted && t('cost.counted', { cluster: clusterName(t, counted.environment) })}
      </p>
      {error && <Problem>{errorText(t, error)}</Problem>}
    </Card>
  );
}
