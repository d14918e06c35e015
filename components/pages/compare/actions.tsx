import { Boxes, Play, Plus, Undo2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { SkipButton } from '@/components/panels/playback/skipping';
import { useClientObstacles } from '@/components/state/clients';
import {
  COLUMNS,
  type Comparison,
  editComparison,
  editUndoably,
  FOUR_GUARANTEES,
  slotOf,
  THREE_CLIENTS,
} from '@/components/state/comparison';
import { useServer } from '@/components/state/connection';
import { useDraft } from '@/components/state/lab';
import { startRun } from '@/components/state/runs';
import { Button } from '@/components/ui/button';
import { clusterRefuses } from '@/lib/core/faults/obstacles';
import { problemsOn } from '@/lib/core/scenario/rules';
import type { Scenario } from '@/lib/core/scenario/types';
import { alignedWith, scenarioOf } from './columns';

export function Actions({ comparison, busy }: { comparison: Comparison; busy: boolean }): ReactNode {
  const t = useTranslations();
  const { cluster, mayRun } = useServer();
  const draft = useDraft();
  const { columns, faults } = comparison;
  const scenarios = columns.map((column) => scenarioOf(comparison, column));
  const valid =
    scenarios.every((scenario) => problemsOn(cluster, scenario).length === 0) &&
    !clusterRefuses(faults, cluster);
  const usable = mayRun && valid && !busy;
  const obstacles = useClientObstacles(...columns.map(({ client }) => client));
  const runAll = (): void => {
    for (const [index, scenario] of scenarios.entries())
      if (!obstacles[scenario.client]) startRun(slotOf(index), scenario);
  };
  const last = columns.at(-1) ?? draft;
  const add = (column: Scenario): void =>
    editComparison({
      columns: alignedWith(last, [...columns, { ...column, faults: [], changes: [], expect: {} }]),
    });
  return (
    <div className="flex flex-wrap items-center gap-2">
      {JSON.stringify(comparison) !== JSON.stringify(FOUR_GUARANTEES) && (
        <Button
          variant="quiet"
          icon={Undo2}
          onClick={() => editUndoably((all) => all('compare.replaced'), FOUR_GUARANTEES)}
        >
          {t('compare.reset')}
        </Button>
      )}
      {new Set(columns.map(({ client }) => client)).size === 1 && (
        <Button
          variant="quiet"
          icon={Boxes}
          onClick={() => editUndoably((all) => all('compare.replaced'), THREE_CLIENTS)}
        >
          {t('clients.three')}
        </Button>
      )}
      {columns.length < COLUMNS.max && (
        <>
          <Button icon={Plus} onClick={() => add(last)}>
            {t('compare.add')}
          </Button>
          <Button icon={Plus} onClick={() => add(draft)}>
            {t('compare.addFromLab')}
          </Button>
        </>
      )}
      <SkipButton slots={columns.map((_, index) => slotOf(index))} />
      <Button variant="primary" icon={Play} aria-disabled={!usable} onClick={runAll}>
        {t('compare.run', { count: columns.filter(({ client }) => !obstacles[client]).length })}
      </Button>
    </div>
  );
}
