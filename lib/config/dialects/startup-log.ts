import type { Dialect, Given } from './dialect';
import { consumerKeys, entriesUnder, producerKeys } from './keys';

/** A log prints defaults like any other value, yet the client treats these differently when they are written. */
function isDefault({ name, value }: Given, version = ''): boolean {
  if (name === 'delivery.timeout.ms') return value === '120000';
  return (
    version.startsWith('2.') &&
    ((name === 'acks' && value === '1') || (name === 'enable.idempotence' && value === 'false'))
  );
}

export const startupLog: Dialect = ({ syntax, entries, version }) => {
  if (syntax !== 'log') return null;
  const hasConsumer = entriesUnder(entries, 'consumer').length > 0;
  const anchor = entriesUnder(entries, 'producer')[0];
  if (!anchor) return { producers: [], hasConsumer };
  const given = producerKeys(entries, 'producer').map(
    (each): Given => (isDefault(each, version) ? { ...each, origin: 'client-default' } : each),
  );
  return {
    hasConsumer,
    producers: [
      {
        dialect: 'startup-log',
        name: entries.find(({ key }) => key === 'producer.client.id')?.value || undefined,
        client: 'java',
        given: [...given, ...consumerKeys(entries, 'consumer')],
        hasConsumer,
        scope: [],
        anchor,
        place: (key, value) => ({ path: [], key, value }),
      },
    ],
  };
};
