import clsx from 'clsx';
import { Plus, SlidersHorizontal, Trash2, Zap } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { Button, IconButton } from '@/components/ui/button';
import { Problem } from '@/components/ui/fields';
import { newFault } from '@/lib/core/faults/schema';
import type { Change, ClientSettings, Fault } from '@/lib/core/scenario/types';
import { LIMITS } from '@/lib/limits';
import { FaultEditor } from './fault-editor';
import { changeDetails, changeLabel, faultDetails, faultLabel } from './fault-kinds';

export const PLAN_CHIP = 'flex items-center rounded-control border border-strong bg-card pr-0.5';

/** A fault, or a change of settings. */
export function PlanLine({ entry }: { entry: Fault | Change }): ReactNode {
  const t = useTranslations();
  const [Icon, label, details] =
    'kind' in entry
      ? [Zap, faultLabel(t, entry), faultDetails(entry)]
      : [SlidersHorizontal, changeLabel(t, entry), changeDetails(t, entry)];
  return (
    <span className="flex min-w-0 flex-1 gap-1.5 text-left">
      <Icon aria-hidden className="mt-px size-3.5 shrink-0" />
      <span className="min-w-0 font-medium text-label">
        {label}
        {details && (
          <span className="wrap-anywhere block font-mono font-normal text-fact text-muted">{details}</span>
        )}
      </span>
    </span>
  );
}

interface PlanProps {
  faults: Fault[];
  /** `removed` names a fault that has gone. */
  onChange(faults: Fault[], removed?: string): void;
  /** Where the editor opens. */
  side: 'right' | 'bottom';
  disabled?: boolean;
  settings?: ClientSettings;
}

type AddFaultProps = PlanProps & { messages: number };

export function AddFault({ faults, onChange, side, disabled, settings, messages }: AddFaultProps): ReactNode {
  const t = useTranslations('faults');
  const full = faults.length >= LIMITS.faults;
  const message = Math.min(messages, (faults.at(-1)?.message ?? 0) + 3);
  return (
    <FaultEditor
      side={side}
      settings={settings}
      initial={newFault('lose-ack', { message, times: 1 })}
      onApply={(fault) => onChange([...faults, fault])}
      trigger={
        <Button variant="quiet" size="small" icon={Plus} disabled={disabled || full}>
          {t('add')}
        </Button>
      }
    />
  );
}

type FaultItemsProps = PlanProps & { problemOf(fault: Fault, index: number): string | undefined };

/** The items of a list; the caller lays them out. */
export function FaultItems({
  faults,
  onChange,
  side,
  disabled,
  settings,
  problemOf,
}: FaultItemsProps): ReactNode {
  const t = useTranslations();
  return faults.map((fault, index) => {
    const label = faultLabel(t, fault);
    const problem = problemOf(fault, index);
    return (
      <li key={index}>
        <div className={PLAN_CHIP}>
          <FaultEditor
            side={side}
            settings={settings}
            initial={fault}
            onApply={(edited) => onChange(faults.with(index, edited))}
            trigger={
              <button
                type="button"
                title={t('faults.edit')}
                disabled={disabled}
                className="flex min-w-0 flex-1 rounded-control py-1.5 pl-2"
              >
                <PlanLine entry={fault} />
              </button>
            }
          />
          <IconButton
            icon={Trash2}
            label={t('faults.remove', { what: label })}
            disabled={disabled}
            onClick={() => onChange(faults.toSpliced(index, 1), label)}
            className="*:size-3.5"
          />
        </div>
        {problem && <Problem>{problem}</Problem>}
      </li>
    );
  });
}

export function FaultChips({ faults }: { faults: Fault[] }): ReactNode {
  return faults.map((fault, index) => (
    <p key={index} className={clsx(PLAN_CHIP, 'py-1 pl-2')}>
      <PlanLine entry={fault} />
    </p>
  ));
}
