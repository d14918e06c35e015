import { useMemo } from 'react';
import { useTranslations } from 'use-intl';
import { useJudged } from '@/components/check/session';
import { ownRow, type Row } from '@/lib/matrix/rows';
import { configuredScenario } from '@/lib/present/script';

/** The configuration on the Check page, if it can run. */
export function useCheckedRow(): Row | undefined {
  const title = useTranslations('whatIf.rows')('checked');
  const { producer, proofs } = useJudged();
  return useMemo(() => {
    const scenario = configuredScenario(proofs);
    return scenario && { ...ownRow(scenario, title), otherClient: producer?.client !== 'kafkajs' };
  }, [producer, proofs, title]);
}
