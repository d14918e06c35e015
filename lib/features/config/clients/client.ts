import type { IdempotenceKey, IdempotenceSettings } from '@/lib/core/clients/types';
import type { Acks } from '@/lib/core/scenario/types';
import {
  type Effective,
  IN_FLIGHT,
  type NoteCode,
  type ProducerCheck,
  type RefusalCode,
  type Remark,
  type Setting,
  type SettingName,
  type UnknownCode,
  type Wanted,
} from '../types';

/** The winning value of each setting that the file or the framework gives. */
export type Settings = Map<SettingName, Setting>;
export type Defaults = Partial<Record<SettingName, string>>;

export interface Outcome {
  effective: Effective;
  refusals: Remark<RefusalCode>[];
  notes: Remark<NoteCode>[];
  undecided?: Remark<UnknownCode>[];
}

export interface ClientRules {
  /** The release that is assumed. */
  version: string;
  defaults(version: string): Defaults;
  /** Takes only values that this client accepts. */
  resolve(values: Values, version: string): Outcome;
  /** What its rules read beside the settings that every client has. */
  ownSettings: readonly SettingName[];
  /** The value of any of its keys as the client understands it; null if it refuses it. */
  read(key: string, value: string): string | null;
  flag(value: string): boolean | null;
  /** One release for each set of rules that it has had, the newest first. */
  releases?: string[];
  /** False where the longest outage survived does not follow from the settings. */
  hasOutage?(effective: Effective): boolean;
  lacksIdempotence?(version: string): boolean;
  /** What a fix wants, as far as this client takes it. */
  adapt?(wanted: Wanted[], producer: ProducerCheck): Wanted[];
}

/** A client's view of its settings, with its defaults behind them. */
export class Values {
  /** The settings whose values have been asked for. */
  readonly asked = new Set<SettingName>();

  constructor(
    private readonly settings: Settings,
    private readonly defaults: Defaults,
  ) {}

  isSet(name: SettingName): boolean {
    const setting = this.settings.get(name);
    return setting !== undefined && setting.value !== null && setting.origin !== 'client-default';
  }

  /** It waits for a variable, and reads as its default meanwhile. */
  isOpen(name: SettingName): boolean {
    const setting = this.settings.get(name);
    return setting?.value === null && setting.variable !== undefined;
  }

  /** It is an application's own key. */
  isAssumed(name: SettingName): boolean {
    return this.settings.get(name)?.origin === 'assumed';
  }

  text(name: SettingName): string {
    this.asked.add(name);
    return this.settings.get(name)?.value ?? this.defaults[name] ?? '';
  }

  isOneOf(name: SettingName, choices: RegExp): boolean {
    return choices.test(this.text(name));
  }

  number(name: SettingName): number {
    return Number(this.text(name));
  }

  remark<Code>(code: Code, name: SettingName, detail = this.text(name)): Remark<Code> {
    return { code, key: name, line: this.settings.get(name)?.line, detail };
  }

  /** The part of the effective settings that no client adjusts. */
  timing(): Pick<Effective, 'transactionTimeoutMs' | 'backoffMs' | 'backoffMaxMs'> {
    return {
      transactionTimeoutMs: this.number('transaction.timeout.ms'),
      backoffMs: this.number('retry.backoff.ms'),
      backoffMaxMs: this.number('retry.backoff.max.ms'),
    };
  }
}

export function lookUp<Value>(table: Record<string, Value>, key: string): Value | null {
  return Object.hasOwn(table, key) ? (table[key] as Value) : null;
}

export function acksOf(value: string): Acks | null {
  return lookUp<Acks>({ all: 'all', '-1': 'all', '0': 0, '1': 1 }, value);
}

/** A decimal number within these bounds, or null. */
export function wholeNumber(value: string, min: number, max: number): string | null {
  return /^[+-]?\d+$/.test(value) && Number(value) >= min && Number(value) <= max ? value : null;
}

const BY_NUMBER = new Intl.Collator('en', { numeric: true });

export function isAtLeast(version: string, wanted: string): boolean {
  const padded = `${version}.0.0`.split('.').slice(0, 3).join('.');
  return BY_NUMBER.compare(padded, wanted) >= 0;
}

export const flagOf = (value: string): boolean | null => lookUp({ true: true, false: false }, value);

export const IDEMPOTENCE_REFUSALS = {
  acks: 'idempotenceNeedsAcks',
  retries: 'idempotenceNeedsRetries',
  [IN_FLIGHT]: 'tooManyInFlight',
} as const satisfies Record<IdempotenceKey, RefusalCode>;

export function idempotenceSettingsOf(values: Values): IdempotenceSettings {
  return {
    acks: acksOf(values.text('acks')) ?? 'all',
    retries: values.number('retries'),
    // Left unwritten, it is lowered as far as idempotence needs.
    inFlight: values.isSet(IN_FLIGHT) ? values.number(IN_FLIGHT) : undefined,
  };
}
