// What can be worked out from constants alone.

import { INT32_MAX } from '@/lib/limits';
import { lookUp } from '../../../clients/client';
import { GAP } from '../../../placeholders';
import type { Literal } from '../syntax/tree';
import type { Value } from './heap';

const NUMBERS: Record<string, number> = {
  'time.Nanosecond': 1,
  'time.Microsecond': 1e3,
  'time.Millisecond': 1e6,
  'time.Second': 1e9,
  'time.Minute': 6e10,
  'time.Hour': 36e11,
  'math.MaxInt': INT32_MAX,
  'math.MaxInt32': INT32_MAX,
  'math.MaxInt64': INT32_MAX,
  'math.inf': INT32_MAX,
  'sys.maxsize': INT32_MAX,
};

const ARITHMETIC: Record<string, (a: number, b: number) => number> = {
  '+': (a, b) => a + b,
  '-': (a, b) => a - b,
  '*': (a, b) => a * b,
  '/': (a, b) => a / b,
};

const TO_NUMBER = /^(u?int\d*|float|time\.Duration|(sarama|kafka-go)\.RequiredAcks)$/;
const FROM_ENVIRONMENT = /^os\.(getenv|Getenv|environ\.get|environ)$/;

export const constant = (value: Literal): Value => ({ kind: 'constant', value });

export function symbol(path: string): Value {
  const number = lookUp(NUMBERS, path);
  return number === null ? { kind: 'symbol', path } : constant(number);
}

/** Undefined unless it is one constant, whichever way the code goes. */
export function constantOf(values: Value[] = []): Literal | undefined {
  const all = new Set(values.map((value) => (value.kind === 'constant' ? value.value : undefined)));
  return all.size === 1 ? [...all][0] : undefined;
}

export function calculated(operator: string, parts: Value[][]): Value | undefined {
  const [a, b] = parts.map(constantOf);
  if (parts.length === 1) return operator === '-' && typeof a === 'number' ? constant(-a) : undefined;
  if (typeof a === 'number' && typeof b === 'number') {
    const result = lookUp(ARITHMETIC, operator)?.(a, b);
    return Number.isInteger(result) ? constant(result ?? 0) : undefined;
  }
  const isText = (part: Literal | undefined): boolean => typeof part === 'string' && /^[^$]/.test(part);
  if (operator !== '+' || ![a, b].some(isText)) return undefined;
  return constant(
    [a, b]
      .map((part) => (isText(part) ? part : GAP))
      .join('')
      .slice(0, 200),
  );
}

/** The result of a conversion, or of a look at the environment. */
export function converted(path: string, parts: Value[][]): Value[] | undefined {
  const [first, second] = parts.map(constantOf);
  if (FROM_ENVIRONMENT.test(path) && typeof first === 'string') {
    const fallback = second === undefined || second === null ? '' : `:${second}`;
    return [
      {
        kind: 'constant',
        value: `\${${first}${fallback}}`,
        isNumber: /^(number|boolean)$/.test(typeof second),
      },
    ];
  }
  if (path === 'fmt.Sprintf' && typeof first === 'string' && /\w/.test(first.replace(/%\w/g, '')))
    return [constant(first.replace(/%\w/g, GAP))];
  if (!TO_NUMBER.test(path)) return undefined;
  if (typeof first !== 'string') return parts[0];
  return [first === 'inf' ? constant(INT32_MAX) : { kind: 'constant', value: first, isNumber: true }];
}
