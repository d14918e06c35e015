import { type Node, type ParseError, parseTree, visit } from 'jsonc-parser';
import { LIMITS } from '@/lib/limits';
import { type Path, showKey, showValue, showVariableName } from './allowed';
import { showCommentMarks } from './code';
import type { Stencil } from './stencil';
import { isSecret } from './words';

const partOf = (file: Stencil, { offset, length }: Node): Stencil => file.part(offset, offset + length);

function showObject(file: Stencil, properties: Node[], path: Path, depth: number): void {
  const pairs = properties.map(({ children = [] }) => children as [key: Node, value: Node]);
  const field = (name: string): Node | undefined => pairs.find(([key]) => key.value === name)?.[1];
  const variable = field('value') && field('name')?.type === 'string' ? field('name') : undefined;
  for (const [key, value] of pairs) {
    const name = variable && key.value === 'value' ? variable.value : key.value;
    showKey(partOf(file, key).insideQuotes(), !path.some(isSecret));
    if (value === variable) showVariableName(partOf(file, value).insideQuotes());
    else showNode(file, value, [...path, name], depth + 1);
  }
}

function showNode(file: Stencil, node: Node, path: Path, depth: number): void {
  const { type, children } = node;
  if (depth > LIMITS.nesting) return;
  if (!children) showValue(partOf(file, node), path);
  else if (type === 'object') showObject(file, children, path, depth);
  else for (const item of children) showNode(file, item, path, depth + 1);
}

/** False, with nothing shown, unless the whole text is JSON, which may have comments. */
export function showJson(file: Stencil): boolean {
  const options = { allowTrailingComma: true };
  const errors: ParseError[] = [];
  const mark = (offset: number, length: number): void => file.show(offset, offset + length);
  try {
    const root = parseTree(file.text, errors, options);
    if (!root?.children || errors.length > 0) return false;
    const onComment = (offset: number, length: number): void =>
      showCommentMarks(file.part(offset, offset + length));
    const marks = { onObjectBegin: mark, onObjectEnd: mark, onArrayBegin: mark, onArrayEnd: mark };
    visit(file.text, { ...marks, onSeparator: (_, at) => mark(at, 1), onComment }, options);
    showNode(file, root, [], 0);
    return true;
  } catch (error) {
    // The parser recurses, so a file that is nested without end uses up the stack.
    if (error instanceof RangeError) return false;
    throw error;
  }
}
