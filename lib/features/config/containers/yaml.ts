import {
  type Document,
  isAlias,
  isMap,
  isScalar,
  isSeq,
  type Scalar,
  type YAMLMap,
  type YAMLSeq,
} from 'yaml';
import { yamlDocuments } from '@/lib/core/scenario/yaml-documents';
import { LIMITS } from '@/lib/limits';
import { ConfigError } from '../error';
import { blanked, type Edit, lineAt, quotedLike } from '../text';
import { dotted, type Entry, type Pair } from './source';
import { addItems, addKeys, type Branch } from './yaml-edits';

/** Aliases can multiply a small file without end. */
const MAX_NODES = 200_000;

export interface YamlEntry extends Entry {
  path: string[];
  /** Adds items to the nearest list around it. */
  addItems(items: (string | Pair[])[]): Edit;
}

interface Walk {
  text: string;
  document: Document;
  part: number;
  branches: Branch[];
  budget: { nodes: number };
  /** The nearest list around the node. */
  list?: YAMLSeq;
}

/** Helm's and Maven's templates are not YAML yet: control lines go, and a value becomes a placeholder. */
function withoutTemplates(text: string): string {
  return text
    .replace(/^[ \t]*\{\{[^\n]*\}\}[ \t]*\r?$/gm, blanked)
    .replace(/\{\{[^{}\n]*\}\}|(?<=: )@[\w.-]+@/g, (template) => `$${'_'.repeat(template.length - 1)}`);
}

function scalarEntry(walk: Walk, node: Scalar, path: string[], at: number): YamlEntry {
  const { text, branches, part, list } = walk;
  const [start, end] = node.range ?? [0, 0];
  const raw = text.slice(start, end);
  const isTemplate = /\$_{2,}/.test(String(node.value));
  const plain = typeof node.value === 'number' || typeof node.value === 'boolean' ? node.value : node.source;
  return {
    key: dotted(path.join('.')),
    written: path.join('.'),
    path,
    value: (isTemplate ? raw.replace(/^["']|["']$/g, '') : String(node.value === null ? '' : plain)).trim(),
    at,
    span: { start, end: start + raw.trimEnd().length },
    part,
    write: (value) => (raw === '' && text[start - 1] === ':' ? ` ${value}` : quotedLike(raw, value)),
    add: (home, pairs) => addKeys(text, branches, home, pairs),
    addItems: (items) => addItems(text, list as YAMLSeq, items),
  };
}

function mapEntries(walk: Walk, map: YAMLMap, path: string[], depth: number): YamlEntry[] {
  walk.branches.push({ path, map });
  const seen = new Set<string>();
  const merged: YamlEntry[][] = [];
  const own = map.items.flatMap(({ key, value }) => {
    if (!isScalar(key)) return [];
    const name = key.source ?? '';
    const at = key.range?.[0] ?? 0;
    if (name === '<<') {
      for (const base of isSeq(value) ? value.items : [value])
        merged.unshift(entriesOf(walk, base, path, at, depth));
      return [];
    }
    if (seen.has(name)) throw new ConfigError('duplicateKey', lineAt(walk.text, at));
    seen.add(name);
    if (isScalar(value) && value.source === '' && !map.flow)
      walk.branches.push({ path: [...path, name], emptyKeyAt: at });
    return entriesOf(walk, value, [...path, name], at, depth);
  });
  return [...merged.flat().filter((entry) => !seen.has(entry.path[path.length] ?? '')), ...own];
}

function entriesOf(walk: Walk, node: unknown, path: string[], at: number, depth: number): YamlEntry[] {
  if (depth > LIMITS.nesting) throw new ConfigError('tooDeep', lineAt(walk.text, at));
  // Resolving an alias searches the document.
  walk.budget.nodes -= isAlias(node) ? 100 : 1;
  if (walk.budget.nodes < 0) throw new ConfigError('tooMany', lineAt(walk.text, at));
  if (isAlias(node)) return entriesOf(walk, node.resolve(walk.document), path, at, depth + 1);
  if (isMap(node)) return mapEntries(walk, node, path, depth + 1);
  if (isSeq(node)) {
    const inList = { ...walk, list: node };
    return node.items.flatMap((item, index) =>
      entriesOf(inList, item, [...path, `${index}`], (item as Scalar).range?.[0] ?? at, depth + 1),
    );
  }
  return isScalar(node) && path.length > 0 ? [scalarEntry(walk, node, path, at)] : [];
}

/** The entries of each document. Version 1.1 is what Spring, Micronaut and Kubernetes read: `20_000`, `yes`. */
export function readYaml(text: string): YamlEntry[][] {
  const options = { version: '1.1', uniqueKeys: false } as const;
  const budget = { nodes: MAX_NODES };
  const { documents, tooDeepAtLine } = yamlDocuments(withoutTemplates(text), options);
  if (tooDeepAtLine) throw new ConfigError('tooDeep', tooDeepAtLine);
  return documents.map((document, part) => {
    const [error] = document.errors;
    if (error) {
      const cause = error.code.toLowerCase().replaceAll('_', ' ');
      throw new ConfigError('syntax', lineAt(text, error.pos[0]), `YAML: ${cause}`);
    }
    return entriesOf({ text, document, part, branches: [], budget }, document.contents, [], 0, 0);
  });
}
