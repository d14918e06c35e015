import type { Entry } from '../containers/source';
import type { Dialect, Draft } from './dialect';
import { producerKeys, under } from './keys';

/** After ProducerPerformance, which begins transactions by itself as soon as it has an id. */
export const perfTest: Dialect = ({ framework, entries }) => {
  if (framework !== 'perf-test') return null;
  const pairs = entries.filter(({ written }) => !written.startsWith('--'));
  const producer: Draft = {
    dialect: 'perf-test',
    client: 'java',
    given: producerKeys(entries, ''),
    hasConsumer: false,
    // The tool sets its own serializers.
    scope: pairs.filter(({ key }) => !key.endsWith('serializer')),
    passedOn: under(pairs, ''),
    anchor: pairs.at(-1) as Entry,
    transactionSwitch: ['transactional.id', 'transfers'],
    place: (key, value) => ({ path: [], key, value }),
  };
  return { producers: [producer], consumers: [] };
};
