import { RadioGroup } from 'radix-ui';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { withPreset } from '@/components/state/scenarios';
import { PRESET_NAMES, type PresetName, presetOf } from '@/lib/core/scenario/presets';
import type { Scenario } from '@/lib/core/scenario/types';

interface PresetPickerProps {
  scenario: Scenario;
  onChange(scenario: Scenario): void;
  prompted?: string;
  note?: string;
}

export function PresetPicker({ scenario, onChange, prompted, note }: PresetPickerProps): ReactNode {
  const t = useTranslations();
  const preset = presetOf(scenario.producer);
  return (
    <section className="pb-3 short:pb-2">
      <div className="mb-1.5 flex items-baseline justify-between">
        <h2 className="font-semibold">{t('settings.guarantee')}</h2>
        <p className="text-label text-muted">{note ?? (!preset && t('settings.custom'))}</p>
      </div>
      <RadioGroup.Root
        aria-label={t('settings.guarantee')}
        value={preset ?? ''}
        onValueChange={(name) => onChange(withPreset(scenario, name as PresetName))}
        className="flex flex-col"
      >
        {PRESET_NAMES.map((name) => (
          <RadioGroup.Item
            key={name}
            value={name}
            data-prompted={name === prompted || undefined}
            className="group flex items-center gap-2.5 rounded-control border border-transparent px-2.5 py-1.5 text-left hover:bg-sunken short:py-1 aria-checked:border-ink aria-checked:bg-sunken"
          >
            <span className="size-3.5 shrink-0 rounded-full border border-strong group-aria-checked:border-4 group-aria-checked:border-ink" />
            <span>
              <span className="block font-medium group-aria-checked:font-semibold">
                {t(`common.preset.${name}.name`)}
              </span>
              <span className="block text-label text-muted">{t(`common.preset.${name}.hint`)}</span>
            </span>
          </RadioGroup.Item>
        ))}
      </RadioGroup.Root>
    </section>
  );
}
