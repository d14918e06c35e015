import { ANY, type Fields, type Thing, thingsIn, UNSET } from '../trace/heap';
import { positional } from '../trace/memory';
import type { MethodCall, Moment, Trace } from '../trace/tracer';
import {
  type Built,
  callsOn,
  type Finder,
  lastArgument,
  ofType,
  placesOf,
  thingsOf,
  type View,
  viewOf,
} from './built';

const DECIDING = ['RequiredAcks', 'MaxAttempts', 'Async'];

/** A writer reads its fields as it writes. */
function viewsInUse({ calls, left }: Trace, made: Moment): NonNullable<View>[] {
  const { thing } = made;
  const writes = calls.filter(
    ({ name, receivers }) => name === 'WriteMessages' && thingsIn(receivers).includes(thing),
  );
  const uses = [writes, left.filter((moment) => moment.thing === thing)].find(({ length }) => length > 0);
  return (uses ?? [made]).map(({ state }) => viewOf({ thing, state }));
}

function configsOf(moment: Moment, type: string): (Thing | undefined)[] {
  return lastArgument(moment).map((value) => ofType(value, `kafka-go.${type}`));
}

function configViews(moment: Moment, type: string): View[] {
  return configsOf(moment, type).map((thing) => (thing ? viewOf({ ...moment, thing }) : null));
}

/** The config's fields have other defaults than the writer's, so they keep its name. */
function newWriterViews(trace: Trace, moment: Moment): View[] {
  return configViews(moment, 'WriterConfig').flatMap((config) =>
    viewsInUse(trace, moment).map(({ fields, state }) => {
      if (!config) return null;
      const assigned = [...fields].filter(([key]) => /^[A-Z]/.test(key));
      const given = [...config.fields].map(([key, writes]) => [`WriterConfig.${key}`, writes] as const);
      return { fields: new Map([...given, ...assigned]), state };
    }),
  );
}

/** A field that is set on something not in view may be this writer's. */
function withStrays({ strays }: Trace, view: View): View {
  const [span] = DECIDING.flatMap((name) => strays.get(name) ?? []);
  const more: Fields = new Map(span ? [[ANY, [{ ...UNSET, span }]]] : []);
  return view && { ...view, fields: new Map([...more, ...view.fields]) };
}

/** A WebSocket's ReadMessage takes no context. */
const hasArguments = (call: MethodCall): boolean => positional(viewOf(call).fields).length > 0;

export const findKafkaGo: Finder = (trace) => {
  const writers = placesOf(trace, /^kafka-go\.(New)?Writer$/).map((moments): Built => {
    const [first] = moments;
    const isLiteral = first.thing.type === 'kafka-go.Writer';
    const views = moments.flatMap((moment) =>
      isLiteral ? viewsInUse(trace, moment) : newWriterViews(trace, moment),
    );
    return {
      client: 'kafka-go',
      role: 'producer',
      things: thingsOf(moments),
      views: views.map((view) => withStrays(trace, view)),
      calls: [],
      home: isLiteral ? first.thing : configsOf(first, 'WriterConfig')[0],
    };
  });
  const readers = placesOf(trace, /^kafka-go\.NewReader$/).map(
    (moments, _, places): Built => ({
      client: 'kafka-go',
      role: 'consumer',
      things: thingsOf(moments),
      views: moments.flatMap((moment) => configViews(moment, 'ReaderConfig')),
      calls: callsOn(trace, thingsOf(moments), places, /^((Read|Fetch)Message|CommitMessages)$/).filter(
        hasArguments,
      ),
      home: configsOf(moments[0], 'ReaderConfig')[0],
    }),
  );
  return [...writers, ...readers];
};
