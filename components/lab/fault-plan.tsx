import { SlidersHorizontal, Trash2, Zap } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { faultDetails, faultLabel } from '@/components/faults/fault-kinds';
import { AddFault, FaultItems, PLAN_CHIP, PlanLine } from '@/components/faults/fault-list';
import { clusterObstacle } from '@/components/faults/obstacles';
import { useServer } from '@/components/run/connection';
import { isUnderWay, type Run } from '@/components/run/run-follower';
import { problemAt } from '@/components/settings/problem-text';
import { whole } from '@/components/settings/setting-fields';
import { Button, IconButton } from '@/components/ui/button';
import { Field, Problem } from '@/components/ui/fields';
import type { ScenarioProblem } from '@/lib/scenario/problem';
import type { Change, Scenario } from '@/lib/scenario/types';
import { setDraft } from './draft';

function ChangeLine({ change: { message, producer, application, network } }: { change: Change }): ReactNode {
  const t = useTranslations('faults');
  const details = Object.entries({ ...producer, ...application, ...network }).map(
    ([key, value]) => `${key}=${value}`,
  );
  return (
    <PlanLine
      icon={SlidersHorizontal}
      label={t('change', { message: String(message) })}
      details={details.join(' ') || t('changeBack')}
    />
  );
}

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
              {'kind' in entry ? (
                <PlanLine icon={Zap} label={faultLabel(t, entry)} details={faultDetails(entry)} />
              ) : (
                <ChangeLine change={entry} />
              )}
            </li>
          ))}
      </ol>
    </section>
  );
}

export function FaultPlan({
  scenario,
  problems,
  run,
}: {
  scenario: Scenario;
  problems: ScenarioProblem[];
  run: Run | undefined;
}): ReactNode {
  const t = useTranslations();
  const { cluster } = useServer();
  const { faults, changes } = scenario;
  const disabled = isUnderWay(run);
  const plan = {
    faults,
    disabled,
    side: 'right',
    onChange: (next: Scenario['faults']) => setDraft({ ...scenario, faults: next }),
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
            clusterObstacle(t, fault, cluster) ?? problemAt(t, problems, ['faults', index])
          }
        />
        {changes.map((change, index) => {
          const problem = problemAt(t, problems, ['changes', index]);
          return (
            <li key={index}>
              <div className={`${PLAN_CHIP} py-1 pl-2`}>
                <ChangeLine change={change} />
                <IconButton
                  icon={Trash2}
                  label={t('faults.remove', {
                    what: t('faults.change', { message: String(change.message) }),
                  })}
                  disabled={disabled}
                  onClick={() => setDraft({ ...scenario, changes: changes.toSpliced(index, 1) })}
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
          onClick={() => setDraft({ ...scenario, faults: [], changes: [] })}
          className="mt-1 w-full"
        >
          {t('faults.clear')}
        </Button>
      )}
      <Recorded run={run} />
    </section>
  );
}
