import { ROLES } from '../../sightings';
import type { Role } from '../../source';
import { constant } from '../trace/constants';
import { ANY, type Thing, UNSET, type Value } from '../trace/heap';
import { isNothing } from '../trace/memory';
import type { Moment, Trace } from '../trace/tracer';
import {
  type Built,
  type Finder,
  lastArgument,
  ofType,
  placesOf,
  thingsOf,
  type View,
  viewOf,
} from './built';

const CONFIG = 'sarama.NewConfig';
const CONSTRUCTORS: Record<Role, RegExp> = {
  producer: /^sarama\.New(Sync|Async)Producer(FromClient)?$/,
  consumer: /^sarama\.NewConsumer(Group)?(FromClient)?$/,
};
const OWN_KEYS: Record<Role, RegExp> = { producer: /^Producer\./, consumer: /^Consumer\.(Group|Offsets)\./ };
/** A handler's calls go to a session, which Sarama makes. */
const OF_HANDLERS = /^(Messages|Mark(Message|Offset)|Commit|Add(Message|Offsets)ToTxn\w*)$/;

function configsOf(moment: Pick<Moment, 'thing' | 'state'>): Value[] {
  return lastArgument(moment).flatMap((value) => {
    const client = ofType(value, 'sarama.NewClient');
    if (client) return configsOf({ ...moment, thing: client });
    return isNothing(value) && moment.thing.type?.endsWith('FromClient') ? [] : value;
  });
}

/** The client keeps the pointer, so what is set later reaches it too. */
function withLaterChanges({ left }: Trace, { state, order }: Moment, config: Thing): View[] {
  const now = viewOf({ thing: config, state });
  const later = left
    .filter(({ thing }) => thing === config)
    .map((moment) => {
      const changes = [...viewOf(moment).fields].flatMap(([key, writes]) => {
        const late = writes.filter((write) => write.order > order);
        return late.length > 0 && !key.endsWith(ANY) ? [[key, late] as const] : [];
      });
      return { fields: new Map([...now.fields, ...changes]), state: moment.state };
    });
  return [now, ...later];
}

function viewsOf(trace: Trace, moment: Moment): View[] {
  const values = configsOf(moment);
  // Beside a config, nil is a variable that is not yet set.
  const present = values.filter((value) => !isNothing(value));
  if (values.length === 0) return [null];
  if (present.length === 0) {
    const write = { ...UNSET, values: [constant(true)], span: moment.thing.origin ?? UNSET.span };
    const isSync = moment.thing.type === 'sarama.NewSyncProducer';
    return [{ fields: new Map(isSync ? [['Producer.Return.Successes', [write]]] : []), state: moment.state }];
  }
  return present.flatMap((value) => {
    const config = ofType(value, CONFIG);
    return config ? withLaterChanges(trace, moment, config) : [null];
  });
}

export const findSarama: Finder = (trace) => {
  const calls = trace.calls.filter(({ name }) => OF_HANDLERS.test(name));
  const configsIn = (moments: Moment[]): Thing[] =>
    moments.flatMap(configsOf).flatMap((value) => ofType(value, CONFIG) ?? []);
  const built = ROLES.flatMap((role) =>
    placesOf(trace, CONSTRUCTORS[role]).map(
      (moments): Built => ({
        client: 'sarama',
        role,
        things: thingsOf(moments),
        views: moments.flatMap((moment) => viewsOf(trace, moment)),
        calls,
        home: configsIn(moments)[0],
      }),
    ),
  );
  // A config that no client is built from here is judged as it stands.
  const used = configsIn(placesOf(trace, /^sarama\.New(?!Client$|Config$)/).flat()).map(
    ({ origin }) => origin,
  );
  const unused = placesOf(trace, /^sarama\.NewConfig$/).filter(([{ thing }]) => !used.includes(thing.origin));
  const standing = unused.flatMap((moments) => {
    const things = thingsOf(moments);
    const views = trace.left.filter(({ thing }) => things.includes(thing)).map(viewOf);
    const keys = views.flatMap(({ fields }) => [...fields.keys()]);
    return ROLES.filter(
      (role) => keys.some((key) => OWN_KEYS[role].test(key)) && !built.some((each) => each.role === role),
    ).map((role): Built => ({ client: 'sarama', role, things, views, calls, home: things[0] }));
  });
  return [...built, ...standing];
};
