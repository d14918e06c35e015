import { pathsOf } from '@/components/panels/settings/setting-fields';
import type { Comparison } from '@/components/state/comparison';
import { CLIENTS } from '@/lib/core/clients/profile';
import { lackOf } from '@/lib/core/faults/obstacles';
import { PRESETS, presetOf } from '@/lib/core/scenario/presets';
import type { Fault, Scenario } from '@/lib/core/scenario/types';
import type { Question } from '@/lib/features/compare/questions';
import { SECTIONS, type SettingPath, settingName, valueAt } from '@/lib/features/lessons/differences';
import type { Translator } from '@/lib/i18n';

/** The number of transfers and the seed belong to the plan, so all columns take the edited one's. */
export function alignedWith({ seed, application: { messages } }: Scenario, columns: Scenario[]): Scenario[] {
  return columns.map((column) => ({ ...column, seed, application: { ...column.application, messages } }));
}

/**
 * A column runs without the faults that cannot apply to it. Those go last in every column, since a fault by
 * chance depends on its index and must hit the same attempts everywhere.
 */
export function scenarioOf({ faults, columns }: Comparison, column: Scenario): Scenario {
  const suits = (fault: Fault, scenario: Scenario): boolean => !lackOf(fault, scenario);
  const shared = faults.filter((fault) => columns.every((other) => suits(fault, other)));
  const own = faults.filter((fault) => !shared.includes(fault) && suits(fault, column));
  return { ...column, faults: [...shared, ...own], expect: {} };
}

const ASKED_ABOUT: Record<Question, string[]> = {
  guarantees: Object.keys(PRESETS.idempotent),
  commit: ['commit', 'deduplicate'],
};

/** The settings that the question is about, and every other one on which the columns differ. */
export function comparedSettings({ question, columns }: Comparison): SettingPath[] {
  const differs = (path: SettingPath): boolean =>
    new Set(columns.map((column) => valueAt(column, path))).size > 1;
  return SECTIONS.flatMap(pathsOf).filter(
    (path) => ASKED_ABOUT[question].includes(settingName(path)) || differs(path),
  );
}

function answerOf(t: Translator, question: Question, { producer, consumer }: Scenario): string {
  if (question === 'commit')
    return consumer ? t(`compare.commit.mode.${consumer.commit}.name`) : t('compare.commit.noConsumer');
  const preset = presetOf(producer);
  return preset ? t(`common.preset.${preset}.name`) : t('settings.custom');
}

/** Its answer to the question, and its client unless all have KafkaJS. A letter tells it from another column of that name. */
export function columnName(t: Translator, { question, columns }: Comparison, index: number): string {
  const namesClient = columns.some(({ client }) => client !== 'kafkajs');
  const names = columns.map((column) => {
    const answer = answerOf(t, question, column);
    return namesClient ? `${CLIENTS[column.client].name} · ${answer}` : answer;
  });
  const name = names[index] ?? '';
  return names.filter((other) => other === name).length > 1 ? `${'ABCD'[index]}: ${name}` : name;
}

/** How many of the plan's faults cannot apply to this column. */
export function leftOutOf({ faults }: Comparison, column: Scenario): number {
  return faults.filter((fault) => lackOf(fault, column)).length;
}
