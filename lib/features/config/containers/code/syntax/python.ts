import type { SyntaxNode } from '@lezer/common';
import { parser } from '@lezer/python';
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

const SEPARATOR = /^[()[\]{},]$/;

const isExpression = ({ name }: SyntaxNode): boolean =>
  /Expression$|String$|^(VariableName|Number|None|Boolean|FormatReplacement)$/.test(name);

const starsOf = (text: string): Item['spread'] => (({ '*': 'list', '**': 'map' }) as const)[text];

class PythonReader {
  constructor(private readonly text: string) {}

  private textOf(node: SyntaxNode | null | undefined): string {
    return node ? this.text.slice(node.from, node.to) : '';
  }

  private expressions(nodes: SyntaxNode[]): Expression[] {
    return nodes.filter(isExpression).map(this.expression);
  }

  private item(nodes: SyntaxNode[]): Item {
    const [first, second] = nodes as [SyntaxNode, SyntaxNode?];
    const last = nodes.at(-1) ?? first;
    const span = { start: first.from, end: last.to };
    if (nodes.length > 3) return { ...span, value: operation(span, '', this.expressions(nodes)) };
    const value = this.expression(last);
    if (second?.name === 'AssignOp')
      return { ...span, key: literal(spanOf(first), this.textOf(first)), value };
    if (second?.name === ':') return { ...span, key: this.expression(first), value };
    return { ...span, value, spread: second && starsOf(this.textOf(first)) };
  }

  private bracketed(node: SyntaxNode, list: SyntaxNode): Bracketed {
    const items = splitAt(childrenOf(list), SEPARATOR).map((nodes) => this.item(nodes));
    return { ...spanOf(node), items, close: list.to - 1 };
  }

  private readonly expression = (node: SyntaxNode): Expression => {
    const span = spanOf(node);
    const children = childrenOf(node);
    const [first, second] = children;
    const last = children.at(-1) ?? node;
    const parts = (): Expression[] => this.expressions(children);
    switch (node.name) {
      case 'Number':
        return numberOf(span, this.textOf(node));
      case 'String':
        return literal(span, this.textOf(node).replace(/^\w*("""|'''|["'])(.*)\1$/s, '$2'));
      case 'Boolean':
        return literal(span, this.textOf(node) === 'True');
      case 'None':
        return literal(span, null);
      case 'VariableName':
        return { ...span, kind: 'name', name: this.textOf(node) };
      case 'MemberExpression': {
        if (!first || children.length < 2) return operation(span, '');
        const [index, ...more] = this.expressions(childrenOf(last));
        const named = last.name === 'PropertyName' ? literal(spanOf(last), this.textOf(last)) : index;
        const key = named && more.length === 0 ? named : operation(span, '');
        return { ...span, kind: 'member', of: this.expression(first), key };
      }
      case 'CallExpression':
        if (!first) return operation(span, '');
        return { ...this.bracketed(node, last), kind: 'call', callee: this.expression(first) };
      case 'DictionaryExpression':
        return { ...this.bracketed(node, node), kind: 'map' };
      case 'ArrayExpression':
      case 'TupleExpression':
        return { ...this.bracketed(node, node), kind: 'list' };
      case 'ParenthesizedExpression':
      case 'AwaitExpression':
        return parts()[0] ?? operation(span, '');
      case 'ConditionalExpression':
        return operation(span, '?', this.expressions([first ?? last, last]));
      case 'LambdaExpression':
        return this.routine(node, [{ kind: 'return', value: this.expression(last), isFailure: false }]);
      case 'UnaryExpression':
        return operation(span, this.textOf(first), parts());
      case 'BinaryExpression':
        return operation(span, this.textOf(second).replace(/^(or|and)$/, '?'), parts());
      case 'FormatString':
        // Whatever is filled in, its fixed part keeps it from being empty.
        return operation(span, '+', [
          literal(span, this.textOf(node).replace(/^\w+["']+|\{.*|["']+$/gs, '')),
          operation(span, '', parts()),
        ]);
      default:
        return operation(span, '', parts());
    }
  };

  private routine(node: SyntaxNode, body: Statement[], owner?: string): Routine {
    const parameters = splitAt(childrenOf(node.getChild('ParamList')), SEPARATOR).flatMap(
      (nodes): Parameter[] => {
        const name = this.textOf(nodes.find((each) => each.name === 'VariableName'));
        const rest = starsOf(this.textOf(nodes[0]));
        const last = nodes.at(-2)?.name === 'AssignOp' ? nodes.at(-1) : undefined;
        return name ? [{ name, rest, fallback: last && this.expression(last) }] : [];
      },
    );
    const name = node.name === 'FunctionDefinition' ? this.textOf(node.getChild('VariableName')) : undefined;
    const isMethod = /^(self|cls)$/.test(parameters[0]?.name ?? '');
    return { ...spanOf(node), kind: 'function', name, owner: isMethod ? owner : undefined, parameters, body };
  }

  private imports(node: SyntaxNode): Statement[] {
    const children = childrenOf(node);
    const at = children.findIndex(({ name }) => name === 'import');
    const joined = (nodes: SyntaxNode[]): string => nodes.map((each) => this.textOf(each)).join('');
    const from = joined(children.slice(1, at));
    return splitAt(children.slice(at + 1), SEPARATOR).map((nodes) => {
      const [name = '', alias] = splitAt(nodes, /^as$/).map(joined);
      if (from) return { kind: 'import', name: alias ?? name, path: name === '*' ? from : `${from}.${name}` };
      const [top = ''] = name.split('.');
      return { kind: 'import', name: alias ?? top, path: alias ? name : top };
    });
  }

  private assignment(node: SyntaxNode, owner?: string): Statement[] {
    const sides = splitAt(childrenOf(node), /^AssignOp$/).map((nodes) => this.expressions(nodes));
    const values = sides.pop() ?? [];
    // A dataclass or a settings class takes an annotated field from its caller or the environment.
    const isField = owner !== undefined && node.getChild('TypeDef') !== null;
    const given = isField ? [operation(spanOf(node), '', values)] : values;
    const [first = [], ...others] = sides;
    return [first, ...others].map((targets, index) =>
      assignment(spanOf(node), targets, index === 0 ? given : first),
    );
  }

  /** What stands before each body, as statements, and that body. */
  private clauses(node: SyntaxNode): { word: string; head: SyntaxNode[]; body: Statement[] }[] {
    const heads = splitAt(childrenOf(node), /^Body$/);
    return node.getChildren('Body').map((body, index) => {
      const head = heads[index] ?? [];
      return { word: head[0]?.name ?? '', head, body: this.statements(childrenOf(body)) };
    });
  }

  private compound(node: SyntaxNode): Statement[] {
    const span = spanOf(node);
    const clauses = this.clauses(node);
    const bodiesOf = (word: string): Statement[][] =>
      clauses.filter((clause) => clause.word === word).map(({ body }) => body);
    const { head = [], body = [] } = clauses[0] ?? {};
    const tests = (): Statement[] => evaluated(clauses.flatMap((clause) => this.expressions(clause.head)));
    const otherwise: Statement = { kind: 'branch', arms: [...bodiesOf('else'), []] };
    switch (node.name) {
      case 'IfStatement': {
        const arms = clauses.map((clause) => clause.body);
        return [...tests(), { kind: 'branch', arms: bodiesOf('else').length > 0 ? arms : [...arms, []] }];
      }
      case 'TryStatement': {
        // A handler follows none of the body, or all of it. It is taken to fail where it only falls out of the body.
        const handlers = bodiesOf('except');
        const whole: Statement[] = [
          ...body,
          { kind: 'branch', arms: [bodiesOf('else').flat(), ...handlers] },
        ];
        return [{ kind: 'branch', arms: [whole, ...handlers] }, ...bodiesOf('finally').flat()];
      }
      case 'WithStatement': {
        const items = splitAt(head, SEPARATOR).map((nodes) => this.expressions(nodes));
        return [...items.map((item) => assignment(span, item.slice(1), item.slice(0, 1))), ...body];
      }
      case 'ForStatement': {
        const [targets = [], values = []] = splitAt(head, /^in$/).map((nodes) => this.expressions(nodes));
        const each = assignment(span, targets, [operation(span, EACH, values)]);
        return [{ kind: 'loop', body: [each, ...body] }, otherwise];
      }
      default:
        return [...tests(), { kind: 'loop', body }, otherwise];
    }
  }

  private statement(node: SyntaxNode, owner?: string): Statement[] {
    const span = spanOf(node);
    const children = childrenOf(node);
    const body = childrenOf(node.getChild('Body'));
    switch (node.name) {
      case 'ImportStatement':
        return this.imports(node);
      case 'FunctionDefinition':
        return [{ kind: 'define', routine: this.routine(node, this.statements(body), owner) }];
      case 'ClassDefinition': {
        const name = this.textOf(node.getChild('VariableName'));
        const bases = this.expressions(childrenOf(node.getChild('ArgList')));
        return [{ kind: 'class', name, bases, body: this.statements(body, name) }];
      }
      case 'AssignStatement':
        return this.assignment(node, owner);
      case 'UpdateStatement': {
        const parts = this.expressions(children);
        const operator = this.textOf(node.getChild('UpdateOp')).slice(0, -1);
        return [assignment(span, parts.slice(0, 1), [operation(span, operator, parts)])];
      }
      case 'DeleteStatement':
        return [assignment(span, this.expressions(children), [])];
      case 'ReturnStatement':
      case 'RaiseStatement': {
        const [value, ...more] = this.expressions(children);
        return [...evaluated(more), { kind: 'return', value, isFailure: node.name === 'RaiseStatement' }];
      }
      case 'ScopeStatement':
        return [{ kind: 'global', names: node.getChildren('VariableName').map((name) => this.textOf(name)) }];
      case 'IfStatement':
      case 'TryStatement':
      case 'WithStatement':
      case 'ForStatement':
      case 'WhileStatement':
        return this.compound(node);
      case 'MatchBody':
        return [{ kind: 'branch', arms: [...children.map((clause) => this.statement(clause)), []] }];
      case 'Decorator':
        return [];
      default:
        return isExpression(node) ? evaluated([this.expression(node)]) : this.statements(children, owner);
    }
  }

  statements(nodes: SyntaxNode[], owner?: string): Statement[] {
    return nodes.flatMap((node) => this.statement(node, owner));
  }
}

export function parsePython(text: string): Program {
  // The grammar knows no bare `yield`, and no attribute after `as`.
  const plain = text.replace(/\byield(?=[ \t]*(#.*)?\r?$)/gm, 'None ').replace(/(?<=\bas self)\./g, '_');
  const top = parser.parse(plain).topNode;
  const body = new PythonReader(text).statements(childrenOf(top));
  return { language: 'python', text, body, errors: errorsIn(top) };
}
