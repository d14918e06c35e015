import { type Node, type ParseError, parseTree, printParseErrorCode } from 'jsonc-parser';
import { LIMITS } from '@/lib/limits';
import { ConfigError } from '../error';
import { type Edit, gapBefore, insertion, lineAt } from '../text';
import { depthOn, dotted, type Entry, type Pair, type Source } from './source';

interface Branch {
  path: string[];
  node: Node;
}

function literal(value: string, asText: boolean): string {
  return asText || !/^(true|false|-?\d+)$/.test(value) ? JSON.stringify(value) : value;
}

/** New keys go before the last one, so that no comma of the file has to change. */
function addition(text: string, objects: Branch[], path: string[], pairs: Pair[]): Edit {
  const depthOf = (branch: Branch): number => depthOn(path, branch.path);
  const [home] = objects.toSorted((a, b) => depthOf(b) - depthOf(a));
  const properties = home?.node.children ?? [];
  const offset = properties.at(-1)?.offset ?? 0;
  const asText = properties.some(({ children }) =>
    /^"(true|false|-?\d+)"$/.test(JSON.stringify(children?.[1]?.value)),
  );
  const lines = pairs.map(([key, value]) => {
    const name = [...path.slice(home ? depthOf(home) : 0), key].join('.');
    return `"${name}": ${literal(value, asText || name.includes('.'))},${gapBefore(text, offset)}`;
  });
  return insertion(offset, lines.join(''));
}

function entriesOf(text: string, root: Node): Entry[] {
  const objects: Branch[] = [];
  const walk = (node: Node, path: string[], at: number): Entry[] => {
    if (path.length > LIMITS.nesting) throw new ConfigError('tooDeep', lineAt(text, at));
    const children = node.children ?? [];
    if (node.type === 'array')
      return children.flatMap((item, index) => walk(item, [...path, `${index}`], item.offset));
    if (node.type === 'object') {
      if (children.length > 0) objects.push({ path, node });
      return children.flatMap(({ children: [key, value] = [] }) =>
        key && value ? walk(value, [...path, key.value], key.offset) : [],
      );
    }
    if (node.type === 'null') return [];
    const entry: Entry = {
      // .NET writes a path with colons.
      key: dotted(path.join('.')).replaceAll(':', '.'),
      written: path.join('.'),
      value: String(node.value).trim(),
      at,
      span: { start: node.offset, end: node.offset + node.length },
      write: (value) => literal(value, node.type === 'string'),
      add: (home, pairs) => addition(text, objects, home, pairs),
    };
    return [entry];
  };
  return walk(root, [], 0);
}

function treeOf(text: string, errors: ParseError[]): Node | undefined {
  try {
    return parseTree(text, errors, { allowTrailingComma: true });
  } catch {
    // The parser recurses, and throws only when the stack is used up.
    throw new ConfigError('tooDeep');
  }
}

/** JSON with comments. A list at the top, such as of connectors, gives a source for each item. */
export function readJson(text: string): Source[] {
  const errors: ParseError[] = [];
  const root = treeOf(text, errors);
  const [error] = errors;
  if (error)
    throw new ConfigError('syntax', lineAt(text, error.offset), `JSON: ${printParseErrorCode(error.error)}`);
  const roots = root?.type === 'array' ? (root.children ?? []) : root ? [root] : [];
  return roots.map((node) => ({ syntax: 'json', entries: entriesOf(text, node) }));
}
