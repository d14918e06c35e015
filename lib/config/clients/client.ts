import type { Acks } from '@/lib/scenario/types';
import type { Effective, Finding, NoteCode, RefusalCode, Setting, SettingName } from '../types';

export const INT32_MAX = 2 ** 31 - 1;

/** The winning value of each setting that the file or the framework gives. */
export type Settings = Map<SettingName, Setting>;
export type Defaults = Partial<Record<SettingName, string>>;

export interface Outcome {
  effective: Effective;
  refusals: Finding<RefusalCode>[];
  notes: Finding<NoteCode>[];
}

export interface ClientRules {
  /** The release that is assumed. */
  version: string;
  defaults(version: string): Defaults;
  /** Takes only values that this client accepts. */
  resolve(values: Values, version: string): Outcome;
  /** Null for a value that this client refuses. */
  acks(value: string): Acks | null;
  flag(value: string): boolean | null;
  range(name: SettingName): [min: number, max: number];
}

/** A client's view of its settings, with its defaults behind them. */
export class Values {
  constructor(
    private readonly settings: Settings,
    private readonly defaults: Defaults,
  ) {}

  isSet(name: SettingName): boolean {
    const setting = this.settings.get(name);
    return setting !== undefined && setting.value !== null && setting.origin !== 'client-default';
  }

  text(name: SettingName): string {
    return this.settings.get(name)?.value ?? this.defaults[name] ?? '';
  }

  number(name: SettingName): number {
    return Number(this.text(name));
  }

  finding<Code>(code: Code, name: SettingName, detail = this.text(name)): Finding<Code> {
    const setting = this.settings.get(name);
    return { code, key: name, line: setting?.line, detail };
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

export function isAtLeast(version: string, wanted: string): boolean {
  const padded = `${version}.0.0`.split('.').slice(0, 3).join('.');
  return padded.localeCompare(wanted, 'en', { numeric: true }) >= 0;
}
