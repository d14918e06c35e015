import { faultDetails, faultLabel } from '@/components/panels/faults/fault-kinds';
import type { Scenario } from '@/lib/core/scenario/types';
import { type SettingPath, valueAt } from '@/lib/features/lessons/differences';
import type { Translator } from '@/lib/i18n';

export function settingText(t: Translator, scenario: Scenario, path: SettingPath): string {
  return String(valueAt(scenario, path) ?? t('common.notSet'));
}

export function faultsText(t: Translator, { faults }: Scenario): string {
  const named = faults.map(
    (fault) => faultLabel(t, fault) + (faultDetails(fault) && ` (${faultDetails(fault)})`),
  );
  return named.join(' · ') || t('lessons.noFault');
}
