import { marker } from '../containers/sightings';
import type { Entry } from '../containers/source';
import type { Dialect, Draft, Reading } from './dialect';
import { withRemarks } from './dialect';
import { kafkaJs } from './kafkajs';

/** After ClientKafka and ServerKafka, which hand each part of their options to KafkaJS as it is, and read with eachMessage. */
export const nest: Dialect = (source, options) => {
  if (source.framework !== 'nestjs') return null;
  const { entries, roles = [] } = source;
  const [root] = entries as [Entry];
  const read = (...calls: string[]): Reading => {
    const made = calls.map((key) => ({ ...marker(root.at, key), key, add: root.add }));
    return kafkaJs({ ...source, entries: [...made, ...entries] }, options) as Reading;
  };
  const consumes = roles.includes('consumer');
  const [draft] = read('client', 'producer', 'send', ...(consumes ? ['consumer', 'run'] : [])).producers as [
    Draft,
  ];
  const has = (path: string): boolean => entries.some(({ key }) => key.startsWith(`${path}.`));
  const place: Draft['place'] = (name, value) => {
    const { path, key, ...spelled } = draft.place(name, value);
    const [part = '', ...deeper] = path;
    // Two additions to a part that is not there yet would each create it.
    return has(part)
      ? { path, key, ...spelled }
      : { path: [part], key: [...deeper, key].join('.'), ...spelled };
  };
  const consumers = consumes ? read('client', 'consumer', 'run').consumers : [];
  return {
    producers: [{ ...draft, dialect: 'nestjs', place }],
    consumers: consumers.map((consumer) =>
      withRemarks({ ...consumer, dialect: 'nestjs' as const }, { notes: [{ code: 'nestAnswersErrors' }] }),
    ),
  };
};
