import { readSources } from './containers/read';
import type { Source } from './containers/source';
import { readProducers } from './dialects';
import type { Draft } from './dialects/dialect';
import { isConsumerSetting } from './dialects/keys';
import { ConfigError } from './error';
import { checkProducer, withoutBomKey } from './producer';
import { applyProfiles } from './profiles';
import { topicOf } from './topic';
import type { CheckOptions, ConfigCheck } from './types';

export const MAX_PRODUCERS = 100;

/** Source code builds its consumer from a map of its own, beside the producer's. */
function withNeighbouringConsumer(
  draft: Draft,
  source: Source,
  sources: Source[],
  options: CheckOptions,
): Draft {
  if (source.syntax !== 'code' || draft.hasConsumer) return draft;
  const consumer = sources.find((other) => other !== source && readProducers(other, options).hasConsumer);
  if (!consumer) return draft;
  const [joined] = readProducers(
    { ...source, entries: [...source.entries, ...consumer.entries] },
    options,
  ).producers;
  const given = joined?.given.filter(({ name }) => isConsumerSetting(name) || name === 'ack-mode') ?? [];
  return {
    ...draft,
    hasConsumer: true,
    given: [...draft.given, ...given],
    consumerAnchor: consumer.entries[0],
  };
}

/** The verdict, with each producer's draft, which knows where a fix would be written. */
export function readConfig(text: string, options: CheckOptions): { check: ConfigCheck; drafts: Draft[] } {
  const profiled = readSources(text, options.fileName).map((source) =>
    applyProfiles(source, options.profile),
  );
  const sources = profiled.map(({ source }) => source);
  const readings = sources.map((source) => ({ source, ...readProducers(source, options) }));
  if (readings.flatMap(({ producers }) => producers).length > MAX_PRODUCERS) throw new ConfigError('tooMany');
  const found = readings.flatMap(({ source, producers }) =>
    producers.map((draft) => {
      const whole = withNeighbouringConsumer(draft, source, sources, options);
      return { source, draft: withoutBomKey({ ...whole, client: options.client ?? whole.client }) };
    }),
  );
  const onProducers = new Set(
    found.flatMap(({ draft }) => draft.scope.filter(({ key }) => !/topic|replication/i.test(key))),
  );
  const topic = topicOf(
    text,
    sources.flatMap(({ entries }) => entries).filter((entry) => !onProducers.has(entry)),
    options,
  );
  return {
    drafts: found.map(({ draft }) => draft),
    check: {
      profiles: [...new Set(profiled.flatMap(({ named }) => named))],
      activeProfiles: [...new Set(profiled.flatMap(({ active }) => active))],
      hasConsumer: readings.some(({ hasConsumer }) => hasConsumer),
      producers: found.map(({ source, draft }) => checkProducer(draft, { text, source, options, topic })),
    },
  };
}

/** Judges the producers in a configuration. Throws a ConfigError for a file that cannot be read. */
export function checkConfig(text: string, options: CheckOptions = {}): ConfigCheck {
  return readConfig(text, options).check;
}
