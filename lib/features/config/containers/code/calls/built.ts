import type { CalledClient } from '../../../types';
import type { Role } from '../../source';
import type { Expression } from '../syntax/tree';
import { type Fields, type Layer, type Thing, thingsIn, type Value } from '../trace/heap';
import { positional, valuesOf } from '../trace/memory';
import type { Round } from '../trace/records';
import type { MethodCall, Moment, Trace } from '../trace/tracer';

/** The settings on one way through the code. Null if they come from code that is not in view. */
export type View = { fields: Fields; state: Layer } | null;

/** One place in the code that builds a client. */
export interface Built {
  client: CalledClient;
  role: Role;
  /** What that place makes, once for each way to it. */
  things: Thing[];
  views: View[];
  /** The calls that may be its own. */
  calls: MethodCall[];
  /** The call or literal that takes further settings, or the thing that gets them assigned. */
  home?: Thing;
  /** The settings are functions' calls, each an item of its own. */
  hasOptions?: boolean;
}

export type Finder = (trace: Trace) => Built[];

/** The moments of each place that makes one of these types. */
export function placesOf({ made }: Trace, types: RegExp): [Moment, ...Moment[]][] {
  const places = new Map<Expression | undefined, [Moment, ...Moment[]]>();
  for (const moment of made.filter(({ thing }) => types.test(thing.type ?? ''))) {
    const { origin } = moment.thing;
    places.set(origin, [...(places.get(origin) ?? []), moment] as [Moment, ...Moment[]]);
  }
  return [...places.values()];
}

export const thingsOf = (moments: Moment[]): Thing[] => moments.map(({ thing }) => thing);

export function viewOf({ thing, state }: Pick<Moment, 'thing' | 'state'>): NonNullable<View> {
  return { fields: state.get(thing) ?? new Map(), state };
}

/** What the last argument without a keyword may be. */
export function lastArgument(moment: Pick<Moment, 'thing' | 'state'>): Value[] {
  return valuesOf(positional(viewOf(moment).fields).at(-1));
}

export function ofType(value: Value, type: string): Thing | undefined {
  return thingsIn([value]).find((thing) => thing.type === type && !thing.isOpen);
}

/** The reads that go with its calls. */
export function roundsOf({ rounds }: Trace, { calls }: Built): Round[] {
  return rounds.filter(({ receivers }) => calls.some((call) => call.receivers === receivers));
}

/** The calls on these things, and those on something not in view unless that is more likely another of the `places`. */
export function callsOn({ calls }: Trace, things: Thing[], places: unknown[], names: RegExp): MethodCall[] {
  const named = calls.filter(({ name }) => names.test(name));
  const own = named.filter(({ receivers }) => thingsIn(receivers).some((thing) => things.includes(thing)));
  const loose = named.filter(({ receivers }) => thingsIn(receivers).every(({ isOpen }) => isOpen));
  return own.length > 0 && places.length > 1 ? own : [...own, ...loose];
}
