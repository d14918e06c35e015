import { type LucideIcon, Plus, Trash2, Zap } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { Button, IconButton } from '@/components/ui/button';
import { Problem } from '@/components/ui/fields';
import { LIMITS } from '@/lib/limits';
import type { Fault } from '@/lib/scenario/types';
import { FaultEditor } from './fault-editor';
import { faultDetails, faultLabel, newFault } from './fault-kinds';

export const PLAN_CHIP = 'flex items-center rounded-control border border-strong bg-card pr-0.5';

export function PlanLine({
  icon: Icon,
  label,
  details,
}: {
  icon: LucideIcon;
  label: string;
  details: string;
}): ReactNode {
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
  onChange(faults: Fault[]): void;
  /** Where the editor opens. */
  side: 'right' | 'bottom';
  disabled?: boolean;
}

export function AddFault({
  faults,
  onChange,
  side,
  disabled,
  messages,
}: PlanProps & { messages: number }): ReactNode {
  const t = useTranslations('faults');
  const message = Math.min(messages, (faults.at(-1)?.message ?? 0) + 3);
  return (
    <FaultEditor
      side={side}
      initial={newFault('lose-ack', { message, times: 1 })}
      onApply={(fault) => onChange([...faults, fault])}
      trigger={
        <Button
          variant="quiet"
          size="small"
          icon={Plus}
          disabled={disabled || faults.length >= LIMITS.faults}
        >
          {t('add')}
        </Button>
      }
    />
  );
}

/** The items of a list; the caller lays them out. */
export function FaultItems({
  faults,
  onChange,
  side,
  disabled,
  problemOf,
}: PlanProps & { problemOf(fault: Fault, index: number): string | undefined }): ReactNode {
  const t = useTranslations();
  return faults.map((fault, index) => {
    const label = faultLabel(t, fault);
    const problem = problemOf(fault, index);
    return (
      <li key={index}>
        <div className={PLAN_CHIP}>
          <FaultEditor
            side={side}
            initial={fault}
            onApply={(edited) => onChange(faults.with(index, edited))}
            trigger={
              <button
                type="button"
                title={t('faults.edit')}
                disabled={disabled}
                className="flex min-w-0 flex-1 rounded-control py-1.5 pl-2"
              >
                <PlanLine icon={Zap} label={label} details={faultDetails(fault)} />
              </button>
            }
          />
          <IconButton
            icon={Trash2}
            label={t('faults.remove', { what: label })}
            disabled={disabled}
            onClick={() => onChange(faults.toSpliced(index, 1))}
            className="*:size-3.5"
          />
        </div>
        {problem && <Problem>{problem}</Problem>}
      </li>
    );
  });
}
