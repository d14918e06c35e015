import type { Source } from '../containers/source';
import type { CheckOptions } from '../types';
import { alpakka } from './alpakka';
import { calls } from './calls';
import { camel } from './camel';
import { cloudStream } from './cloud-stream';
import { connect } from './connect';
import { debeziumServer } from './debezium-server';
import { type Given, type Reading, withRemarks } from './dialect';
import { flink } from './flink';
import { kafkaJs } from './kafkajs';
import { micronaut } from './micronaut';
import { mirrorMaker } from './mirror-maker';
import { nest } from './nest';
import { asOtherProgram } from './other-programs';
import { perfTest } from './perf-test';
import { plain } from './plain';
import { quarkus } from './quarkus';
import { springBoot } from './spring-boot';
import { startupLog } from './startup-log';
import { streams } from './streams';
import { unread } from './unread';

const FRAMEWORK_KEY =
  /^(spring\.(kafka|cloud)|mp\.messaging|quarkus|camel\.component|(akka|pekko)\.kafka)\.|\.kafka-clients\./i;

/** A Streams application can stand beside a framework's own producer. */
function readDialects(source: Source, options: CheckOptions): Reading {
  const whole =
    unread(source, options) ??
    startupLog(source, options) ??
    calls(source, options) ??
    nest(source, options) ??
    kafkaJs(source, options) ??
    flink(source, options) ??
    perfTest(source, options) ??
    mirrorMaker(source, options) ??
    debeziumServer(source, options) ??
    connect(source, options);
  if (whole) return whole;
  const framework =
    cloudStream(source, options) ??
    springBoot(source, options) ??
    quarkus(source, options) ??
    micronaut(source, options);
  const readings = [
    framework,
    streams(source, options),
    camel(source, options),
    alpakka(source, options),
  ].filter((reading) => reading !== null);
  const drafts = readings.flatMap(({ producers }) => producers);
  const claimed = new Set(
    drafts.flatMap(({ scope, given }) => [...scope, ...given.map(({ entry }) => entry)]),
  );
  // In HOCON, a block that a framework's is built on is no client of its own.
  const bases = new Set(source.syntax === 'hocon' ? [...claimed].map((entry) => entry?.at) : []);
  const rest = source.entries.filter(
    (entry) => !claimed.has(entry) && !bases.has(entry.at) && !FRAMEWORK_KEY.test(entry.key),
  );
  const own = plain({ ...source, entries: rest }, options) as Reading;
  // Beside a framework, an application's own keys count only if they decide something and feed no placeholder.
  const isFed = (key: string): boolean => source.entries.some(({ value }) => value.includes(`\${${key}`));
  const decides = ({ name, entry }: Given): boolean =>
    (name === 'acks' || name === 'enable.idempotence') && entry !== undefined && !isFed(entry.written);
  const extra = own.producers.filter(({ given }) => readings.length === 0 || given.some(decides));
  // Spring Boot's producer with nothing but an address is not used where the application builds its own.
  const used = drafts.filter(
    ({ dialect, given }) =>
      extra.length === 0 || dialect !== 'spring-boot' || given.some(({ entry }) => entry),
  );
  const consumers = readings.flatMap((reading) => reading.consumers);
  return { producers: [...used, ...extra], consumers: consumers.length > 0 ? consumers : own.consumers };
}

/** The producers and consumers of one program, each with the doubts that its container has. */
export function readClients(given: Source, options: CheckOptions): Reading {
  const source = asOtherProgram(given) ?? given;
  const { producers, consumers } = readDialects(source, options);
  const all = source.entries
    .flatMap((entry) => (entry.doubt ? [{ ...entry.doubt, entry }] : []))
    .filter(({ code }) => code !== 'unseenInclude' || options.variables?.include !== '');
  const undecided = all.filter(({ code }, index) => all.findIndex((doubt) => doubt.code === code) === index);
  return {
    producers: producers.map((draft) => withRemarks(draft, { undecided })),
    consumers: consumers.map((draft) => withRemarks(draft, { undecided })),
  };
}
