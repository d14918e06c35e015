import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { AddFault, FaultItems, PlanLine } from '@/components/panels/faults/fault-list';
import { problemAt } from '@/components/panels/settings/problem-text';
import { SettingField } from '@/components/panels/settings/setting-sections';
import type { ScenarioProblem } from '@/lib/core/scenario/problem';
import type { Scenario } from '@/lib/core/scenario/types';
import type { Challenge } from '@/lib/features/lessons/challenges';

interface ControlsProps {
  challenge: Challenge;
  scenario: Scenario;
  problems: ScenarioProblem[];
  onChange(scenario: Scenario): void;
}

export function OpenSettings({ challenge, ...shared }: ControlsProps): ReactNode {
  return challenge.settings.map((path) => <SettingField key={path} path={path} {...shared} />);
}

export function Faults({ challenge, scenario, problems, onChange }: ControlsProps): ReactNode {
  const t = useTranslations();
  const plan = {
    faults: scenario.faults,
    side: 'bottom',
    onChange: (faults: Scenario['faults']) => onChange({ ...scenario, faults }),
  } as const;
  return (
    <>
      <div className="flex items-center justify-between border-t pt-3">
        <h3 className="font-semibold">
          {t(challenge.faults ? 'faults.plan' : 'lessons.challenge.fixedFaults')}
        </h3>
        {challenge.faults && <AddFault {...plan} messages={scenario.application.messages} />}
      </div>
      <ul className="flex flex-col gap-1.5">
        {challenge.faults ? (
          <FaultItems {...plan} problemOf={(_, index) => problemAt(t, problems, ['faults', index])} />
        ) : (
          scenario.faults.map((fault) => (
            <li key={fault.message}>
              <PlanLine entry={fault} />
            </li>
          ))
        )}
      </ul>
    </>
  );
}
