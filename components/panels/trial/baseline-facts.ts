import { clusterName } from '@/components/panels/shell/cluster-switch';
import type { GroupSum } from '@/lib/core/events/types';
import type { RunResult } from '@/lib/core/judge/types';
import type { Translator } from '@/lib/i18n';

export function groupSumText(t: Translator, { group, ...sum }: GroupSum): string {
  return t('serviceRun.groupSum', {
    ...sum,
    who: group === null ? t('serviceRun.noGroup') : t('serviceRun.group', { group }),
  });
}

/** What the run without a fault showed, a line each. */
export function baselineFacts(t: Translator, result: RunResult): string[] {
  const { sent, durationMs, environment, groups = [] } = result;
  return [
    t('trialPage.learnt', { sent: Number(sent), ms: durationMs, cluster: clusterName(t, environment) }),
    ...groups.map((sum) => groupSumText(t, sum)),
  ];
}
