import { isCollection, isNode, isPair, type Node, type YAMLMap, type YAMLSeq } from 'yaml';
import { type Edit, insertion, lineEnd, lineStart } from '../text';
import { depthOn, type Pair } from './source';

/** A place that can take keys: a map, or a key with nothing under it yet. */
export type Branch = { path: string[] } & ({ map: YAMLMap } | { emptyKeyAt: number });

/** Where the last value in `node` ends, before any comments that follow it. */
function contentEnd(text: string, node: unknown): number {
  if (isPair(node)) return Math.max(contentEnd(text, node.key), contentEnd(text, node.value));
  if (isCollection(node) && !node.flow) return contentEnd(text, node.items.at(-1));
  return isNode(node) ? text.slice(0, node.range?.[1]).trimEnd().length : 0;
}

function column(text: string, offset: number): number {
  return offset - lineStart(text, offset);
}

function startOf(node: unknown): number {
  return (node as Node | undefined)?.range?.[0] ?? 0;
}

function blockLines(indent: number, step: number, parents: string[], pairs: Pair[]): string {
  const line = (depth: number, content: string): string => `\n${' '.repeat(indent + depth * step)}${content}`;
  return [
    ...parents.map((parent, depth) => line(depth, `${parent}:`)),
    ...pairs.map((pair) => line(parents.length, pair.join(': '))),
  ].join('');
}

function flowItems(parents: string[], pairs: Pair[]): string {
  const items = pairs.map((pair) => pair.join(': ')).join(', ');
  return parents.reduceRight((inner, parent) => `${parent}: { ${inner} }`, items);
}

/** Adds keys to the deepest map that lies on `path`, with the levels that are still missing. */
export function addKeys(text: string, branches: Branch[], path: string[], pairs: Pair[]): Edit {
  const depthOf = (branch: Branch): number => depthOn(path, branch.path);
  const home = branches.reduce((best, branch) => (depthOf(branch) > depthOf(best) ? branch : best));
  // A plain key cannot begin with Quarkus's sign for a profile.
  const parents = path.slice(depthOf(home)).map((parent) => parent.replace(/^%.*/, '"$&"'));
  const step = /^( *)[^\s#].*:\s*\n\1( +)\w/m.exec(text)?.[2]?.length ?? 2;
  if ('emptyKeyAt' in home) {
    const indent = column(text, home.emptyKeyAt) + step;
    return insertion(lineEnd(text, home.emptyKeyAt), blockLines(indent, step, parents, pairs));
  }
  const { items, flow } = home.map;
  if (items.length === 0) return insertion(startOf(home.map) + 1, ` ${flowItems(parents, pairs)} `);
  const end = contentEnd(text, items.at(-1));
  if (flow) return insertion(end, `, ${flowItems(parents, pairs)}`);
  const indent = column(text, startOf(items[0]?.key));
  return insertion(lineEnd(text, end), blockLines(indent, step, parents, pairs));
}

/** Adds items to a list; an item is a text, or the pairs of a map. */
export function addItems(text: string, list: YAMLSeq, items: (string | Pair[])[]): Edit {
  const end = contentEnd(text, list.items.at(-1));
  if (list.flow) {
    const added = items.map((item) =>
      typeof item === 'string' ? `, "${item}"` : `, { ${flowItems([], item)} }`,
    );
    return insertion(end, added.join(''));
  }
  const indent = `\n${' '.repeat(column(text, startOf(list)))}`;
  const added = items.map((item) =>
    typeof item === 'string' ? item : item.map((pair) => pair.join(': ')).join(`${indent}  `),
  );
  return insertion(lineEnd(text, end), added.map((item) => `${indent}- ${item}`).join(''));
}
