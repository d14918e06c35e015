import type { Source } from '../containers/source';
import type { CheckOptions } from '../types';
import { cloudStream } from './cloud-stream';
import { connect } from './connect';
import type { Reading } from './dialect';
import { kafkaJs } from './kafkajs';
import { micronaut } from './micronaut';
import { plain } from './plain';
import { quarkus } from './quarkus';
import { springBoot } from './spring-boot';
import { startupLog } from './startup-log';
import { streams } from './streams';

const FRAMEWORK_KEY = /^(spring\.(kafka|cloud)|mp\.messaging|quarkus)\./i;

/** The producers of one program. A Streams application can stand beside a framework's own producer. */
export function readProducers(source: Source, options: CheckOptions): Reading {
  const whole = startupLog(source, options) ?? kafkaJs(source, options) ?? connect(source, options);
  if (whole) return whole;
  const framework =
    cloudStream(source, options) ??
    springBoot(source, options) ??
    quarkus(source, options) ??
    micronaut(source, options);
  const readings = [framework, streams(source, options)].filter((reading) => reading !== null);
  const drafts = readings.flatMap(({ producers }) => producers);
  const claimed = new Set(
    drafts.flatMap(({ scope, given }) => [...scope, ...given.map(({ entry }) => entry)]),
  );
  const rest = source.entries.filter((entry) => !claimed.has(entry) && !FRAMEWORK_KEY.test(entry.key));
  const own = plain({ ...source, entries: rest }, options) as Reading;
  // Beside a framework, an application's own keys count only if they decide something and feed no placeholder.
  const isFed = (key: string): boolean => source.entries.some(({ value }) => value.includes(`\${${key}`));
  const extra = own.producers.filter(
    ({ given }) =>
      readings.length === 0 ||
      given.some(
        ({ name, entry }) =>
          (name === 'acks' || name === 'enable.idempotence') && entry && !isFed(entry.written),
      ),
  );
  // Spring Boot's producer with nothing but an address is not used where the application builds its own.
  const used = drafts.filter(
    ({ dialect, given }) =>
      extra.length === 0 || dialect !== 'spring-boot' || given.some(({ entry }) => entry),
  );
  return {
    producers: [...used, ...extra],
    hasConsumer: [...readings, own].some(({ hasConsumer }) => hasConsumer),
  };
}
