import {
  blockAround,
  contains,
  functionText,
  isConditional,
  isGoverned,
  isInBranch,
  type Range,
  scopeAround,
  statementStart,
} from './blocks';
import { type Use, useOf } from './flow';
import { type Site, unitOf } from './pairs';
import { type Code, chainStart, expressionEnd, joined, parentOf, textAt } from './tokens';

/** The map that a pair goes into. */
export interface Holder {
  id: string;
  name?: string;
  /** The expression that makes it. A parameter, or a variable of a pasted fragment, has none. */
  creation?: Range;
  /** Where its variable means it; a literal that is used on the spot has none. */
  scope?: Range;
}

/** What may stand before the first pair, or alone, in an expression that makes a map from nothing. */
const EMPTY_MAP =
  /^(&|new)?((\w+(\.|::))*(\w*(Map|Properties|Config|ConfigMap|Dictionary)|\w*[mM]apOf|dict|(Map|ImmutableMap)\.(<[^()]*>)?(of|ofEntries|builder)|ClientConfig::new|Maps\.new\w+))?(<[^()]*>|\[[^()]*\])?(\(\d*\))?(\.(apply|also))?$/;
const SELF = /^(this|self)$/;
const INITIALISER = /^(apply|also|buildMap|\{)$/;

function assignmentScope(code: Code, name: string, value: number): Range {
  const statement = statementStart(code, value - 1);
  const first = textAt(code, statement);
  const isField = SELF.test(first);
  const isLocal = !isField && (code.isIndented || first !== name || textAt(code, value - 2) === ':');
  const end = isLocal ? scopeAround(code, statement).to : code.tokens.length;
  const isFirst = code.assignments.get(name)?.[0] === value;
  return {
    from: isFirst && !isLocal ? 0 : value,
    to: Math.min(end, code.assignments.get(name)?.find((index) => index > value) ?? end),
  };
}

function variable(code: Code, name: string, at: number): Holder {
  const value = code.assignments
    .get(name)
    ?.findLast((index) => index <= at && contains(assignmentScope(code, name, index), at));
  if (value === undefined) {
    let scope = scopeAround(code, at);
    while (!code.isIndented && isConditional(code, scope)) scope = blockAround(code, scope.from);
    return { id: `${name}@${scope.from}`, name, scope };
  }
  const creation = { from: value, to: expressionEnd(code, value) };
  return { id: `${name}=${value}`, name, creation, scope: assignmentScope(code, name, value) };
}

/** The expression whose brackets or chain of calls hold the pair that begins at `from`. */
function literalAround(code: Code, from: number, isItem: boolean): Range | undefined {
  let inner = from;
  if (textAt(code, from) !== '.') {
    inner = parentOf(code, from);
    // Kotlin's `apply { put(…) }` and Java's double braces may hold blocks of their own.
    while (!isItem && inner >= 0 && !INITIALISER.test(textAt(code, inner - 1))) inner = parentOf(code, inner);
    if (!isItem && textAt(code, inner - 1) === '{') inner -= 1;
  }
  if (inner < 0) return undefined;
  const statement = statementStart(code, inner);
  let start = inner;
  while (start > statement && !/^(=|=>|->|\?|:|return|else|\*\*)$/.test(textAt(code, start - 1)))
    start = code.tokens[start - 1]?.open ?? start - 1;
  // Rust's `::` is two colons.
  while (textAt(code, start - 1) + textAt(code, start - 2) === '::') start -= 3;
  return { from: start, to: expressionEnd(code, start) };
}

export function holderOf(code: Code, site: Site): Holder {
  const { from, ending } = unitOf(code, site);
  const isField =
    SELF.test(textAt(code, from)) && textAt(code, from + 1) === '.' && textAt(code, from + 3) !== '(';
  const receiver = isField ? from + 2 : from;
  const hasReceiver =
    ending !== ',' &&
    /^[.[]$/.test(textAt(code, receiver + 1)) &&
    !/^(this|it)$/.test(textAt(code, receiver));
  if (hasReceiver && textAt(code, from) !== '.') return variable(code, textAt(code, receiver), from);
  const creation = literalAround(code, from, ending === ',');
  if (!creation) return { id: '', scope: { from: -1, to: code.tokens.length } };
  const head = textAt(code, creation.from);
  if (textAt(code, from) === '.' && textAt(code, creation.from + 1) === '.' && code.assignments.has(head))
    return variable(code, head, from);
  const name = code.assigned.get(creation.from);
  const isClient = /\.create(_with_context)?\b/.test(joined(code, creation.from, creation.to));
  return name && !isClient
    ? variable(code, name, creation.from)
    : { id: `@${creation.from}`, creation, name };
}

/** Whether the map may hold more than its pairs: it is copied, loaded, merged, or handed in. */
export function startsFull(code: Code, { creation, scope }: Holder, sites: Site[]): boolean {
  if (!creation) return (scope?.from ?? -1) >= 0;
  const inner = sites.filter(({ keyStart }) => contains(creation, keyStart));
  const isValue = (at: number): boolean =>
    inner.some(({ valueStart, valueEnd }) => at >= valueStart && at < valueEnd);
  for (let at = creation.from; at < creation.to; at += 1) {
    if (/^(\*\*|\.\.\.|putAll|load|\+\+?|\|)$/.test(textAt(code, at)) && !isValue(at)) return true;
  }
  const first = inner[0] && unitOf(code, inner[0]).from;
  const head = joined(code, creation.from, first ?? creation.to);
  // A literal may hold none of the keys that are read.
  return !EMPTY_MAP.test(head.replace(first === undefined ? /\{(["'].*|[A-Z]\w*=.*)?\}$/s : /\{.*|\($/s, ''));
}

/** As in `Properties props;` */
function isDeclaration(code: Code, at: number): boolean {
  return textAt(code, at + 1) === ';' && /^([A-Z]\w*|>+)$/.test(textAt(code, at - 1));
}

/** Each mention of the map other than its pairs, with where it stands. */
export function usesOf(
  code: Code,
  { name = '', creation, scope }: Holder,
  sites: Site[],
): (Use & { at: number })[] {
  if (!scope) {
    const { from, to } = creation as Range;
    const create = ['create', 'create_with_context']
      .flatMap((call) => code.uses.get(call) ?? [])
      .find((at) => at > from && at < to);
    return [{ ...useOf(code, from, create ? create - 1 : to), at: from }];
  }
  const receivers = new Set(sites.map((site) => unitOf(code, site).from));
  return (code.uses.get(name) ?? [])
    .filter((at) => contains(scope, at) && code.assigned.get(at + 2) !== name && !isDeclaration(code, at))
    .map((at) => ({ at, from: chainStart(code, at) }))
    .filter(
      ({ at, from }) =>
        (from === at || SELF.test(textAt(code, from))) &&
        (!receivers.has(from) || textAt(code, (code.tokens[at + 3]?.close ?? 0) + 1) === '.'),
    )
    .map(({ at, from }) => ({ ...useOf(code, from, at + 1), at }));
}

/** Whether the token at `index` runs before each of `exits` does, whichever way the code goes. */
export function alwaysRuns(code: Code, index: number, exits: number[], { creation }: Holder): boolean {
  const start = creation && contains(creation, index) ? creation.from : index;
  for (let at = index; at > start; at = parentOf(code, at)) {
    if (isGoverned(code, at)) return false;
  }
  // A call among the arguments of another is a lambda's.
  if (start !== creation?.from && textAt(code, parentOf(code, start)) === '(') return false;
  const block = blockAround(code, start);
  if (isGoverned(code, start)) return false;
  const isMadeHere = creation !== undefined && start !== creation.from && contains(block, creation.from);
  if (exits.length === 0 || exits.includes(start)) return isMadeHere || !isConditional(code, block);
  // A field is filled where it is made, or as its class is, and used in another method.
  const fillsField =
    /^(static|init)$/.test(textAt(code, block.from - 1)) ||
    ((isMadeHere || start === creation?.from) && !isInBranch(code, block));
  return exits.every((exit) => (contains(block, exit) ? exit > index : fillsField));
}

/** Whether the expression at `index` is what one of the file's functions returns, with nothing done to it since. */
export function isUntouchedResult(code: Code, index: number): boolean {
  const isResult = (from: number): boolean => {
    const expression = joined(code, from, expressionEnd(code, from));
    const callee = /^(?:(?:this|self)\.)?(\w+)\([^()]*\)$/.exec(expression)?.[1];
    return callee !== undefined && functionText(code, callee) !== undefined;
  };
  if (isResult(index)) return true;
  const holder = variable(code, textAt(code, index), index);
  return (
    holder.creation !== undefined &&
    isResult(holder.creation.from) &&
    usesOf(code, holder, []).every(({ kind }) => kind !== 'escapes')
  );
}
