import { type Refusal, refusal } from '../refusal';

/** The settings that somebody gave, as they gave them. */
export type Configs = ReadonlyMap<string, string>;

/** In the order of their ids in DescribeConfigs, from 1. */
export const CONFIG_TYPES = ['boolean', 'string', 'int', 'short', 'long', 'double', 'list'] as const;

export interface Definition {
  type: (typeof CONFIG_TYPES)[number];
  /** Null for a setting that is shown only once it is set. */
  fallback: string | null;
  /** The broker's setting that gives the default. */
  synonym?: string;
  /** Gets the value as `normalized` gives it. */
  allows?(value: string): boolean;
}

export type Definitions = Record<string, Definition>;

export const LARGEST_LONG = '9223372036854775807';
const BITS = { short: 16, int: 32, long: 64 };

export const between =
  (least: number, most: number) =>
  (value: string): boolean =>
    Number(value) >= least && Number(value) <= most;
export const atLeast = (least: number): ((value: string) => boolean) =>
  between(least, Number.POSITIVE_INFINITY);
export const oneOf =
  (...choices: string[]) =>
  (value: string): boolean =>
    choices.includes(value);

export function entriesOf(list: string): string[] {
  return list === '' ? [] : list.split(',');
}

export function definitionOf(definitions: Definitions, name: string): Definition | undefined {
  return Object.hasOwn(definitions, name) ? definitions[name] : undefined;
}

/** The value as Kafka shows it once it has parsed it, or undefined if it is not of that type. */
function normalized({ type }: Definition, given: string): string | undefined {
  const text = given.trim();
  switch (type) {
    case 'string':
      return text;
    case 'boolean':
      return /^(true|false)$/i.test(text) ? text.toLowerCase() : undefined;
    case 'list':
      return [...new Set(entriesOf(text).map((entry) => entry.trim()))].join();
    case 'double':
      if (!/^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i.test(text)) return undefined;
      return Number.isInteger(Number(text)) ? Number(text).toFixed(1) : String(Number(text));
    default: {
      const whole = /^[+-]?\d{1,30}$/.test(text) ? BigInt(text) : undefined;
      return whole !== undefined && BigInt.asIntN(BITS[type], whole) === whole ? String(whole) : undefined;
    }
  }
}

/** The value that holds. The configs must have passed `checkEach`. */
export function effective<Table extends Definitions>(
  table: Table,
  configs: Configs,
  name: keyof Table & string,
): string {
  const definition = table[name] as Definition;
  const given = configs.get(name);
  return (given === undefined ? definition.fallback : normalized(definition, given)) ?? '';
}

export function checkEach(definitions: Definitions, configs: Configs, owner: string): Refusal | undefined {
  for (const [name, given] of configs) {
    const definition = definitionOf(definitions, name);
    if (!definition) return refusal('INVALID_CONFIG', `Unknown ${owner} config name: ${name}`);
    const value = normalized(definition, given);
    if (value === undefined || definition.allows?.(value) === false)
      return refusal('INVALID_CONFIG', `Invalid value ${given} for configuration ${name}`);
  }
  return undefined;
}
