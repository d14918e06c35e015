// Follows values through a file without running it: every arm of every branch, and each call of the file's own functions.

import type { Span } from '../../../text';
import { EACH, type Expression, type Item, type Program, type Routine, type Statement } from '../syntax/tree';
import { calculated, constant, constantOf, converted, symbol } from './constants';
import { dictionaryMethod, extended } from './dictionaries';
import {
  ANY,
  type Closure,
  type Fields,
  type Layer,
  openValue,
  type Reference,
  type Thing,
  thingsIn,
  UNSET,
  type Value,
  type Write,
} from './heap';
import { isNothing, Memory, MORE, POSITION, positional, valuesOf } from './memory';
import { lastWordOf, Records, type Round } from './records';

/** What the tracer must know of the clients' libraries. They change nothing that they are handed. */
export interface Libraries {
  /** The name that a library's package or class goes by, however it is imported. */
  nameOf(path: string): string;
  has(path: string): boolean;
  /** This function or type gives a client. */
  isClient(path: string): boolean;
  /** The methods whose calls are noted. */
  methods: RegExp;
  /** Those of them that give records, and those that commit. */
  reads: RegExp;
  commits: RegExp;
}

/** A library's call or literal, or a method's call, with all that it holds at that moment. */
export interface Moment {
  thing: Thing;
  state: Layer;
  /** Comparable with that of a write. */
  order: number;
}

export interface MethodCall extends Moment {
  name: string;
  receivers: Value[];
}

export interface Trace {
  made: Moment[];
  calls: MethodCall[];
  /** What was made, as each function that nothing in the file calls leaves it. */
  left: Moment[];
  strays: Map<string, Span>;
  rounds: Round[];
}

export class TooMuchWork extends Error {}

interface Frame {
  scope: Thing;
  globals: Set<string>;
  isInFunction: boolean;
  leave(values: Value[]): void;
}

type Call = Extract<Expression, { kind: 'call' }>;

const MOST_WORK = 400_000;
const DEEPEST_CALL = 8;
const ONLY_READS =
  /^(print|pprint|len|str|string|repr|isinstance|json\.(dumps|Marshal\w*))$|^(fmt|time|log|slog|logging|logrus|zap|klog|assert|require|pprint)\./;
const LOGS = /^(debug|info|warn|warning|error|exception|print|log)(f|ln|w)?$/i;

export class Tracer {
  private readonly memory: Memory;
  private readonly top: Thing = {};
  private readonly made: Moment[] = [];
  private readonly calls: MethodCall[] = [];
  private readonly left: Moment[] = [];
  private readonly closures = new Map<Routine, Closure>();
  private readonly followed = new Set<Routine>();
  private readonly running: Routine[] = [];
  /** Go's methods, by their type and name. */
  private readonly methods = new Map<string, Closure>();
  /** Python's classes with their instances, and the class of each method. */
  private readonly instances = new Map<Thing, Map<Span, Reference>>();
  private readonly classes = new Map<Routine, Thing>();
  private readonly wholeImports: string[] = [];
  private readonly records: Records;
  private readonly isGo: boolean;
  /** What is being followed runs at another time than where it stands. */
  private isDeferred = false;
  /** The `go` statement that started it. */
  private goroutine?: Span;

  constructor(
    private readonly program: Program,
    private readonly libraries: Libraries,
  ) {
    this.isGo = program.language === 'go';
    this.memory = new Memory(({ type }) => type !== undefined && libraries.isClient(type));
    this.records = new Records(this.memory);
  }

  trace(): Trace {
    const { body, text } = this.program;
    const frame: Frame = { scope: this.top, globals: new Set(), isInFunction: false, leave: () => {} };
    this.memory.make(this.top);
    // Go's declarations hold wherever they stand.
    if (this.isGo) {
      for (const kind of ['import', 'define', 'assign'])
        this.run(
          body.filter((statement) => statement.kind === kind),
          frame,
        );
      this.made.length = 0;
      this.calls.length = 0;
    }
    for (const statement of body) this.step(statement, frame);
    for (const closure of this.closures.values())
      if (this.isGo && closure.routine.name === 'init' && !closure.routine.owner) this.follow(closure);
    this.noteWhatIsLeft(0);
    // Any code may call the other functions, in any order. So each is followed once more, after all the others.
    const entries: Routine[] = [];
    const callees = new Set(
      Array.from(text.matchAll(/(?<!\b(?:def|func) |\) )\b\w+(?=\()/g), ([name]) => name),
    );
    for (const isCalled of [false, true]) {
      for (const routine of this.closures.keys()) {
        const waits = !isCalled && (routine.owner !== undefined || callees.has(routine.name ?? ''));
        if (waits || this.followed.has(routine)) continue;
        entries.push(routine);
        this.enter(routine);
      }
    }
    for (const routine of entries) this.enter(routine);
    return {
      made: this.made,
      calls: this.calls,
      left: this.left,
      strays: this.memory.strays,
      rounds: this.records.rounds,
    };
  }

  private noteWhatIsLeft(from: number): void {
    const things = new Set([...this.made.slice(from), ...this.left].map(({ thing }) => thing));
    for (const thing of things) {
      const last = this.left.findLast((moment) => moment.thing === thing);
      const fields = this.memory.find(thing);
      if (fields && fields !== last?.state.get(thing)) this.left.push(this.momentOf(thing));
    }
  }

  private momentOf(thing: Thing, more: Thing[] = []): Moment {
    return { thing, order: this.memory.work, state: this.memory.snapshot([thing, ...more]) };
  }

  /** As code from elsewhere would call it. */
  private enter(routine: Routine): void {
    const closure = this.closures.get(routine) as Closure;
    const from = this.made.length;
    const owner = this.classes.get(routine);
    if (owner && this.instances.get(owner)?.size === 0) this.instantiate(owner, routine);
    const instances = owner && routine.name !== '__init__' ? this.instances.get(owner)?.values() : [];
    const receivers = owner ? [...(instances ?? [])] : [routine.owner ? openValue(routine.owner) : undefined];
    this.noteWhatIsLeft(from);
    for (const receiver of receivers) {
      this.maybe(() => {
        this.follow({ ...closure, receiver });
        this.noteWhatIsLeft(from);
      });
    }
  }

  private instantiate(type: Thing, site: Span, given?: Fields): Reference {
    const instance = this.memory.make({ parent: type });
    this.instances.get(type)?.set(site, instance);
    for (const value of this.memory.variable(type, '__init__') ?? [])
      if (value.kind === 'function') this.follow({ ...value, receiver: instance }, given);
    return instance;
  }

  /** False if no arm goes on. */
  private either(arms: (() => boolean)[]): boolean {
    const ways: Layer[] = [];
    for (const arm of arms) this.memory.attempt((changes) => arm() && ways.push(changes()));
    this.memory.join(ways);
    return ways.length > 0;
  }

  private maybe(follow: () => unknown): void {
    this.either([() => follow() !== false, () => true]);
  }

  /** Without `given`, the arguments come from elsewhere. */
  private follow({ routine, scope: parent, receiver }: Closure, given?: Fields): Value[] {
    const { memory } = this;
    if (this.running.includes(routine) || this.running.length >= DEEPEST_CALL) {
      memory.giveAway(valuesOf([...(given?.values() ?? [])].flat()), routine);
      return [openValue()];
    }
    this.followed.add(routine);
    this.running.push(routine);
    const ways: Layer[] = [];
    const results: Value[] = [];
    memory.attempt((changes) => {
      const leave = (values: Value[]): void => {
        ways.push(changes());
        results.push(...values);
      };
      const frame = {
        scope: memory.make({ parent }).thing,
        globals: new Set<string>(),
        isInFunction: true,
        leave,
      };
      this.bind(routine, frame, receiver, given);
      if (this.run(routine.body, frame)) leave([this.isGo ? openValue() : constant(null)]);
    });
    this.running.pop();
    memory.join(ways);
    return results.length > 0 ? [...new Set(results)] : [openValue()];
  }

  private bind({ parameters }: Routine, frame: Frame, receiver?: Value, given?: Fields): void {
    const { memory } = this;
    const rest = new Map(given);
    for (const [index, parameter] of parameters.entries()) {
      const values = (): Value[] => {
        if (index === 0 && receiver) return [receiver];
        if (!given) return [openValue()];
        if (parameter.rest) {
          const isTaken = (key: string): boolean =>
            key === ANY || key.startsWith(POSITION) === (parameter.rest === 'list');
          return [memory.make({}, new Map([...rest].filter(([key]) => isTaken(key))))];
        }
        const key = [...rest.keys()].find((each) => each.startsWith(POSITION)) ?? parameter.name;
        const writes = rest.get(key) ?? [UNSET];
        if (key !== MORE) rest.delete(key);
        if (!writes.includes(UNSET)) return valuesOf(writes);
        const { fallback } = parameter;
        const otherwise = fallback && !rest.has(ANY) ? this.evaluate(fallback, frame) : [openValue()];
        return [...valuesOf(writes), ...otherwise];
      };
      memory.write(frame.scope, parameter.name, [memory.writeOf(values(), UNSET.span)]);
    }
  }

  /** False if the code does not go on after these. */
  private run(body: Statement[], frame: Frame): boolean {
    return body.every((statement) => this.step(statement, frame));
  }

  private define(name: string, value: Value, { scope }: Frame): void {
    this.memory.write(scope, name, [this.memory.writeOf([value], UNSET.span)]);
  }

  private step(statement: Statement, frame: Frame): boolean {
    const { memory } = this;
    switch (statement.kind) {
      case 'import':
        if (statement.name === '*') this.wholeImports.push(this.libraries.nameOf(statement.path));
        else this.define(statement.name, symbol(this.libraries.nameOf(statement.path)), frame);
        return true;
      case 'assign': {
        const values = statement.values.map((value) => memory.copied(this.evaluate(value, frame), value));
        // Python unpacks a tuple, where Go has a result and an error.
        const isPaired = this.isGo || values.length === statement.targets.length;
        if (!isPaired) memory.giveAway(values.flat(), statement);
        for (const [index, target] of statement.targets.entries())
          this.assign(
            statement,
            target,
            (isPaired && values[index]) || [openValue()],
            statement.values[index],
            frame,
          );
        return true;
      }
      case 'evaluate':
        this.evaluate(statement.value, frame);
        return true;
      case 'branch':
        return this.either(statement.arms.map((arm) => () => this.run(arm, frame)));
      case 'loop':
        // The second round sees what the first has changed.
        for (const _ of ['first', 'later']) this.maybe(() => this.run(statement.body, frame));
        return true;
      case 'block':
        return this.run(statement.body, { ...frame, scope: memory.make({ parent: frame.scope }).thing });
      case 'return': {
        const values = statement.value && this.evaluate(statement.value, frame);
        if (!statement.isFailure) frame.leave(values ?? [this.isGo ? openValue() : constant(null)]);
        return false;
      }
      case 'define': {
        const { name = '', owner } = statement.routine;
        const closure = this.closureOf(statement.routine, frame.scope);
        if (this.isGo && owner) this.methods.set(`${owner}.${name}`, closure);
        else this.define(name, closure, frame);
        return true;
      }
      case 'class':
        this.defineClass(statement, frame);
        return true;
      case 'global':
        for (const name of statement.names) frame.globals.add(name);
        return true;
    }
  }

  private closureOf(routine: Routine, scope: Thing): Closure {
    const closure: Closure = { kind: 'function', routine, scope };
    this.closures.set(routine, closure);
    return closure;
  }

  private defineClass({ name, bases, body }: Extract<Statement, { kind: 'class' }>, frame: Frame): void {
    const { memory } = this;
    const inherited = bases.flatMap((base) => this.handOver(this.evaluate(base, frame), base, false));
    const type: Thing = { parent: thingsIn(inherited).find((thing) => this.instances.has(thing)) };
    const inner = memory.make({ parent: frame.scope }).thing;
    this.instances.set(type, new Map());
    for (const statement of body) {
      if (statement.kind !== 'define') this.step(statement, { ...frame, scope: inner, isInFunction: false });
      else {
        const { routine } = statement;
        if (routine.owner) this.classes.set(routine, type);
        this.define(routine.name ?? '', this.closureOf(routine, frame.scope), { ...frame, scope: inner });
      }
    }
    this.define(name, memory.make(type, memory.fieldsOf(inner)), frame);
  }

  private assign(
    statement: Extract<Statement, { kind: 'assign' }>,
    target: Expression,
    values: Value[],
    source: Expression | undefined,
    frame: Frame,
  ): void {
    const { memory } = this;
    for (const thing of thingsIn(values))
      thing.named ??= { statement, target, isInFunction: frame.isInFunction };
    const write = memory.writeOf(values, statement, {
      source,
      target,
      usesLocal: this.usesLocal(source, frame),
    });
    if (target.kind === 'name') {
      const isOuter = this.isGo ? !statement.declares : frame.globals.has(target.name);
      const holder = isOuter ? (memory.holderOf(frame.scope, target.name) ?? this.top) : frame.scope;
      memory.write(holder, target.name, [write]);
    } else if (target.kind === 'member') {
      const key = constantOf(this.evaluate(target.key, frame));
      memory.setField(this.evaluate(target.of, frame), typeof key === 'string' ? key : ANY, write);
    } else if (target.kind === 'list') {
      for (const { value } of target.items) this.assign(statement, value, [openValue()], undefined, frame);
    } else
      memory.giveAway(
        this.evaluate(target, frame).map((value) => ({ ...value, isCopied: false })),
        statement,
      );
  }

  private usesLocal(source: Span | undefined, { scope }: Frame): boolean {
    if (!this.isGo || !source || source.end - source.start > 200) return false;
    const names = this.program.text.slice(source.start, source.end).match(/(?<![\w.])[A-Za-z_]\w*/g) ?? [];
    return names.some((name) => (this.memory.holderOf(scope, name) ?? this.top) !== this.top);
  }

  private evaluate(expression: Expression, frame: Frame): Value[] {
    const { memory, libraries } = this;
    memory.work += 1;
    if (memory.work > MOST_WORK) throw new TooMuchWork();
    switch (expression.kind) {
      case 'literal':
        return [constant(expression.value)];
      case 'name': {
        const { name } = expression;
        const whole = this.wholeImports.find(
          (path) => libraries.has(`${path}.${name}`) && /^[A-Z]/.test(name),
        );
        return (
          memory.variable(frame.scope, name) ?? [symbol(whole ? `${whole}.${name}` : libraries.nameOf(name))]
        );
      }
      case 'member':
        return this.member(this.evaluate(expression.of, frame), this.evaluate(expression.key, frame));
      case 'function':
        return [this.closureOf(expression, frame.scope)];
      case 'list':
        return [memory.make({ origin: expression }, this.collect(expression.items, frame))];
      case 'map': {
        const [type] = expression.type ? this.evaluate(expression.type, frame) : [];
        const thing = { origin: expression, type: type?.kind === 'symbol' ? type.path : undefined };
        return [
          { ...this.noted(thing, this.collect(expression.items, frame)), isCopied: type !== undefined },
        ];
      }
      case 'call':
        return this.call(expression, frame);
      case 'operation':
        return this.operate(expression, frame);
    }
  }

  private noted(thing: Thing, fields: Fields): Reference {
    const reference = this.memory.make(thing, fields);
    if (thing.type && this.libraries.has(thing.type)) this.made.push(this.momentOf(thing));
    return reference;
  }

  private member(owners: Value[], keys: Value[]): Value[] {
    const key = constantOf(keys);
    const values = owners.flatMap((owner): Value[] => {
      if (isNothing(owner)) return [];
      if (typeof key !== 'string')
        return [...this.memory.elementsOf([owner]), this.records.madeFrom([owner])];
      if (owner.kind === 'symbol') {
        const variable =
          owner.path === 'os.environ' && key !== 'get' ? converted(owner.path, [keys]) : undefined;
        return variable ?? [symbol(this.libraries.nameOf(`${owner.path}.${key}`))];
      }
      if (owner.kind !== 'thing') return [openValue()];
      const method = owner.path ? undefined : this.methods.get(`${owner.thing.type}.${key}`);
      return (method ? [method] : this.memory.field(owner, key)).map((value) =>
        value.kind === 'function' && value.routine.owner && !value.receiver
          ? { ...value, receiver: owner }
          : value,
      );
    });
    return values.length > 0 ? values : [openValue()];
  }

  private operate(expression: Extract<Expression, { kind: 'operation' }>, frame: Frame): Value[] {
    const { memory } = this;
    const { operator } = expression;
    const evaluateAll = (): Value[][] => expression.parts.map((part) => this.evaluate(part, frame));
    const parts =
      operator === 'go' || operator === 'defer'
        ? this.aside(evaluateAll, operator === 'go' ? expression : undefined)
        : evaluateAll();
    const [first = [], second] = parts;
    if (operator === '?') return parts.flat();
    if (operator === '<-' && second)
      this.records.find(second)?.steps.push({ kind: 'handOver', name: '<-', span: expression });
    if (operator === EACH) {
      if (!thingsIn(first).some(({ type }) => type && this.libraries.isClient(type)))
        return [...memory.elementsOf(first), this.records.madeFrom(first)];
      this.noteCall(EACH, first, expression, new Map());
      return [this.records.read(first, this.goroutine)];
    }
    if (operator === '|' && second && !this.isGo) {
      const [left, right] = [memory.contentOf(first, expression), memory.contentOf(second, expression)];
      return [memory.make({}, memory.overlaid(left, right))];
    }
    if (/^[&*]$/.test(operator) && !second) {
      const [target] = expression.parts;
      // Whoever gets a pointer to a number can change it, as a flag does.
      if (operator === '&' && target && first.some(({ kind }) => kind === 'constant' || kind === 'symbol')) {
        const statement = {
          ...expression,
          kind: 'assign' as const,
          targets: [],
          values: [],
          declares: false,
        };
        this.assign(statement, target, [openValue()], undefined, frame);
      }
      return first.map((value) =>
        value.kind === 'thing' ? { ...value, isCopied: operator === '*' } : openValue(),
      );
    }
    return [calculated(operator, parts) ?? this.records.madeFrom(parts.flat())];
  }

  private collect(items: Item[], frame: Frame): Fields {
    const { memory } = this;
    let fields = new Map<string, readonly Write[]>();
    for (const item of items) {
      const values = memory.copied(this.evaluate(item.value, frame), item.value);
      const write = memory.writeOf(values, item, {
        source: item.value,
        usesLocal: this.usesLocal(item.value, frame),
      });
      const key = item.key ? constantOf(this.evaluate(item.key, frame)) : POSITION + write.order;
      const content = item.spread && memory.contentOf(values, item);
      if (!content) fields.set(typeof key === 'string' ? key : ANY, [write]);
      else if (item.spread === 'list' && content.has(ANY))
        fields.set(MORE, [{ ...write, values: [openValue()] }]);
      else fields = new Map(memory.overlaid(fields, content));
    }
    return fields;
  }

  /** To code that is not in view, which may call a function, and build a client from its class. */
  private handOver(values: Value[], origin: Expression, mayChange: boolean): Value[] {
    for (const value of values) {
      if (value.kind === 'function' && !value.routine.name)
        this.maybe(() => this.aside(() => this.follow(value)));
      if (value.kind === 'symbol' && this.libraries.isClient(value.path))
        this.noted({ type: value.path, origin }, this.memory.contentOf([value], origin));
    }
    if (mayChange) this.memory.giveAway(values, origin);
    return values;
  }

  private noteCall(name: string, receivers: Value[], origin: Expression, given: Fields): void {
    const { thing } = this.memory.make({ origin }, given);
    this.calls.push({ ...this.momentOf(thing, thingsIn(receivers)), name, receivers });
  }

  private call(call: Call, frame: Frame): Value[] {
    const { memory, libraries } = this;
    const { callee } = call;
    const owners = callee.kind === 'member' ? this.evaluate(callee.of, frame) : [];
    const keys = callee.kind === 'member' ? this.evaluate(callee.key, frame) : [];
    const targets = callee.kind === 'member' ? this.member(owners, keys) : this.evaluate(callee, frame);
    const name = String(constantOf(keys) ?? '');
    const given = this.collect(call.items, frame);
    const isInView = targets.every(({ kind }) => kind === 'function');
    if (libraries.methods.test(name) && !isInView) this.noteCall(name, owners, call, given);
    const ofRecords = isInView ? undefined : this.recordsCall(call, owners, targets, given);
    const known = ofRecords ?? (this.isGo ? undefined : dictionaryMethod(memory, owners, name, given, call));
    if (known) return known;
    const type = thingsIn(owners).find((thing) => thing.type && libraries.has(thing.type))?.type;
    // Such as `NewOffset().AtEnd()`.
    if (type && !libraries.isClient(type) && owners.length === 1 && given.size === 0)
      return [memory.make({ type: `${type}.${name}` })];
    const isHarmless = type !== undefined || LOGS.test(name) || libraries.methods.test(name);
    // A method that is inherited, or in another file, can change all that its receiver holds.
    if (!isHarmless && targets.every((target) => target.kind === 'thing' && target.path === name))
      memory.giveAway(
        thingsIn(owners)
          .filter((thing) => memory.find(thing))
          .map((thing) => ({ kind: 'thing', thing })),
        call,
      );
    const results: Value[] = [];
    const arms = targets
      .filter((target) => !isNothing(target))
      .map((target) => () => results.push(...this.apply(target, given, call, isHarmless)) > 0);
    if (arms.length === 1) arms[0]?.();
    else this.either(arms);
    return results.length > 0 ? results : [openValue()];
  }

  /** Notes what a call that is not in view does to a consumer's records. Gives its result if that is records too. */
  private recordsCall(call: Call, owners: Value[], targets: Value[], given: Fields): Value[] | undefined {
    const { records, libraries } = this;
    const spelled = this.program.text.slice(Math.max(call.start, call.callee.end - 80), call.callee.end);
    const name = lastWordOf(spelled);
    const all = valuesOf([...given.values()].flat());
    if (libraries.reads.test(name)) return [records.read(owners, this.goroutine)];
    if (libraries.commits.test(name)) {
      const round =
        records.find(all) ??
        (all.length === 0 || name.includes('Uncommitted') ? records.lastOf(owners) : undefined);
      if (!this.isDeferred && round?.goroutine === this.goroutine)
        round?.steps.push({ kind: 'commit', name, span: call });
      return undefined;
    }
    const isReading =
      LOGS.test(name) || targets.every((each) => each.kind === 'symbol' && ONLY_READS.test(each.path));
    if (!isReading) records.noteWork(records.find(all), spelled, call, this.goroutine);
    if (!records.find(owners.filter((owner) => owner.kind === 'thing' && owner.thing.isOpen)))
      return undefined;
    // Such as `fetches.EachRecord(book)`.
    const each = new Map([[MORE, [this.memory.writeOf([records.madeFrom(owners)], call)]]]);
    for (const value of all)
      if (value.kind === 'function')
        this.maybe(() => this.follow(value, name === 'EachError' ? undefined : each));
    return [records.madeFrom(owners)];
  }

  private apply(target: Value, given: Fields, call: Call, isHarmless: boolean): Value[] {
    const { memory } = this;
    const all = valuesOf([...given.values()].flat());
    if (target.kind === 'function') {
      const round = this.records.find(all);
      const before = round?.steps.length;
      const results = this.follow(target, given);
      // One of the file's own functions is the work, even if it only prints.
      if (round?.steps.length === before) this.records.noteWork(round, '', call, this.goroutine);
      return results;
    }
    if (target.kind === 'thing' && !target.path && this.instances.has(target.thing)) {
      if (memory.variable(target.thing, '__init__')) return [this.instantiate(target.thing, call, given)];
    }
    const path = target.kind === 'symbol' ? target.path : '';
    const known = converted(
      path,
      positional(given).map((writes) => valuesOf(writes)),
    );
    if (known) return known;
    if (/^(append|dict|copy\.(deep)?copy)$/.test(path))
      return [memory.make({}, extended(memory, given, call))];
    const isOfLibrary = this.libraries.has(path);
    const result = isOfLibrary ? this.noted({ type: path, origin: call }, given) : this.records.madeFrom(all);
    if (!ONLY_READS.test(path)) this.handOver(all, call, !isOfLibrary && !isHarmless);
    return [result];
  }

  /** Follows what is deferred, or else what runs on this goroutine. */
  private aside<Result>(follow: () => Result, goroutine?: Span): Result {
    const before = [this.isDeferred, this.goroutine] as const;
    [this.isDeferred, this.goroutine] = goroutine ? [false, goroutine] : [true, this.goroutine];
    const result = follow();
    [this.isDeferred, this.goroutine] = before;
    return result;
  }
}
