import { type ReactElement, type ReactNode, useState } from 'react';
import { useTranslations } from 'use-intl';
import { whole } from '@/components/panels/settings/setting-fields';
import { Button } from '@/components/ui/button';
import { type Control, Field, type FieldValue, Select } from '@/components/ui/fields';
import { Popover } from '@/components/ui/popover';
import { Segmented } from '@/components/ui/segmented';
import { FAULT_KINDS, FAULTS, type FaultKind, type FaultOption } from '@/lib/core/faults/catalogue';
import { pastTimeoutMs } from '@/lib/core/faults/durations';
import { newFault } from '@/lib/core/faults/schema';
import type { ClientSettings, Fault } from '@/lib/core/scenario/types';
import { LIMITS } from '@/lib/limits';
import { FAULT_GROUPS, groupOf, optionControl, optionHint } from './fault-kinds';

interface FormProps {
  initial: Fault;
  /** A delay starts out long enough to pass their timeout. */
  settings?: ClientSettings;
  onApply(fault: Fault): void;
}

function KindSelect({ kind, onChange }: { kind: FaultKind; onChange(kind: FaultKind): void }): ReactNode {
  const t = useTranslations('faults');
  return (
    <div>
      <Select
        aria-label={t('form.kind')}
        value={kind}
        onChange={(chosen) => onChange(chosen as FaultKind)}
        className="w-full font-semibold"
      >
        {FAULT_GROUPS.map((group) => (
          <optgroup key={group} label={t(`group.${group}`)}>
            {FAULT_KINDS.filter((name) => groupOf({ kind: name }) === group).map((name) => (
              <option key={name} value={name}>
                {t(`kind.${name}.name`)}
              </option>
            ))}
          </optgroup>
        ))}
      </Select>
      <p className="mt-1.5 text-label text-muted">{t(`kind.${kind}.about`)}</p>
    </div>
  );
}

function FaultForm({ initial, settings, onApply }: FormProps): ReactNode {
  const t = useTranslations();
  const [fault, setFault] = useState(initial);
  const { kind, message, probability, times } = fault;
  const trigger = message === undefined ? 'byChance' : 'byMessage';
  const triggers = {
    byMessage: { message: initial.message ?? 1, probability: undefined, times: 1 },
    byChance: { message: undefined, probability: initial.probability ?? 0.1, times: undefined },
  };
  const usualOptions = (chosen: FaultKind): object =>
    settings && chosen.startsWith('delay-') ? { ms: pastTimeoutMs(settings) } : {};
  const field = (name: FaultOption, control: Control): ReactNode => (
    <Field
      key={`${kind} ${trigger} ${name}`}
      name={name}
      hint={optionHint(t, kind, name)}
      control={control}
      value={(fault as unknown as Record<string, FieldValue>)[name]}
      onChange={(value) => setFault({ ...fault, [name]: value })}
    />
  );
  return (
    <form
      className="flex flex-col gap-2.5"
      onSubmit={(event) => {
        event.preventDefault();
        // A field that refused what was typed says so; applying would quietly use its old value.
        if (!event.currentTarget.querySelector('[role=alert]')) onApply(fault);
      }}
    >
      <KindSelect
        kind={kind}
        onChange={(chosen) =>
          setFault(newFault(chosen, { ...usualOptions(chosen), message, probability, times }))
        }
      />
      <div className="flex items-center justify-between border-t pt-2.5 font-medium">
        {t('faults.form.trigger')}
        <Segmented
          label={t('faults.form.trigger')}
          value={trigger}
          options={['byMessage', 'byChance']}
          labelOf={(value) => t(`faults.form.${value}`)}
          onChange={(chosen) => setFault({ ...fault, ...triggers[chosen] })}
        />
      </div>
      {trigger === 'byMessage'
        ? field('message', whole(1, LIMITS.recordedMessages))
        : field('probability', { ...whole(0, 1), fraction: true })}
      {field('times', {
        ...whole(1, LIMITS.messages),
        empty: trigger === 'byChance' ? t('faults.form.unlimited') : undefined,
      })}
      {Object.entries(FAULTS[kind].options).map(([name, option]) =>
        field(name as FaultOption, optionControl(t, kind, option)),
      )}
      <Button type="submit" variant="primary">
        {t('faults.apply')}
      </Button>
    </form>
  );
}

type FaultEditorProps = FormProps & { trigger: ReactElement; side: 'right' | 'bottom' };

export function FaultEditor({ initial, settings, onApply, ...popover }: FaultEditorProps): ReactNode {
  const t = useTranslations('faults');
  const [open, setOpen] = useState(false);
  const apply = (fault: Fault): void => {
    setOpen(false);
    onApply(fault);
  };
  return (
    <Popover label={t('edit')} open={open} onOpenChange={setOpen} className="w-[350px]" {...popover}>
      <FaultForm initial={initial} settings={settings} onApply={apply} />
    </Popover>
  );
}
