import { Trash2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { changeLabel } from '@/components/panels/faults/fault-kinds';
import { AddFault, FaultItems, PLAN_CHIP, PlanLine } from '@/components/panels/faults/fault-list';
import { clusterObstacle } from '@/components/panels/faults/obstacles';
import { problemAt } from '@/components/panels/settings/problem-text';
import { whole } from '@/components/panels/settings/setting-fields';
import { useServer } from '@/components/state/connection';
import { removeFromDraft, setDraft } from '@/components/state/lab';
import { isUnderWay, type Run } from '@/components/state/run';
import { Button, IconButton } from '@/components/ui/button';
import { Field, Problem } from '@/components/ui/fields';
import type { ScenarioProblem } from '@/lib/core/scenario/problem';
import type { Scenario } from '@/lib/core/scenario/types';

/** The live presses and changes of a run: what its scenario has gained since it started. */
function Recorded({ run }: { run: Run | undefined }): ReactNode {
  const t = useTranslations();
  const started = run?.view?.timeline.events[0];
  if (!run?.view || started?.type !== 'started') return null;
  const { faults, changes } = run.view.scenario;
  const recorded = [
    ...changes.slice(started.scenario.changes.length),
    ...faults.slice(started.scenario.faults.length),
  ];
  if (recorded.length === 0) return null;
  return (
    <section aria-label={t('faults.recorded')} className="mt-2">
      <h3 className="mb-1.5 text-label text-muted">{t('faults.recorded')}</h3>
      <ol className="flex flex-col gap-1.5">
        {recorded
          .map((entry, key) => ({ entry, key }))
          .sort((a, b) => (a.entry.message ?? 0) - (b.entry.message ?? 0))
          .map(({ entry, key }) => (
            <li key={key}>
              <PlanLine entry={entry} />
            </li>
          ))}
      </ol>
    </section>
  );
}

interface FaultPlanProps {
  scenario: Scenario;
  problems: ScenarioProblem[];
  run: Run | undefined;
}

export function FaultPlan({ scenario, problems, run }: FaultPlanProps): ReactNode {
  const t = useTranslations();
  const { cluster } = useServer();
  const { faults, changes } = scenario;
  const disabled = isUnderWay(run);
  const plan = {
    faults,
    disabled,
    side: 'right',
    settings: scenario,
    onChange: (next: Scenario['faults'], removed?: string) =>
      removed ? removeFromDraft(removed, { faults: next }) : setDraft({ ...scenario, faults: next }),
  } as const;
  return (
    <section aria-label={t('faults.plan')} className="border-t pb-3">
      <div className="flex h-10 items-center justify-between short:h-9">
        <h2 className="font-semibold">{t('faults.plan')}</h2>
        <AddFault {...plan} messages={scenario.application.messages} />
      </div>
      <ul className="flex flex-col gap-1.5">
        <FaultItems
          {...plan}
          problemOf={(fault, index) =>
            clusterObstacle(t, [fault], cluster) ?? problemAt(t, problems, ['faults', index])
          }
        />
        {changes.map((change, index) => {
          const problem = problemAt(t, problems, ['changes', index]);
          return (
            <li key={index}>
              <div className={`${PLAN_CHIP} py-1 pl-2`}>
                <PlanLine entry={change} />
                <IconButton
                  icon={Trash2}
                  label={t('faults.remove', { what: changeLabel(t, change) })}
                  disabled={disabled}
                  onClick={() =>
                    removeFromDraft(changeLabel(t, change), { changes: changes.toSpliced(index, 1) })
                  }
                  className="*:size-3.5"
                />
              </div>
              {problem && <Problem>{problem}</Problem>}
            </li>
          );
        })}
      </ul>
      {faults.some(({ probability }) => probability !== undefined) && (
        <div className="mt-2">
          <Field
            name="seed"
            hint={t('settings.hint.seed')}
            control={whole(0, Number.MAX_SAFE_INTEGER)}
            value={scenario.seed}
            disabled={disabled}
            onChange={(seed) => setDraft({ ...scenario, seed: Number(seed) })}
          />
        </div>
      )}
      {faults.length + changes.length === 0 && !run && (
        <p className="text-label text-muted">{t('faults.none')}</p>
      )}
      {faults.length + changes.length > 1 && (
        <Button
          variant="quiet"
          size="small"
          disabled={disabled}
          onClick={() => removeFromDraft(t('faults.plan'), { faults: [], changes: [] })}
          className="mt-1 w-full"
        >
          {t('faults.clear')}
        </Button>
      )}
      <Recorded run={run} />
    </section>
  );
}
