import type { Span } from '../../../text';
import { marker } from '../../sightings';
import type { Entry, Source } from '../../source';
import type { Expression, Program } from '../syntax/tree';
import { constantOf } from '../trace/constants';
import { ANY, type Layer, UNSET, type Value, type Write } from '../trace/heap';
import { POSITION, positional, valuesOf } from '../trace/memory';
import { committedHandOver, earlyCommit, type Round } from '../trace/records';
import type { Built, View } from './built';
import { addition, compiles, withItsRoom } from './edits';
import { LIBRARIES } from './names';

/** The key of the entry that stands for the constructor, whose name is its value. */
export const CONSTRUCTOR = '()';
/** A method's entry has this before its name. */
export const CALL = '().';

type Shown = Pick<Entry, 'value' | 'open' | 'isNumber'>;

const textOf = ({ text }: Program, { start, end }: Span): string =>
  text.slice(start, Math.min(end, start + 60)).replace(/\s+/g, ' ');

/** A library's constant or function goes by its name, and a tuple of numbers is a version. */
function shown(value: Value, state: Layer): Shown | undefined {
  if (value.kind === 'constant')
    return { value: String(value.value ?? ''), isNumber: value.isNumber || typeof value.value !== 'string' };
  if (value.kind === 'function') return { value: 'func' };
  if (value.kind === 'thing' && value.path) return undefined;
  const path = value.kind === 'symbol' ? value.path : (value.thing.type ?? '');
  if (LIBRARIES.has(path)) return { value: path.slice(path.lastIndexOf('.') + 1) };
  if (value.kind !== 'thing' || value.thing.origin?.kind !== 'list') return undefined;
  const parts = positional(state.get(value.thing) ?? new Map()).map((writes) => constantOf(valuesOf(writes)));
  return parts.every((part) => typeof part === 'number')
    ? { value: parts.join('.'), isNumber: true }
    : undefined;
}

function shownBy(program: Program, write: Write, state: Layer): Shown {
  const all = write.values.map((value) => shown(value, state));
  const [first] = all;
  return first && all.every((each) => each?.value === first.value)
    ? first
    : { value: '', open: textOf(program, write.source ?? write.span) };
}

function entryOf(program: Program, built: Built, key: string, views: NonNullable<View>[]): Entry[] {
  const { text } = program;
  const ways = views.flatMap(({ fields, state }) =>
    (fields.get(key) ?? [UNSET]).map((write) => ({ write, ...shownBy(program, write, state) })),
  );
  const set = ways.filter(({ write }) => write !== UNSET);
  const [first] = set;
  if (!first) return [];
  const { write, ...value } = first;
  const written = key.replace(/^WriterConfig\./, '');
  const isSame = (other: Shown): boolean => other.value === value.value && !other.open === !value.open;
  const isBranch = set.length < ways.length || !set.every(isSame);
  // One value that several ways lead to, as in a function that is called twice, is open. No branch sets it.
  const isOnePlace =
    set.length === ways.length && set.every((way) => way.write.span.start === write.span.start);
  const open = isBranch ? (isOnePlace ? textOf(program, write.source ?? write.span) : written) : value.open;
  const place = built.hasOptions ? write.span : (write.source ?? write.span);
  const span = built.hasOptions ? withItsRoom(text, place) : { start: place.start, end: place.end };
  const isFixed = write.usesLocal || (!built.hasOptions && !write.source);
  return [
    {
      ...value,
      key,
      written,
      open,
      isBranch: isBranch && !isOnePlace,
      at: write.span.start,
      span,
      write(next: string): string {
        if (isFixed || !compiles(program, next)) return text.slice(span.start, span.end);
        return next && text.slice(span.start, place.start) + next + text.slice(place.end, span.end);
      },
      add: (_, pairs) => addition(program, built, pairs),
    },
  ];
}

function lastNameOf(target: Expression | undefined): string | undefined {
  if (target?.kind === 'name') return target.name === '_' ? undefined : target.name;
  return target?.kind === 'member' && target.key.kind === 'literal' ? String(target.key.value) : undefined;
}

/** Where the group's name is made anew at each start. Sarama takes it as an argument. */
function drawnGroup({ text }: Program, { client, views }: Built, origin: Span): Span | undefined {
  const writes = views.flatMap((view) =>
    ['group_id', 'GroupID', 'ConsumerGroup'].flatMap((key) => view?.fields.get(key) ?? []),
  );
  return (client === 'sarama' ? [origin] : writes.map(({ span }) => span)).find(({ start, end }) =>
    /\b(uuid\d?|rand(om)?|time\.(Now|time))[.(]/.test(text.slice(start, end)),
  );
}

/** The constructor, each setting under the client's own name, and the methods that are called. */
export function sourceOf(program: Program, built: Built, rounds: Round[]): Source {
  const { client, role, things, calls } = built;
  const { type = '', origin = UNSET.span, named } = things[0] ?? {};
  const written = /^[\w.]*/.exec(textOf(program, origin).replace(/^var \w+ |^new\(/, ''))?.[0] ?? '';
  const plain = (key: string, { start }: Span, name: string): Entry => ({
    ...marker(start, name, { code: 'otherCode' }),
    key,
    doubt: undefined,
    add: (_, pairs) => addition(program, built, pairs),
  });
  const views = built.views.filter((view) => view !== null);
  const keys = new Set(views.flatMap(({ fields }) => [...fields.keys()]));
  const settings = [...keys]
    .filter((key) => !key.startsWith(POSITION))
    .flatMap((key) => entryOf(program, built, key, views))
    .map((entry) => (entry.key.endsWith(ANY) ? { ...entry, written: '' } : entry));
  const entries = [
    { ...plain(CONSTRUCTOR, origin, written), value: type.slice(type.lastIndexOf('.') + 1) },
    ...settings,
    ...[...new Map(calls.toReversed().map((call) => [call.name, call])).values()].map(({ name, thing }) =>
      plain(CALL + name, thing.origin ?? origin, name),
    ),
  ];
  const habits = {
    commitsFirst: rounds.flatMap((round) => earlyCommit(round) ?? []),
    commitsHandedOver: rounds.flatMap((round) => committedHandOver(round, program.text) ?? []),
    handsOver: rounds.flatMap(({ steps }) => steps.filter(({ kind }) => kind === 'handOver')),
  };
  for (const habit of ['commitsFirst', 'commitsHandedOver', 'handsOver'] as const)
    for (const { name, span } of habits[habit].slice(0, 1)) entries.push({ ...plain('', span, name), habit });
  const drawn = role === 'consumer' ? drawnGroup(program, built, origin) : undefined;
  if (drawn) entries.push(marker(drawn.start, '', { code: 'groupIsDrawn' }));
  const error = program.errors.find(({ start, end }) => entries.some(({ at }) => at >= start && at <= end));
  if (views.length < built.views.length)
    entries.push(marker(origin.start, written, { code: 'settingsElsewhere' }));
  if (error) entries.push(marker(error.at, '', { code: 'notParsed' }));
  return { syntax: 'calls', client, roles: [role], name: lastNameOf(named?.target), entries };
}
