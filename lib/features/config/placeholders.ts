import { dotted, type Entry, type Source } from './containers/source';

export interface Resolved {
  value: string;
  /** The placeholder that gave the value, or the first that has none. */
  variable?: string;
  missing?: boolean;
}

const OTHER_FORMS =
  /\{\{-?\s*(.+?)\s*-?\}\}|#\{([^{}]+)\}#?|\$\((\w+)\)|\$([A-Za-z_]\w*)|^<(.+)>$|^[@%]([\w.-]+)[@%]$|^__(\w+)__$/g;
/** Keys that name each other can multiply a small file without end. */
const MAX_STEPS = 40;
const MAX_LENGTH = 1000;
/** Stands in a value where a placeholder has none. */
export const GAP = '…';

type Style = 'shell' | 'spring' | 'either';

function styleOf({ written }: Entry, { syntax, name }: Source): Style {
  if (syntax === 'env') return 'shell';
  // A file inside a manifest may pass through a shell before Spring reads it.
  return /^spring\./i.test(written) && name === undefined ? 'spring' : 'either';
}

/** `X`, `X:default`, `X:-default` or `X:?message`. A provider, as in `file:/path:key`, has no default. */
function split(body: string, style: Style): [name: string, fallback?: string] {
  const isProvider = /^(file|env|directory|secrets?|configmaps|vault|strimzi\w+):/.test(body);
  if (isProvider && style !== 'spring') return [body];
  const [, name = body, joint, rest = ''] =
    (style === 'shell' ? /^(\w+)(:?[-?]|:=?)(.*)$/s : /^((?:\$\{[^}]*\}|[^:$])+)(:)(.*)$/s).exec(body) ?? [];
  if (joint === undefined || joint.endsWith('?')) return [name];
  // Outside a shell, `${ACKS:-1}` falls back to -1; `${ACKS:-all}` is then meant the shell's way.
  return [name, style === 'either' ? rest.replace(/^-(?=[^1]|1.)/, '').replace(/^`(.*)`$/, '$1') : rest];
}

/** Replaces each outermost `${…}`, so that a default is looked at only where it is needed. */
function replaceOutermost(text: string, replacer: (body: string) => string): string {
  const start = text.indexOf('${');
  let depth = 0;
  for (let end = start + 1; start >= 0 && end < text.length; end += 1) {
    depth += { '{': 1, '}': -1 }[text.charAt(end)] ?? 0;
    if (depth > 0) continue;
    const filled = replacer(text.slice(start + 2, end));
    return text.slice(0, start) + filled + replaceOutermost(text.slice(end + 1), replacer);
  }
  return text;
}

/** `a.b-c` finds the variable A_B_C, and if it is relaxed, A_BC. */
function variablesFor(name: string, isRelaxed: boolean): string[] {
  const spellings = [name, ...(isRelaxed ? [name.replaceAll('-', '')] : [])];
  return [name, ...spellings.map((each) => each.replace(/[.-]/g, '_').toUpperCase()).toReversed()];
}

/** A relaxed name finds a key in any spelling. `${A_B}` never finds the key `a.b`. */
function isNamed({ key, written, variable }: Entry, name: string, isRelaxed: boolean): boolean {
  if (variable) return variablesFor(name, isRelaxed).includes(written);
  const relaxed = (text: string): string => text.toLowerCase().replace(/[-_]/g, '');
  return key === dotted(name) || (isRelaxed && relaxed(key) === relaxed(name));
}

function answerFor(answers: Record<string, string>, name: string, isRelaxed = false): string | undefined {
  const key = variablesFor(name, isRelaxed).find((each) => Object.hasOwn(answers, each));
  return key === undefined ? undefined : answers[key]?.trim();
}

/** Fills placeholders from the user's answers, then from the file's other keys, then from their defaults. */
export function resolveValue(entry: Entry, source: Source, answers: Record<string, string> = {}): Resolved {
  if (entry.open !== undefined) {
    const value = answerFor(answers, entry.open);
    return { value: value ?? '', variable: entry.open, missing: value === undefined };
  }
  const found: Omit<Resolved, 'value'> = {};
  let steps = 0;
  const expand = (text: string, chain: Entry[]): string =>
    replaceOutermost(text.slice(0, MAX_LENGTH), (body) => {
      const [name, fallback] = split(body, styleOf(entry, source));
      return fill(expand(name, chain), fallback, chain);
    });
  const fill = (name: string, fallback: string | undefined, chain: Entry[]): string => {
    steps += 1;
    const isRelaxed = !entry.exactNames && /^[a-z\d.-]+$/.test(name);
    const answer = answerFor(answers, name, isRelaxed);
    const other =
      answer === undefined && steps <= MAX_STEPS
        ? source.entries.findLast(
            (each) => each.open === undefined && each !== entry && isNamed(each, name, isRelaxed),
          )
        : undefined;
    const text = answer ?? other?.value ?? (name.startsWith('random.') ? 'random' : fallback);
    const missing = text === undefined || steps > MAX_STEPS || (other !== undefined && chain.includes(other));
    if (!found.missing) Object.assign(found, { variable: name, missing });
    return missing ? GAP : expand(text, other ? [...chain, other] : chain);
  };
  const value = expand(entry.value, []).replace(OTHER_FORMS, (_, ...groups: unknown[]) => {
    const [name = '', ...filters] = String(groups.find(Boolean)).split('|');
    return fill(name.trim(), /\bdefault[ (]+["']?([\w-]+)/.exec(filters.join())?.[1], []);
  });
  return { value: value.trim(), ...found };
}
