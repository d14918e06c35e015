import { CST, isMap, isScalar, isSeq, Lexer, type Scalar, type YAMLMap } from 'yaml';
import { yamlDocuments } from '@/lib/core/scenario/yaml-documents';
import { type Path, showKey, showValue, showVariableName } from './allowed';
import type { Stencil } from './stencil';
import { isSecret } from './words';

type ReadFile = (file: Stencil, name: string) => void;

interface Walk {
  file: Stencil;
  readFile: ReadFile;
}

const STRUCTURE = /^(doc-(start|end)|seq-item-ind|map-value-ind|flow-(map|seq)-(start|end)|comma)$/;

function showStructure(file: Stencil): void {
  let at = 0;
  let isScalarNext = false;
  for (const lexeme of new Lexer().lex(file.text)) {
    const type: string = isScalarNext ? 'text' : (CST.tokenType(lexeme) ?? '');
    isScalarNext = type === 'scalar';
    // These three are the lexer's own marks, which the file does not hold.
    if (/^(scalar|doc-mode|flow-error-end)$/.test(type)) continue;
    if (STRUCTURE.test(type) || type === 'block-scalar-header') file.show(at, at + lexeme.length);
    if (type === 'comment') file.show(at, at + 1);
    at += lexeme.length;
  }
}

function partOf({ file }: Walk, { range, type }: Scalar, withoutQuotes = false): Stencil {
  const part = file.part(range?.[0] ?? 0, range?.[1] ?? 0);
  return withoutQuotes && type?.startsWith('QUOTE') ? part.insideQuotes() : part;
}

/** It may be a whole file, as in a ConfigMap. */
function showBlock(walk: Walk, block: Stencil, path: Path): void {
  const name = path.at(-1) ?? '';
  const body = block.part(block.text.search(/\n|$/));
  if (/\.(properties|ya?ml|json|conf|env)$/.test(name) && !path.some(isSecret)) walk.readFile(body, name);
  else showValue(body, path);
}

/** `- NAME=value` */
function showAssignment(item: Stencil): void {
  const at = item.text.indexOf('=');
  showVariableName(item.part(0, at));
  item.show(at, at + 1);
  showValue(item.part(at + 1), [item.text.slice(0, at)]);
}

function showScalar(walk: Walk, node: Scalar, path: Path, isItem: boolean): void {
  const whole = partOf(walk, node);
  const isAssignment = isItem && /^["']?[A-Z][A-Za-z\d]*_\w+=/.test(whole.text) && !path.some(isSecret);
  if (node.type?.startsWith('BLOCK')) showBlock(walk, whole, path);
  else if (isAssignment) showAssignment(partOf(walk, node, true));
  else showValue(whole, path);
}

function showMap(walk: Walk, map: YAMLMap, path: Path): void {
  const name = map.get('name', true);
  const variable = isScalar(name) && (map.has('value') || map.has('valueFrom')) ? name : undefined;
  for (const { key, value } of map.items) {
    // `{noop}` is a password's beginning, and `! note: x` is a comment in a properties file.
    if (!isScalar(key) || key.tag || key.anchor || value === null || /\s/.test(key.source ?? '')) continue;
    const text = key.source ?? '';
    if (text === '<<') partOf(walk, key).show();
    else showKey(partOf(walk, key, true), !path.some(isSecret));
    if (variable && value === variable) showVariableName(partOf(walk, variable, true));
    else showNode(walk, value, [...path, variable && text === 'value' ? String(variable.value) : text]);
  }
}

function showNode(walk: Walk, node: unknown, path: Path, isItem = false): void {
  if (isMap(node)) showMap(walk, node, path);
  else if (isSeq(node)) for (const item of node.items) showNode(walk, item, path, true);
  else if (isScalar(node)) showScalar(walk, node, path, isItem);
}

/** False, with nothing shown, unless the whole text is maps and lists without an error. */
export function showYaml(file: Stencil, readFile: ReadFile): boolean {
  const { documents } = yamlDocuments(file.text, { version: '1.1', uniqueKeys: false });
  const filled = documents.filter(({ contents }) => contents && !(isScalar(contents) && !contents.source));
  const isCollections = filled.every(({ contents }) => isMap(contents) || isSeq(contents));
  if (filled.length === 0 || !isCollections || documents.some(({ errors }) => errors.length > 0))
    return false;
  showStructure(file);
  for (const document of filled) {
    const root = isMap(document.contents) && document.get('kind') === 'Secret' ? ['secret'] : [];
    showNode({ file, readFile }, document.contents, root);
  }
  return true;
}
