import { INT32_MAX } from '@/lib/limits';
import { unquoted } from '../../text';
import type { Entry } from '../source';
import { type Code, expressionEnd, joined, spanOf } from './tokens';

const CONVERSIONS = [
  /^(?:\w+\.)*(?:toString|valueOf|parseInt|parseBoolean|String|Number|str|int)\((.*?)(?:,10)?\)$/,
  /^(.*)\.(?:toString|ToString|name|toLowerCase|lowercase|toInt)\([\w.]*\)$/,
  /^\((?:int|short|long|String)\)(.*)$/,
  /^(.*)asconst$/,
  /^(.+)\+""$/,
];
const LARGEST =
  /^(Integer|Int|int|Int32|math|Number)\.(MAX_VALUE|MaxValue|MaxInt32|MAX_SAFE_INTEGER)$|^Infinity$/;
const CONSTANT =
  /(?:^|\.)(?:Acks|Acknowledge|IsolationLevel|AutoOffsetReset|OffsetResetStrategy|GroupProtocol|AckMode|Boolean|StreamsConfig(?=\.(?:EXACTLY|AT_LEAST)))\.(\w+)$/;
const FROM_ENVIRONMENT =
  /^(?:process\.env\.(\w+)|[\w.()]*(?:getenv|Getenv|getOrDefault|getProperty|environ\.get|GetEnvironmentVariable)\(["']([\w.-]+)["'](?:,(.+))?\))(?:(?:\?\?|\|\||\?:)(.+))?$/;
const MAX_STEPS = 8;

function placeholder(name: string, fallback: string | null): string {
  return `\${${name}${fallback === null ? '' : `:${fallback}`}}`;
}

function ofName(code: Code, name: string, steps: number): string | null {
  const injected = new RegExp(`@Value\\("\\\\?([^"]+)"\\)[^;=,()@]{0,80}?\\b${name}\\b`).exec(code.text)?.[1];
  if (injected) return injected;
  const [from, another] = code.assignments.get(name) ?? [];
  // Lombok writes setters that the file does not show.
  const isBound = /@(ConfigurationProperties|Data|Setter)\b/.test(code.text) && name !== name.toUpperCase();
  if (from === undefined || another !== undefined || isBound) return null;
  return evaluate(code, joined(code, from, expressionEnd(code, from)), steps);
}

function evaluate(code: Code, expression: string, steps: number): string | null {
  if (steps > MAX_STEPS || expression.length > 300) return null;
  const inner = (part: string | undefined): string | null => (part ? evaluate(code, part, steps + 1) : null);
  if (/^("[^"]*"|'[^']*'|`[^`]*`)$/.test(expression)) return unquoted(expression);
  if (/^(true|false)$/i.test(expression)) return expression.toLowerCase();
  if (/^(null|undefined|None)$/.test(expression)) return 'null';
  if (/^-?[\d_]+[lL]?(\*[\d_]+[lL]?)*$/.test(expression)) {
    return String(
      expression.split('*').reduce((product, factor) => product * Number(factor.replace(/[_lL]/g, '')), 1),
    );
  }
  if (LARGEST.test(expression)) return String(INT32_MAX);
  const constant = CONSTANT.exec(expression)?.[1]?.toLowerCase();
  if (constant) return { none: '0', one: '1', leader: '1' }[constant] ?? constant;
  const [, variable, property, fallback, otherwise] = FROM_ENVIRONMENT.exec(expression) ?? [];
  if (variable ?? property) return placeholder(variable ?? property ?? '', inner(fallback ?? otherwise));
  const converted = CONVERSIONS.map((pattern) => pattern.exec(expression)?.[1]).find(Boolean);
  if (converted) return inner(converted);
  const name = /^(?:this\.|self\.)?(\w+)$/.exec(expression)?.[1];
  return name ? ofName(code, name, steps + 1) : null;
}

/** The value of an expression as far as reading can tell; anything else stays open. */
export function valueFor(code: Code, from: number, to: number): Pick<Entry, 'value' | 'open'> {
  const value = evaluate(code, joined(code, from, to), 0);
  if (value !== null) return { value: value.trim() };
  const { start, end } = spanOf(code, from, to);
  return { value: '', open: code.text.slice(start, Math.min(end, start + 60)).replace(/\s+/g, ' ') };
}
