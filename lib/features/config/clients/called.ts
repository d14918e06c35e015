// What the rules of the Go and Python clients share.

import { INT32_MAX } from '@/lib/limits';
import { type Effective, IN_FLIGHT, type SettingName, type Wanted } from '../types';
import { acksOf, flagOf, lookUp, type Outcome, type Values, wholeNumber } from './client';

const SWITCH = /^(enable\.|return\.|async$)/;
const CHOICES: Record<string, RegExp> = {
  'isolation.level': /^read_(un)?committed$/,
  'auto.offset.reset': /^(earliest|latest|none)$/,
  'api.version': /^(auto|\d+(\.\d+)*)$/,
  'transactional.id': /./,
};

export const flag = (value: string): boolean | null => flagOf(value.toLowerCase());

/** Takes values in Java's words, into which the dialect has put them. */
export function read(key: string, value: string): string | null {
  if (key === 'acks') return acksOf(value)?.toString() ?? null;
  if (SWITCH.test(key)) return flag(value)?.toString() ?? null;
  const choices = lookUp(CHOICES, key);
  if (choices) return choices.test(value) ? value : null;
  return wholeNumber(value, key === IN_FLIGHT ? 1 : 0, Number.MAX_VALUE);
}

export const isOn = (values: Values, name: SettingName): boolean => values.text(name) === 'true';

/** As the settings say, with one wait between all retries and no deadline. */
export function asWritten(values: Values): Effective {
  const timing = values.timing();
  return {
    ...timing,
    backoffMaxMs: timing.backoffMaxMs || timing.backoffMs,
    acks: acksOf(values.text('acks')) ?? 'all',
    idempotent: isOn(values, 'enable.idempotence'),
    transactional: values.isSet('transactional.id'),
    retries: Math.min(values.number('retries'), INT32_MAX),
    connectRetries: null,
    inFlight: values.number(IN_FLIGHT) || 1,
    deliveryTimeoutMs: null,
  };
}

/** Failures that never reach the code undo what acks=all promises. With weaker settings it can lose anyway. */
export function unheardErrors(
  values: Values,
  name: SettingName,
  applies: boolean,
): Pick<Outcome, 'notes' | 'undecided'> {
  const promises = values.text('acks') === 'all' && values.number('retries') > 0;
  return {
    notes: applies ? [values.remark('errorsUnheard', name)] : [],
    undecided: applies && promises ? [values.remark('errorsLost', name)] : [],
  };
}

/** Gives settings that are wanted anyway another value, or with null leaves them out. */
export function instead(wanted: Wanted[], values: Partial<Record<SettingName, string | null>>): Wanted[] {
  return wanted.flatMap(([name, value]): Wanted[] =>
    values[name] === null ? [] : [[name, values[name] ?? value]],
  );
}
