import type { Entry, Source } from './containers/source';
import { bare } from './text';

export interface Resolved {
  value: string;
  /** The placeholder that gave the value, or the first that has none. */
  variable?: string;
  missing?: boolean;
}

const INNERMOST = /\$\{([^{}]*)\}/g;
const OTHER_FORMS =
  /\{\{-?\s*(.+?)\s*-?\}\}|#\{([^{}]+)\}#?|\$\((\w+)\)|\$([A-Za-z_]\w*)|^<(.+)>$|^[@%]([\w.-]+)[@%]$|^__(\w+)__$/g;
const MAX_STEPS = 8;
/** Stands in a value where a placeholder has none. */
export const GAP = '…';

/** `X`, `X:default`, `X:-default` or `X:?message`. A provider, as in `file:/path:key`, has no default. */
function split(body: string, isShell: boolean): [name: string, fallback?: string] {
  if (/^(file|env|directory|secrets?|configmaps|vault|strimzi\w+):/.test(body)) return [body];
  const [, name = body, joint, rest = ''] =
    (isShell ? /^(\w+)(:?[-?]|:=?)(.*)$/s : /^([^:]+)(:)(.*)$/s).exec(body) ?? [];
  if (joint === undefined || joint.endsWith('?')) return [name];
  // Outside a shell, `${ACKS:-1}` falls back to -1; `${ACKS:-all}` can only be meant the shell's way.
  return [name, isShell ? rest : rest.replace(/^-(?=[^1]|1.)/, '').replace(/^`(.*)`$/, '$1')];
}

/** Fills placeholders from the user's answers, then from the file's other keys, then from their defaults. */
export function resolveValue(entry: Entry, source: Source, answers: Record<string, string> = {}): Resolved {
  const answerFor = (name: string): string | undefined =>
    Object.hasOwn(answers, name) ? answers[name]?.trim() : undefined;
  if (entry.open !== undefined) {
    const value = answerFor(entry.open);
    return { value: value ?? '', variable: entry.open, missing: value === undefined };
  }
  const found: Omit<Resolved, 'value'> = {};
  const fill = (name: string, fallback?: string): string => {
    const other = source.entries.findLast(
      (each) => each !== entry && each.open === undefined && bare(each.key) === bare(name),
    );
    const value = answerFor(name) ?? other?.value ?? (name.startsWith('random.') ? 'random' : fallback);
    if (!found.missing) Object.assign(found, { variable: name, missing: value === undefined });
    return value ?? GAP;
  };
  let { value } = entry;
  for (let step = 0; step < MAX_STEPS && value.length < 1000; step += 1) {
    const next = value.replace(INNERMOST, (_, body: string) => fill(...split(body, source.syntax === 'env')));
    if (next === value) break;
    value = next;
  }
  // What is left refers to itself.
  if (found.variable && value.includes('${')) found.missing = true;
  value = value.replace(OTHER_FORMS, (_, ...groups: unknown[]) => {
    const [name = '', ...filters] = String(groups.find(Boolean)).split('|');
    return fill(name.trim(), /\bdefault[ (]+["']?([\w-]+)/.exec(filters.join())?.[1]);
  });
  return { value: value.trim(), ...found };
}
