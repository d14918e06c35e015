import { LIMITS } from '@/lib/limits';
import { ConfigError } from '../../error';
import type { Block, Layer, Reference, Substitution, Text } from './parse';

/** Substitutions can multiply a small file without end. */
const MAX_STEPS = 300_000;
const MAX_LENGTH = 1000;

/** A key with what it comes to. What the file does not hold is left as `${NAME}` or `${NAME:default}`. */
export interface Leaf {
  path: string[];
  value: string;
  layer: Text | Reference;
}

/** What else goes into a block: an included file, or a block that it is built on. */
export interface Ingredient {
  path: string[];
  at: number;
  base?: string;
  isInFile: boolean;
}

export class Resolver {
  readonly leaves: Leaf[] = [];
  readonly ingredients: Ingredient[] = [];
  private steps = 0;

  constructor(private readonly root: Block) {
    this.walk([root], []);
  }

  private step(depth: number): void {
    this.steps += 1;
    if (depth > LIMITS.nesting) throw new ConfigError('tooDeep');
    if (this.steps > MAX_STEPS) throw new ConfigError('tooMany');
  }

  /** A substitution sees a key's final value; only its own key it sees as it was before, so `pending` cuts there. */
  private lookUp(path: string[], pending: Layer[]): Layer[] {
    let layers: Layer[] = [this.root];
    for (const key of path) {
      const all = childLayers(this.expanded(layers, pending), key);
      const own = all.findIndex((layer) => pending.includes(layer));
      layers = own < 0 ? all : all.slice(0, own);
    }
    return this.expanded(layers, pending);
  }

  /** The references that remain lead out of the file. */
  private expanded(layers: Layer[], pending: Layer[]): Layer[] {
    return layers.flatMap((layer) => {
      this.step(pending.length);
      const found = layer.kind === 'reference' ? this.lookUp(layer.path, [...pending, layer]) : [];
      return found.length > 0 ? found : layer;
    });
  }

  private textOf(layers: Layer[], pending: Layer[]): string | undefined {
    return layers.reduce<string | undefined>((before, layer) => {
      if (layer.kind === 'block' || (layer.kind === 'text' && layer.isNull)) return undefined;
      if (layer.kind === 'reference') return outside(layer, layer.isOptional ? before : undefined);
      const inner = [...pending, layer];
      const filled = (part: Substitution): string =>
        this.textOf(this.lookUp(part.path, inner), inner) ?? outside(part, part.isOptional ? '' : undefined);
      this.step(pending.length);
      const parts = layer.parts.map((part) => (typeof part === 'string' ? part : filled(part)));
      return parts.join('').slice(0, MAX_LENGTH);
    }, undefined);
  }

  private walk(own: Layer[], path: string[]): void {
    this.step(path.length);
    const layers = this.expanded(own, []);
    const standing = standingOf(layers);
    const blocks = standing.filter((layer) => layer.kind === 'block');
    if (blocks.length === 0) {
      const value = this.textOf(layers, []);
      // The line that decides is the last one that always applies.
      const scalars = own.filter((layer) => layer.kind !== 'block');
      const layer = scalars.findLast((each) => each.kind === 'text' || !each.isOptional) ?? scalars.at(-1);
      if (value !== undefined && layer) this.leaves.push({ path, value, layer });
      return;
    }
    for (const layer of new Set([...own, ...standing])) {
      if (layer.kind !== 'reference') continue;
      const isInFile = !standing.includes(layer);
      this.ingredients.push({ path, at: layer.at, base: layer.path.join('.'), isInFile });
    }
    for (const at of blocks.flatMap(({ includes }) => includes))
      this.ingredients.push({ path, at, isInFile: false });
    for (const key of new Set(blocks.flatMap(({ children }) => [...children.keys()])))
      this.walk(childLayers(layers, key), [...path, key]);
  }
}

function outside({ path }: Substitution, fallback: string | undefined): string {
  return `\${${path.join('.')}${fallback === undefined ? '' : `:${fallback}`}}`;
}

/** A text ends all that came before it, and so does a list. */
function standingOf(layers: Layer[]): Layer[] {
  const last = layers.findLastIndex(
    (layer) => layer.kind === 'text' || (layer.kind === 'block' && layer.isList),
  );
  return layers.slice(Math.max(0, last));
}

function childLayers(layers: Layer[], key: string): Layer[] {
  return standingOf(layers).flatMap((layer) =>
    layer.kind === 'block' ? (layer.children.get(key) ?? []) : [],
  );
}
