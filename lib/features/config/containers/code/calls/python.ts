import { ROLES } from '../../sightings';
import { EACH } from '../syntax/tree';
import { thingsIn } from '../trace/heap';
import { positional } from '../trace/memory';
import { type Built, callsOn, type Finder, placesOf, thingsOf, viewOf } from './built';

const METHODS = new RegExp(`^(${EACH}|poll|getone|getmany|commit(_async)?)$`);

export const findPython: Finder = (trace) =>
  (['kafka-python', 'aiokafka'] as const).flatMap((client) =>
    ROLES.flatMap((role) =>
      placesOf(trace, new RegExp(`^${client}\\.(AIO)?Kafka${role}$`, 'i')).map(
        (moments, _, places): Built => {
          const things = thingsOf(moments);
          // Any list is looped over.
          const calls = callsOn(trace, things, places, METHODS).filter(
            ({ name, receivers }) =>
              name !== EACH || thingsIn(receivers).some((thing) => things.includes(thing)),
          );
          const views = moments.map(viewOf);
          // A producer takes keywords only, so this is another class of that name.
          const isOther = role === 'producer' && views.some(({ fields }) => positional(fields).length > 0);
          return {
            client,
            role,
            things,
            views: isOther ? [null] : views,
            calls: [...calls, ...trace.calls.filter(({ name }) => name === 'send_offsets_to_transaction')],
            home: things[0],
          };
        },
      ),
    ),
  );
