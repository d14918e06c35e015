import { Plus, Trash2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useTranslations } from 'use-intl';
import { problemAt } from '@/components/panels/settings/problem-text';
import { useDraft } from '@/components/state/lab';
import { replaceRows, useLayout } from '@/components/state/matrix-layout';
import { Breakable } from '@/components/ui/breakable';
import { Button, IconButton } from '@/components/ui/button';
import { Problem, Select } from '@/components/ui/fields';
import { Popover } from '@/components/ui/popover';
import { producerProblems } from '@/lib/core/scenario/client-rules';
import { consumerProblems } from '@/lib/core/scenario/consumer-rules';
import type { Column } from '@/lib/features/matrix/columns';
import { MOST_ROWS, ownRow, presetRow, type Row, type SweepKey, sweep } from '@/lib/features/matrix/rows';
import { offerOf } from '@/lib/features/matrix/sides';
import { columnName, rowName } from '@/lib/features/matrix/wording';

interface ChoicesProps<Value> {
  legend: string;
  all: readonly Value[];
  chosen: Value[];
  labelOf(value: Value): ReactNode;
  /** Gives those that are chosen then, in the order of `all`. */
  onChange(chosen: Value[]): void;
  isLocked?(value: Value): boolean;
}

function Choices<Value extends string>({
  legend,
  all,
  chosen,
  labelOf,
  onChange,
  isLocked,
}: ChoicesProps<Value>): ReactNode {
  return (
    <fieldset className="min-w-0">
      <legend className="mb-1 font-semibold">{legend}</legend>
      {all.map((value) => (
        <label key={value} className="flex items-center gap-2 py-1">
          <input
            type="checkbox"
            className="size-3.5 accent-ink"
            checked={chosen.includes(value)}
            disabled={isLocked?.(value)}
            onChange={({ target }) =>
              onChange(all.filter((one) => (one === value ? target.checked : chosen.includes(one))))
            }
          />
          {labelOf(value)}
        </label>
      ))}
    </fieldset>
  );
}

interface RowsProps {
  rows: Row[];
  onChange(rows: Row[]): void;
}

/** `bases` are the rows on the page, the checked configuration among them. */
function Sweep({ bases }: { bases: Row[] }): ReactNode {
  const t = useTranslations();
  const { side } = useLayout();
  const [keys, setKeys] = useState<SweepKey[]>([]);
  const usual = bases.findIndex(({ preset }) => preset === 'at-least-once' || preset === 'commit-after');
  const [base, setBase] = useState(Math.max(0, usual));
  const from = bases[base];
  const swept = from && keys.length > 0 ? sweep(from, keys) : [];
  return (
    <div className="flex w-56 flex-col gap-2 border-l pl-4">
      <Choices
        legend={t('whatIf.rows.sweep')}
        all={offerOf(side).sweeps}
        chosen={keys}
        labelOf={(key) => <code className="text-label">{key}</code>}
        onChange={setKeys}
      />
      <div className="flex items-center gap-2 whitespace-nowrap text-label">
        {t('whatIf.rows.sweepBase')}
        <Select
          aria-label={t('whatIf.rows.sweepBase')}
          value={base}
          options={bases.map((row, index) => [index, rowName(t, row)])}
          onChange={(_, index) => setBase(index)}
        />
      </div>
      <p className="text-fact text-muted">{t('whatIf.rows.sweepNote')}</p>
      {swept.length > MOST_ROWS && <Problem>{t('whatIf.rows.tooMany', { most: MOST_ROWS })}</Problem>}
      <Button
        variant="primary"
        disabled={swept.length === 0 || swept.length > MOST_ROWS}
        onClick={() => replaceRows((all) => all('whatIf.rows.swept'), swept)}
      >
        {t('whatIf.rows.sweepApply', { count: swept.length })}
      </Button>
    </div>
  );
}

function ChosenRows({ rows, onChange }: RowsProps): ReactNode {
  const t = useTranslations();
  const draft = useDraft();
  const { side } = useLayout();
  const presets = rows.flatMap(({ preset }) => preset ?? []);
  const own = rows.filter(({ preset }) => !preset);
  const full = rows.length >= MOST_ROWS;
  const problem = problemAt(t, [...producerProblems(draft), ...consumerProblems(draft)]);
  return (
    <div className="flex w-56 flex-col gap-2">
      <Choices
        legend={t('whatIf.rows.presets')}
        all={offerOf(side).presets}
        chosen={presets}
        labelOf={(preset) => t(`whatIf.row.${preset}`)}
        isLocked={(preset) => (presets.includes(preset) ? rows.length === 1 : full)}
        onChange={(chosen) => onChange([...chosen.map(presetRow), ...own])}
      />
      <h3 className="font-semibold">{t('whatIf.rows.own')}</h3>
      {own.map((row, index) => (
        <p key={index} className="-my-1 flex items-center justify-between">
          <span className="wrap-anywhere py-1">
            <Breakable>{rowName(t, row)}</Breakable>
          </span>
          <IconButton
            icon={Trash2}
            label={t('whatIf.rows.remove', { name: rowName(t, row) })}
            disabled={rows.length === 1}
            onClick={() =>
              replaceRows(
                (all) => all('common.removed', { what: rowName(all, row) }),
                rows.filter((other) => other !== row),
              )
            }
          />
        </p>
      ))}
      <Button
        icon={Plus}
        disabled={full || Boolean(problem)}
        onClick={() => onChange([...rows, ownRow(draft, draft.title || t('whatIf.rows.labName'))])}
      >
        {t('whatIf.rows.fromLab')}
      </Button>
      {problem && <Problem>{problem}</Problem>}
      {full && <p className="text-fact text-muted">{t('whatIf.rows.tooMany', { most: MOST_ROWS })}</p>}
    </div>
  );
}

export function RowPicker({ bases, ...props }: RowsProps & { bases: Row[] }): ReactNode {
  const title = useTranslations('whatIf.rows')('title');
  return (
    <Popover
      label={title}
      align="end"
      className="flex flex-wrap gap-4"
      trigger={<Button icon={Plus}>{title}</Button>}
    >
      <ChosenRows {...props} />
      <Sweep bases={bases} />
    </Popover>
  );
}

interface ColumnPickerProps {
  columns: Column[];
  onChange(columns: Column[]): void;
}

export function ColumnPicker({ columns, onChange }: ColumnPickerProps): ReactNode {
  const t = useTranslations();
  const { side } = useLayout();
  const title = t('whatIf.faults');
  return (
    <Popover label={title} align="end" trigger={<Button icon={Plus}>{title}</Button>}>
      <Choices
        legend={title}
        all={offerOf(side).columns}
        chosen={columns}
        labelOf={(column) => columnName(t, column)}
        isLocked={(column) => columns.length === 1 && columns[0] === column}
        onChange={onChange}
      />
    </Popover>
  );
}
