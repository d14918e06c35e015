import type { SyntaxNode } from '@lezer/common';
import { parser } from '@lezer/go';
import { lookUp } from '../../../clients/client';
import type { Span } from '../../../text';
import {
  assignment,
  type Bracketed,
  childrenOf,
  EACH,
  type Expression,
  errorsIn,
  evaluated,
  type Item,
  literal,
  numberOf,
  operation,
  type Parameter,
  type Program,
  type Routine,
  type Statement,
  spanOf,
  splitAt,
} from './tree';

const ENDS_THE_PROGRAM = /^(panic|os\.Exit|[\w.]+\.(Fatal|Panic)(f|ln)?)\(/;

const WORDS = { true: true, false: false, nil: null };

const isExpression = (node: SyntaxNode): boolean => node.type.is('Expr');

/** The name of a package is the last part of its path, less a version and a `-go` or `go-`. */
function packageName(path: string): string {
  return (
    path
      .replace(/[/.]v\d+$/, '')
      .split('/')
      .at(-1) ?? ''
  ).replace(/^go-|-go$/, '');
}

class GoReader {
  private readonly unbracketed = new Set<Expression>();

  constructor(private readonly text: string) {}

  private textOf(node: SyntaxNode | null | undefined): string {
    return node ? this.text.slice(node.from, node.to) : '';
  }

  private expressions(nodes: SyntaxNode[]): Expression[] {
    return nodes.filter((node) => isExpression(node) || node.name === 'DefName').map(this.expression);
  }

  private arguments(list: SyntaxNode): Pick<Bracketed, 'items' | 'close'> {
    const items = splitAt(childrenOf(list), /^[(),]$/).map(([first = list, dots]) => ({
      ...spanOf(first),
      value: this.expression(first),
      spread: dots && ('list' as const),
    }));
    return { items, close: list.to - 1 };
  }

  /** The items of a slice or a map may leave out their type. */
  private composite(node: SyntaxNode, body: SyntaxNode, type?: SyntaxNode): Expression {
    const isCollection = /^(Slice|Array|Map)Type$/.test(type?.name ?? '');
    const itemType = isCollection ? childrenOf(type).at(-1) : undefined;
    const items = body.getChildren('Element').map((element): Item => {
      const key = element.getChild('Key')?.firstChild;
      const last = childrenOf(element).at(-1) ?? element;
      const isField = key?.name === 'VariableName' && !isCollection;
      return {
        ...spanOf(element),
        key: key ? (isField ? literal(spanOf(key), this.textOf(key)) : this.expression(key)) : undefined,
        value: last.name === 'LiteralValue' ? this.composite(last, last, itemType) : this.expression(last),
      };
    });
    const shared = { ...spanOf(node), items, close: body.to - 1 };
    if (isCollection && type?.name !== 'MapType') return { ...shared, kind: 'list' };
    return { ...shared, kind: 'map', type: type && !isCollection ? this.expression(type) : undefined };
  }

  private zeroValue(node: SyntaxNode, type: SyntaxNode): Expression {
    const empty = { ...spanOf(node), items: [], close: -1 };
    if (type.name === 'SliceType') return { ...empty, kind: 'list' };
    if (type.name === 'PointerType') return literal(empty, null);
    return /(Config|Writer)$/.test(this.textOf(type))
      ? { ...empty, kind: 'map', type: this.expression(type) }
      : operation(empty, '');
  }

  private bare(span: Span, operator: string, parts: Expression[]): Expression {
    const made = operation(span, operator, parts);
    this.unbracketed.add(made);
    return made;
  }

  /** The grammar reads `2 * time.Second` as `(2 * time).Second`. What follows belongs to the last operand. */
  private extended(
    whole: Expression,
    end: number,
    extend: (operand: Expression, span: Span) => Expression,
    weaker = /./,
  ): Expression {
    const span = { start: whole.start, end };
    if (whole.kind !== 'operation' || !this.unbracketed.has(whole) || !weaker.test(whole.operator))
      return extend(whole, span);
    const last = whole.parts.slice(-1).map((operand) => this.extended(operand, end, extend, weaker));
    return this.bare(span, whole.operator, [...whole.parts.slice(0, -1), ...last]);
  }

  private readonly expression = (node: SyntaxNode): Expression => {
    const span = spanOf(node);
    const children = childrenOf(node);
    const [first = node, second = node] = children;
    const last = children.at(-1) ?? node;
    if (children.length === 0 && !/Name$|^(Number|String)$/.test(node.name)) return operation(span, '');
    switch (node.name) {
      case 'Number':
        return numberOf(span, this.textOf(node));
      case 'String':
        return literal(span, this.textOf(node).slice(1, -1));
      case 'VariableName':
      case 'DefName':
      case 'TypeName':
        return Object.hasOwn(WORDS, this.textOf(node))
          ? literal(span, lookUp(WORDS, this.textOf(node)))
          : { ...span, kind: 'name', name: this.textOf(node) };
      case 'QualifiedType':
      case 'SelectorExpr':
        return children
          .filter((child) => child !== first && child.name !== '.')
          .reduce((whole, field) => {
            const key = literal(spanOf(field), this.textOf(field));
            return this.extended(whole, field.to, (of, part) => ({ ...part, kind: 'member', of, key }));
          }, this.expression(first));
      case 'IndexExpr': {
        const key = this.expression(children[2] ?? last);
        return this.extended(this.expression(first), span.end, (of, part) => ({
          ...part,
          kind: 'member',
          of,
          key,
        }));
      }
      case 'ParenthesizedExpr':
      case 'PointerType':
        return { ...this.expression(second), ...span };
      case 'TypedLiteral':
        return this.composite(node, last, first);
      case 'FunctionLiteral':
        return this.routine(node);
      case 'Conversion': {
        const items = this.expressions(children.slice(1)).map((value) => ({ ...span, value }));
        return { ...span, kind: 'call', callee: this.expression(first), items, close: -1 };
      }
      case 'CallExpr': {
        const type = last.getChild('Type');
        if (first.name === 'make' && type) return this.zeroValue(node, type);
        if (first.name === 'new' && type) return operation(span, '&', [this.zeroValue(node, type)]);
        const given = this.arguments(last);
        return this.extended(this.expression(first), span.end, (callee, part) => ({
          ...part,
          ...given,
          kind: 'call',
          callee,
        }));
      }
      case 'UnaryExp':
        return this.bare(span, this.textOf(first), this.expressions(children));
      case 'BinaryExp': {
        const [left, operator, right] = [this.expression(first), this.textOf(second), this.expression(last)];
        const joined = (of: Expression, part: Span): Expression => this.bare(part, operator, [of, right]);
        return /^[*/]$/.test(operator) ? this.extended(left, span.end, joined, /^[+-]$/) : joined(left, span);
      }
      default:
        return operation(span, '', this.expressions(children));
    }
  };

  /** In `(a, b int)` the parser may take `a` for a type. */
  private parameters(list: SyntaxNode | undefined): Parameter[] {
    return (list?.getChildren('Parameter') ?? []).flatMap((parameter) => {
      const names = parameter.getChildren('DefName');
      const rest = parameter.getChild('...') ? 'list' : undefined;
      return (names.length > 0 ? names : [parameter]).map((name) => ({ name: this.textOf(name), rest }));
    });
  }

  private routine(node: SyntaxNode): Routine {
    const [first, second] = node.getChildren('Parameters');
    const isMethod = node.name === 'MethodDecl';
    return {
      ...spanOf(node),
      kind: 'function',
      name: this.textOf(node.getChild(isMethod ? 'FieldName' : 'DefName')) || undefined,
      owner: isMethod ? /(\w+)(\[.*\])?\s*\)$/.exec(this.textOf(first))?.[1] : undefined,
      parameters: [...this.parameters(first), ...(isMethod ? this.parameters(second) : [])],
      body: this.statements(childrenOf(node.getChild('Block'))),
    };
  }

  private assignment(node: SyntaxNode): Statement[] {
    const span = spanOf(node);
    const children = childrenOf(node);
    const at = children.findIndex(({ name }) => /^(:?=|UpdateOp|IncDecOp)$/.test(name));
    if (at < 0) {
      const type = node.getChild('Type');
      const names = node.getChildren('DefName').map(this.expression);
      if (names.length === 0) return evaluated(this.expressions(children));
      return names.map((name) => assignment(span, [name], type ? [this.zeroValue(node, type)] : [], true));
    }
    const values = this.expressions(children.slice(at + 1));
    const isPlain = /=$/.test(children[at]?.name ?? '');
    const targets = this.expressions(children.slice(0, at));
    const declares = node.getChild('DefName') !== null;
    if (node.name === 'RangeClause')
      return [
        assignment(
          span,
          targets,
          targets.map(() => operation(span, EACH, values)),
          declares,
        ),
      ];
    return [assignment(span, targets, isPlain ? values : [operation(span, '', values)], declares)];
  }

  private returnsError(node: SyntaxNode): boolean {
    const last = this.textOf(childrenOf(node).at(-1));
    const isChecked = /err\w* != nil$/i.test(this.textOf(node.parent?.prevSibling));
    return (
      /^(fmt\.Errorf|errors\.New)\(/.test(last) ||
      (isChecked && /\berr/i.test(last)) ||
      (/^return nil,/.test(this.textOf(node)) && last !== 'nil')
    );
  }

  private cases(block: SyntaxNode | undefined): Statement {
    const arms: Statement[][] = [];
    for (const child of childrenOf(block)) {
      if (child.name === 'Case') arms.push(this.statements(childrenOf(child)));
      else arms.at(-1)?.push(...this.statement(child));
    }
    // An arm that falls through goes on with the next.
    for (const [index, head] of [...(block?.getChildren('Case') ?? []).entries()].toReversed())
      if (head.prevSibling?.name === 'FallthroughStatement') arms[index - 1]?.push(...(arms[index] ?? []));
    const isComplete = block?.getChildren('Case').some((head) => head.getChild('default'));
    const blocks = arms.map((body): Statement[] => [{ kind: 'block', body }]);
    return { kind: 'branch', arms: isComplete ? blocks : [...blocks, []] };
  }

  private readonly statement = (node: SyntaxNode): Statement[] => {
    const children = childrenOf(node);
    switch (node.name) {
      case 'ImportSpec': {
        const path = this.textOf(children.at(-1)).slice(1, -1);
        const name = children.length > 1 ? this.textOf(children[0]) : packageName(path);
        return [{ kind: 'import', name: name === '.' ? '*' : name, path }];
      }
      case 'FunctionDecl':
      case 'MethodDecl':
        return [{ kind: 'define', routine: this.routine(node) }];
      case 'VarDecl':
        return node.getChild(':=') ? this.assignment(node) : this.statements(children);
      case 'VarSpec':
      case 'ConstSpec':
      case 'Assignment':
      case 'IncDecStatement':
      case 'ReceiveStatement':
      case 'RangeClause':
        return this.assignment(node);
      case 'Block':
        return [{ kind: 'block', body: this.statements(children) }];
      case 'IfStatement': {
        const at = children.findIndex(({ name }) => name === 'Block');
        const arms = [children.slice(at, at + 1), children.slice(at + 1)].map((arm) => this.statements(arm));
        return [
          { kind: 'block', body: [...this.statements(children.slice(0, at)), { kind: 'branch', arms }] },
        ];
      }
      case 'SwitchStatement':
      case 'TypeSwitchStatement':
      case 'SelectStatement':
        return [
          { kind: 'block', body: [...this.statements(children.slice(0, -1)), this.cases(children.at(-1))] },
        ];
      case 'ForStatement':
        return [{ kind: 'loop', body: [{ kind: 'block', body: this.statements(children) }] }];
      case 'ReturnStatement': {
        const [value, ...more] = this.expressions(children);
        return [...evaluated(more), { kind: 'return', value, isFailure: this.returnsError(node) }];
      }
      case 'ExprStatement':
        return ENDS_THE_PROGRAM.test(this.textOf(node))
          ? [{ kind: 'return', value: this.expressions(children)[0], isFailure: true }]
          : this.statements(children);
      case 'GoStatement':
      case 'DeferStatement':
        return evaluated([operation(spanOf(node), this.textOf(children[0]), this.expressions(children))]);
      case 'SendStatement':
        return evaluated([operation(spanOf(node), '<-', this.expressions(children))]);
      case 'TypeDecl':
        return [];
      default:
        return isExpression(node) ? evaluated([this.expression(node)]) : this.statements(children);
    }
  };

  statements(nodes: SyntaxNode[]): Statement[] {
    return nodes.flatMap(this.statement);
  }
}

export function parseGo(text: string): Program {
  // The grammar ends no statement after one of these words or a block comment, and knows no `for range`.
  const plain = text
    .replace(/\b(true|false|nil)\b/g, (word) => word.toUpperCase())
    .replace(/\/\*(?=[^*\n]{0,300}\*\/[ \t\r]*$)/gm, '//')
    .replace(/\bfor range\b/g, 'for      ');
  const top = parser.parse(`${plain}\n`).topNode;
  return {
    language: 'go',
    text,
    body: new GoReader(text).statements(childrenOf(top)),
    errors: errorsIn(top),
  };
}
