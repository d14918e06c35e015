import { expect, test } from 'vitest';
import { DEFAULT_CONSUMER, DEFAULT_SCENARIO } from '@/lib/core/scenario/defaults';
import { writtenScenarioSchema } from '@/lib/core/scenario/schema';
import { SECTIONS } from '@/lib/features/lessons/differences';
import { SETTING_FIELDS, withSetting } from './setting-fields';

test('whatever a control offers, a scenario accepts', () => {
  const offered = SECTIONS.flatMap((section) =>
    Object.entries(SETTING_FIELDS[section]).flatMap(([key, [, control]]) => {
      const values = {
        flag: [true, false],
        choice: control.choices,
        number: [control.min, control.max],
        text: [null, 'x'.repeat(control.maxLength)],
      }[control.type];
      return values.map((value) => ({ [section]: { [key]: value } }));
    }),
  );
  expect(offered.length).toBeGreaterThan(50);
  expect(offered.filter((written) => !writtenScenarioSchema.safeParse(written).success)).toEqual([]);
});

test('a setting brings along what it implies in a scenario file', () => {
  const scenario = { ...DEFAULT_SCENARIO, consumer: DEFAULT_CONSUMER };
  expect(withSetting(scenario, 'producer', 'transactional.id', 'a').producer['enable.idempotence']).toBe(
    true,
  );
  expect(withSetting(scenario, 'consumer', 'commit', 'transaction').consumer.output).toBe(true);
});
