import { clsx } from 'clsx';
import { ChevronDown, CircleAlert } from 'lucide-react';
import { type ComponentProps, type ReactNode, useState } from 'react';
import { useTranslations } from 'use-intl';
import { Breakable } from './breakable';
import { Segmented } from './segmented';
import { Switch } from './switch';

export type FieldValue = string | number | boolean | null | undefined;

export type Control =
  | { type: 'flag' }
  /** With `empty`, the text of a first choice, it may be left out. */
  | { type: 'choice'; choices: readonly (string | number)[]; empty?: string }
  /** Empty means null. */
  | { type: 'text'; maxLength: number }
  /** With `empty`, the placeholder, it may be left out. */
  | { type: 'number'; min: number; max: number; fraction?: boolean; empty?: string };

const BOX = 'h-[26px] rounded-control border bg-card text-label hover:border-strong disabled:opacity-45';

export function Problem({ children }: { children: ReactNode }): ReactNode {
  return (
    <p role="alert" className="mt-1 flex gap-1.5 rounded-cell bg-sunken px-2 py-1.5 font-medium text-label">
      <CircleAlert aria-hidden className="mt-px size-3.5 shrink-0" />
      {children}
    </p>
  );
}

interface SelectProps extends Omit<ComponentProps<'select'>, 'onChange'> {
  /** In place of children: each a text, or a value and its text. */
  options?: readonly (string | number | [value: string | number, text: string])[];
  onChange(value: string, index: number): void;
}

export function Select({ className, options, onChange, children, ...rest }: SelectProps): ReactNode {
  return (
    <span className={clsx('relative inline-flex min-w-0', className)}>
      <select
        className={clsx(BOX, 'w-full appearance-none truncate pr-6 pl-2')}
        onChange={({ target }) => onChange(target.value, target.selectedIndex)}
        {...rest}
      >
        {children}
        {options?.map((option) => {
          const [value, text] = Array.isArray(option) ? option : [option, option];
          return (
            <option key={value} value={value}>
              {text}
            </option>
          );
        })}
      </select>
      <ChevronDown
        aria-hidden
        className="pointer-events-none absolute top-1.5 right-1.5 size-3.5 text-muted"
      />
    </span>
  );
}

interface FieldProps {
  name: string;
  hint: string;
  control: Control;
  value: FieldValue;
  onChange(value: FieldValue): void;
  problem?: string;
  disabled?: boolean;
}

type Typed = Extract<Control, { type: 'text' | 'number' }>;

/** Null for text that is no value of this control. A comma is a decimal mark only where fractions are allowed. */
function readTyped(control: Typed, typed: string): { value: FieldValue } | null {
  const text = typed.trim();
  if (control.type === 'text') return { value: text || null };
  if (text === '') return control.empty ? { value: undefined } : null;
  const value = Number(text.replace(',', '.'));
  const wellFormed = (control.fraction ? /^\d*[.,]?\d+$/ : /^\d+$/).test(text);
  return wellFormed && value >= control.min && value <= control.max ? { value } : null;
}

/** Takes the value on Enter or on leaving, so that a running stream never gets a half-typed number. */
function TypedInput({
  name,
  control,
  value,
  onChange,
  disabled,
  onRefuse,
}: FieldProps & { control: Typed; onRefuse(typed: string | undefined): void }): ReactNode {
  const t = useTranslations('common');
  const [typed, setTyped] = useState<string>();
  const take = (): void => {
    if (typed === undefined) return;
    const read = readTyped(control, typed);
    onRefuse(read ? undefined : typed);
    // The field never shows a value that a run would not use.
    setTyped(undefined);
    if (read && read.value !== value) onChange(read.value);
  };
  const isText = control.type === 'text';
  return (
    <input
      aria-label={name}
      value={typed ?? String(value ?? '')}
      placeholder={isText ? t('notSet') : control.empty}
      inputMode={isText ? 'text' : control.fraction ? 'decimal' : 'numeric'}
      maxLength={isText ? control.maxLength : undefined}
      spellCheck={false}
      disabled={disabled}
      onChange={(event) => setTyped(event.target.value)}
      onFocus={() => onRefuse(undefined)}
      onBlur={take}
      onKeyDown={(event) => event.key === 'Enter' && take()}
      className={clsx(
        BOX,
        'shrink-0 px-1.5 text-right font-mono placeholder:font-sans placeholder:text-muted',
        isText ? 'w-24' : 'w-[66px]',
      )}
    />
  );
}

function Choice({
  name,
  value,
  onChange,
  disabled,
  choices,
  empty,
}: FieldProps & { choices: readonly (string | number)[]; empty?: string }): ReactNode {
  if (!empty && choices.join('').length <= 12) {
    return (
      <Segmented
        label={name}
        value={value as string | number}
        options={choices}
        onChange={onChange}
        disabled={disabled}
        className="font-mono"
      />
    );
  }
  return (
    <Select
      aria-label={name}
      value={String(value ?? '')}
      disabled={disabled}
      options={empty ? [['', empty], ...choices] : choices}
      onChange={(chosen) => onChange(choices.find((choice) => String(choice) === chosen))}
      className={clsx('ml-auto shrink-0 font-mono', empty ? 'max-w-full' : 'max-w-[82%]')}
    />
  );
}

/** One setting under the name that it has in a scenario file, with its explanation and what is wrong with it. */
export function Field(props: FieldProps): ReactNode {
  const { name, hint, control, value, onChange, problem, disabled } = props;
  const t = useTranslations('common');
  const [refused, setRefused] = useState<string>();
  return (
    <div>
      <div
        className={clsx(
          'flex min-h-[26px] items-center justify-between gap-x-2',
          control.type === 'choice' && control.empty && 'flex-wrap gap-y-1',
        )}
      >
        <code className="font-mono text-label">
          <Breakable>{name}</Breakable>
        </code>
        {control.type === 'flag' && (
          <Switch label={name} value={value === true} onChange={onChange} disabled={disabled} />
        )}
        {control.type === 'choice' && <Choice {...props} choices={control.choices} empty={control.empty} />}
        {(control.type === 'text' || control.type === 'number') && (
          <TypedInput {...props} control={control} onRefuse={setRefused} />
        )}
      </div>
      <p className="mt-0.5 text-fact text-muted">{hint}</p>
      {refused !== undefined && control.type === 'number' && (
        <Problem>
          {refused && `${t('notTaken', { typed: refused.slice(0, 20) })} `}
          {t(control.fraction ? 'anyNumber' : 'wholeNumber', { min: control.min, max: control.max })}
        </Problem>
      )}
      {problem && <Problem>{problem}</Problem>}
    </div>
  );
}
