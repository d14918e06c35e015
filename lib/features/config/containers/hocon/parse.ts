import { getOrAdd } from '@/lib/collections';
import { LIMITS } from '@/lib/limits';
import { ConfigError } from '../../error';
import { lineAt, type Span } from '../../text';

/** `${a.b}`, or with `isOptional` `${?a.b}` */
export interface Substitution {
  path: string[];
  isOptional: boolean;
}

/** `at` is where its key begins. */
interface Assigned extends Span {
  at: number;
}

export interface Block {
  kind: 'block';
  children: Map<string, Layer[]>;
  /** Where each `include` in it stands. */
  includes: number[];
  /** Its keys are indexes, and it replaces what came before. */
  isList?: boolean;
}

export interface Reference extends Substitution, Assigned {
  kind: 'reference';
}

export interface Text extends Assigned {
  kind: 'text';
  parts: (string | Substitution)[];
  isNull: boolean;
}

/** One of the values that a key is given. A later one replaces an earlier one, except that blocks merge. */
export type Layer = Block | Reference | Text;

/** A pair of braces, or the whole file. */
export interface Body {
  path: string[];
  start: number;
  last?: Span;
}

export interface Hocon {
  root: Block;
  bodies: Body[];
}

const SPACE = /[^\S\n]*/y;
const BETWEEN = /(?:\s|(?:#|\/\/).*)*/y;
const QUOTED = /"""[\s\S]*?"""+|"(?:[^"\\\n]|\\.)*"/y;
const UNQUOTED = /(?:(?!\/\/)[^\s$"{}[\]:=,+#`^?!@*&\\])+/y;
const INCLUDE = /include\s+(?:(?:required|file|url|classpath)\(\s*)*"[^"\n]*"(?:[ \t]*\))*/y;

const block = (): Block => ({ kind: 'block', children: new Map(), includes: [] });

/** The block that a key's further fields go into. */
function openBlock(layers: Layer[]): Block {
  const last = layers.at(-1);
  if (last?.kind === 'block' && !last.isList) return last;
  const next = block();
  layers.push(next);
  return next;
}

// No maintained parser for a browser gives positions, which the deciding lines and a fix need.
class Parser {
  readonly bodies: Body[] = [];
  private at = 0;

  constructor(private readonly text: string) {}

  file(): Block {
    const root = block();
    this.take(BETWEEN);
    this.fields(root, [], this.take(/\{/y) !== undefined);
    this.take(BETWEEN);
    if (this.at < this.text.length) this.fail();
    return root;
  }

  private fail(): never {
    throw new ConfigError('syntax', lineAt(this.text, this.at), 'HOCON');
  }

  private take(pattern: RegExp): string | undefined {
    pattern.lastIndex = this.at;
    const found = pattern.exec(this.text)?.[0];
    this.at += found?.length ?? 0;
    return found;
  }

  private quoted(): string | undefined {
    const raw = this.take(QUOTED);
    if (raw === undefined || raw.startsWith('"""')) return raw?.slice(3, -3);
    try {
      return JSON.parse(raw);
    } catch {
      return this.fail();
    }
  }

  private path(): string[] {
    const path = [''];
    for (let gap = ''; ; gap = this.take(SPACE) ?? '') {
      const quoted = this.quoted();
      const [first, ...more] = quoted === undefined ? (this.take(UNQUOTED)?.split('.') ?? []) : [quoted];
      if (first === undefined) return path.includes('') ? this.fail() : path;
      path.push(path.pop() + gap + first, ...more);
    }
  }

  private substitution(): Substitution | undefined {
    const opening = this.take(/\$\{\??[ \t]*/y);
    if (!opening) return undefined;
    const path = this.path();
    return this.take(/\}/y) ? { path, isOptional: opening.includes('?') } : this.fail();
  }

  /** Calls `item` until `closer`; commas and line breaks both part the items. */
  private items(closer: RegExp, item: () => void): void {
    this.take(BETWEEN);
    while (this.take(closer) === undefined) {
      item();
      const gap = `${this.take(BETWEEN)}${this.take(/,/y) ?? ''}${this.take(BETWEEN)}`;
      if (/[\n,]/.test(gap)) continue;
      if (this.take(closer) === undefined) this.fail();
      return;
    }
  }

  private fields(into: Block, path: string[], hasBraces: boolean): void {
    const body: Body = { path, start: this.at };
    this.bodies.push(body);
    this.items(hasBraces ? /\}/y : /$/y, () => {
      const start = this.at;
      if (this.take(INCLUDE)) into.includes.push(start);
      else this.field(into, path);
      body.last = { start, end: this.at };
    });
  }

  private field(into: Block, parent: string[]): void {
    const at = this.at;
    const keys = this.path();
    this.take(BETWEEN);
    const joint = this.take(/[:=]|\+=|(?=\{)/y) ?? this.fail();
    this.take(BETWEEN);
    let layers: Layer[] = [into];
    for (const key of keys) layers = getOrAdd(openBlock(layers).children, key, () => []);
    // What is appended to a list decides nothing here.
    this.value(joint === '+=' ? [] : layers, [...parent, ...keys], at);
  }

  private list(path: string[]): Block {
    const list: Block = { ...block(), isList: true };
    this.items(/\]/y, () => {
      const index = String(list.children.size);
      this.value(
        getOrAdd(list.children, index, () => []),
        [...path, index],
        this.at,
      );
    });
    return list;
  }

  /** Values side by side are joined: texts into one, and blocks as if each were assigned in turn. */
  private value(layers: Layer[], path: string[], at: number): void {
    if (path.length > LIMITS.nesting) throw new ConfigError('tooDeep', lineAt(this.text, at));
    const start = this.at;
    let [end, gap, hasBlock] = [start, '', false];
    let parts: Text['parts'] = [];
    const referencesIn = (): Reference[] =>
      parts.flatMap((part) =>
        typeof part === 'string' ? [] : { kind: 'reference', ...part, at, start, end },
      );
    for (;;) {
      const bracket = this.take(/[{[]/y);
      if (bracket) {
        layers.push(...referencesIn());
        [parts, hasBlock] = [[], true];
        if (bracket === '{') this.fields(openBlock(layers), path, true);
        else layers.push(this.list(path));
      } else {
        const part =
          this.substitution() ?? this.quoted() ?? this.take(/-?\d+(\.\d+)?e\+\d+/iy) ?? this.take(UNQUOTED);
        if (part === undefined) break;
        parts.push(...(gap ? [gap] : []), part);
      }
      end = this.at;
      gap = this.take(SPACE) ?? '';
    }
    this.at = end;
    if (end === start) this.fail();
    const words = parts.filter((part) => typeof part === 'string' && part.trim() !== '');
    // `${a} ${b}` joins two blocks far more often than two texts.
    const isOnlyReferences = words.length === 0 && (referencesIn().length === 1 || parts.includes(' '));
    if (hasBlock && words.length > 0) this.fail();
    if (hasBlock || (isOnlyReferences && referencesIn().length > 0)) layers.push(...referencesIn());
    else layers.push({ kind: 'text', parts, at, start, end, isNull: this.text.slice(start, end) === 'null' });
  }
}

/** After the specification of Typesafe Config. Throws a ConfigError for anything else. */
export function parseHocon(text: string): Hocon {
  const parser = new Parser(text);
  return { root: parser.file(), bodies: parser.bodies };
}
