import { Zap } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { faultDetails, faultLabel } from '@/components/faults/fault-kinds';
import { AddFault, FaultItems, PlanLine } from '@/components/faults/fault-list';
import { problemAt } from '@/components/settings/problem-text';
import { SETTING_FIELDS, withSetting } from '@/components/settings/setting-fields';
import { Field } from '@/components/ui/fields';
import type { Challenge } from '@/lib/lessons/challenges';
import { type SettingPath, splitPath, valueAt } from '@/lib/lessons/differences';
import type { ScenarioProblem } from '@/lib/scenario/problem';
import type { Scenario } from '@/lib/scenario/types';

type SettingField = (typeof SETTING_FIELDS)['producer']['acks'];

/** The Lab's hint and control for a setting. */
function fieldOf(path: SettingPath): SettingField {
  const [section, key] = splitPath(path);
  return (SETTING_FIELDS[section] as Record<string, SettingField>)[key] as SettingField;
}

interface ControlsProps {
  challenge: Challenge;
  scenario: Scenario;
  problems: ScenarioProblem[];
  onChange(scenario: Scenario): void;
}

export function OpenSettings({ challenge, scenario, problems, onChange }: ControlsProps): ReactNode {
  const t = useTranslations();
  return challenge.settings.map((path) => {
    const [section, key] = splitPath(path);
    const [hint, control] = fieldOf(path);
    return (
      <Field
        key={path}
        name={key}
        hint={t(`settings.hint.${hint}`)}
        control={control}
        value={valueAt(scenario, path)}
        onChange={(value) => onChange(withSetting(scenario, section, key, value))}
        problem={problemAt(t, problems, [section, key])}
      />
    );
  });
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
              <PlanLine icon={Zap} label={faultLabel(t, fault)} details={faultDetails(fault)} />
            </li>
          ))
        )}
      </ul>
    </>
  );
}
