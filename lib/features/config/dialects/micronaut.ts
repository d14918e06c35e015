import type { Entry } from '../containers/source';
import type { ConsumerDraft, Dialect, Draft } from './dialect';
import { consumerKeys, entriesUnder, namesUnder, placeInMaps, producerKeys } from './keys';

const PRODUCERS = 'kafka.producers';
const CONSUMERS = 'kafka.consumers';
/** A listener's default error strategy, NONE. */
const SKIPS = { code: 'skips-failed-records', detail: 'poll' } as const;

export const micronaut: Dialect = ({ entries }) => {
  const all = entriesUnder(entries, 'kafka');
  const ids = namesUnder(all, PRODUCERS);
  const isMicronaut = entries.some(({ key }) => key.startsWith('micronaut.'));
  const hasKafkaNames = ids.some((id) => producerKeys(all, `${PRODUCERS}.${id}`).length > 0);
  if (all.length === 0 || !(isMicronaut || hasKafkaNames) || ids.some((id) => /^\d+$/.test(id))) return null;
  const groups = namesUnder(all, CONSUMERS);
  const [group] = groups;
  const consumerOf = (name?: string): ConsumerDraft => ({
    dialect: 'micronaut',
    name,
    client: 'java',
    given: consumerKeys(all, 'kafka', `${CONSUMERS}.${name}`),
    notes: [SKIPS, { code: 'annotationDecides' }],
    scope: entriesUnder(all, `${CONSUMERS}.${name}`),
    anchor: entriesUnder(all, `${CONSUMERS}.${name}`).at(-1),
    place: placeInMaps('kafka', `${CONSUMERS}.${name}`),
  });
  const hasConsumer = group !== undefined;
  const shared = all.filter(({ key }) => !/^kafka\.(producers|consumers|streams)\./.test(key));
  const isUnnamed = ids.length === 0 && !hasConsumer && shared.length === all.length;
  // A client with settings of its own does not take those of `default`.
  const producers = (isUnnamed ? [undefined] : ids).map((name): Draft => {
    const prefix = `${PRODUCERS}.${name ?? 'default'}`;
    const own = entriesUnder(all, prefix);
    return {
      dialect: 'micronaut',
      name,
      client: 'java',
      given: [...producerKeys(all, 'kafka', prefix), ...consumerOf(group).given],
      hasConsumer,
      scope: [...shared, ...own],
      anchor: own.at(-1) ?? (all[0] as Entry),
      place: placeInMaps(prefix, `${CONSUMERS}.${group}`),
    };
  });
  return { producers, consumers: groups.map(consumerOf) };
};
