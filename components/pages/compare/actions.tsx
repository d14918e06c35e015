import { Boxes, Fingerprint, Play, Plus, Undo2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { SkipButton } from '@/components/panels/playback/skipping';
import { useClientObstacles } from '@/components/state/clients';
import {
  COLUMNS,
  type Comparison,
  editComparison,
  editUndoably,
  FIRST_LINE_UPS,
  slotOf,
  THREE_CLIENTS,
} from '@/components/state/comparison';
import { useServer } from '@/components/state/connection';
import { useDraft } from '@/components/state/lab';
import { startRun } from '@/components/state/runs';
import { Button } from '@/components/ui/button';
import { clusterRefuses } from '@/lib/core/faults/obstacles';
import { overlay } from '@/lib/core/scenario/overlay';
import { problemsOn } from '@/lib/core/scenario/rules';
import type { Scenario } from '@/lib/core/scenario/types';
import { alignedWith, scenarioOf } from './columns';

export function Actions({ comparison, busy }: { comparison: Comparison; busy: boolean }): ReactNode {
  const t = useTranslations();
  const { cluster, mayRun } = useServer();
  const draft = useDraft();
  const { question, columns, faults } = comparison;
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
  const deduplicate = (): void =>
    editUndoably((all) => all('compare.commit.deduplicated'), {
      columns: columns.map((column) =>
        column.consumer ? overlay(column, { consumer: { deduplicate: true } }) : column,
      ),
    });
  return (
    <div className="flex flex-wrap items-center gap-2">
      {JSON.stringify({ faults, columns }) !== JSON.stringify(FIRST_LINE_UPS[question]) && (
        <Button
          variant="quiet"
          icon={Undo2}
          onClick={() => editUndoably((all) => all('compare.replaced'), FIRST_LINE_UPS[question])}
        >
          {t('compare.reset')}
        </Button>
      )}
      {question === 'commit' && columns.some(({ consumer }) => consumer?.deduplicate === false) && (
        <Button variant="quiet" icon={Fingerprint} onClick={deduplicate}>
          {t('compare.commit.deduplicate')}
        </Button>
      )}
      {question === 'guarantees' && new Set(columns.map(({ client }) => client)).size === 1 && (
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
