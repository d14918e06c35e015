import { useMemo } from 'react';
import { useTranslations } from 'use-intl';
import { useJudged } from '@/components/state/checked-config';
import { ownRow, type Row } from '@/lib/features/matrix/rows';
import { configuredScenario } from '@/lib/features/present/script';

/** The configuration on the Check page, if it can run. */
export function useCheckedRow(): Row | undefined {
  const title = useTranslations('whatIf.rows')('checked');
  const judged = useJudged();
  return useMemo(() => {
    const scenario = configuredScenario(judged);
    return scenario && { ...ownRow(scenario, title), standsFor: judged.producer?.client };
  }, [judged, title]);
}
