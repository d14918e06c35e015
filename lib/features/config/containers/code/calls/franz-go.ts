import { ROLES } from '../../sightings';
import type { Role } from '../../source';
import { constant } from '../trace/constants';
import { ANY, thingsIn, UNSET, type Write } from '../trace/heap';
import { positional, valuesOf } from '../trace/memory';
import type { Moment } from '../trace/tracer';
import { type Built, callsOn, type Finder, placesOf, thingsOf, viewOf } from './built';

/** One client can do both, so its options and its calls show what it is for. */
const SIGNS: Record<Role, RegExp> = {
  producer:
    /^((Try)?Produce|DefaultProduceTopic|RequiredAcks|DisableIdempotentWrite|Transaction|Record|MaxBuffered|MaxProduce)/,
  consumer: /^(Poll|Consume|ShareGroup)/,
};
const METHODS = /^((Try)?Produce(Sync)?|Poll(Fetches|Records)|(Mark)?Commit(?!Messages)\w+)$/;

/** Each option under its function's name, with its argument as the value. The last one that is sure to be given wins. */
function optionsOf(moment: Moment): NonNullable<Built['views'][number]> {
  const { fields: items, state } = viewOf(moment);
  const fields = new Map<string, readonly Write[]>();
  for (const writes of items.values()) {
    const isSure =
      writes.length === 1 && new Set(valuesOf(writes).map((value) => thingsIn([value])[0]?.type)).size === 1;
    for (const write of writes) {
      for (const value of write === UNSET ? [] : write.values) {
        const [thing] = thingsIn([value]);
        const name = /^kgo\.(\w+)$/.exec(thing?.type ?? '')?.[1] ?? ANY;
        const [argument] = thing ? positional(viewOf({ thing, state }).fields) : [];
        const values = argument ? valuesOf(argument) : [constant(true)];
        const option = { ...write, values, source: argument?.[0]?.source };
        const isFirst = value === write.values[0];
        fields.set(name, [...(isSure && isFirst ? [] : (fields.get(name) ?? [UNSET])), option]);
      }
    }
  }
  const [unread] = items.get(ANY) ?? [];
  return { fields: unread ? fields.set(ANY, [unread]) : fields, state };
}

export const findFranzGo: Finder = (trace) =>
  placesOf(trace, /^kgo\.New(Client|GroupTransactSession)$/).flatMap((moments, _, places) => {
    const things = thingsOf(moments);
    const views = moments.map(optionsOf);
    const calls = callsOn(trace, things, places, METHODS);
    const options = views.flatMap(({ fields }) => [...fields.keys()]);
    const shows = (names: string[]): Role[] =>
      ROLES.filter((role) => names.some((name) => SIGNS[role].test(name)));
    // Among several clients, a call on something not in view is that of one whose options show no other role.
    const isOwn = calls.some(({ receivers }) => thingsIn(receivers).some((thing) => things.includes(thing)));
    const counts = isOwn || places.length === 1 || shows(options).length === 0;
    const roles = shows([...options, ...(counts ? calls.map(({ name }) => name) : [])]);
    const isAdmin = trace.made.some(({ thing }) => thing.type?.startsWith('kadm.'));
    const assumed: Role[] = isAdmin ? [] : ['producer'];
    return (roles.length > 0 ? roles : assumed).map(
      (role): Built => ({
        client: 'franz-go',
        role,
        things,
        views,
        calls,
        home: things[0],
        hasOptions: true,
      }),
    );
  });
