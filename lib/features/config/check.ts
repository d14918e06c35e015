import { lastResort } from './containers/sightings';
import { ConfigError } from './error';
import { type Files, programFile, readFiles, withOwnLines } from './files';
import { applyProfiles, type Profiled } from './profiles';
import { type Judged, judgeProgram, readProgram, withItsConsumer, withItsProducer } from './program';
import { splitNames } from './text';
import { topicOf } from './topic';
import type { CheckOptions, ConfigCheck } from './types';

export const MAX_PRODUCERS = 100;

const unique = (names: string[]): string[] => [...new Set(names)];

/** Every client of the files. Lines are those of the joined text. */
export function judgeClients(
  { text, spans, programs }: Files,
  options: CheckOptions,
): Judged & { profiled: Profiled[] } {
  const profiled = programs.map((files) => applyProfiles(files, options));
  const recognised = profiled.map((each) => readProgram(each, options));
  const isSilent = recognised.every(
    ({ readings: [first] }) => !first?.producers.length && !first?.consumers.length,
  );
  const sources = recognised.map(({ source }) => source);
  const sighted = isSilent ? lastResort(spans[0]?.text ?? '', sources) : [];
  const read = [
    ...recognised,
    ...sighted.map((source) => readProgram(applyProfiles([programFile('', source)], options), options)),
  ];
  const drafts = read.flatMap(({ readings }) => readings[0]?.producers ?? []);
  if (drafts.length > MAX_PRODUCERS) throw new ConfigError('tooMany');
  const scope = drafts.flatMap((draft) => draft.scope);
  const onProducers = new Set(scope.filter(({ key }) => !/topic|replication/i.test(key)).map(({ at }) => at));
  const hints = read.flatMap(({ source }) => source.entries).filter(({ at }) => !onProducers.has(at));
  const topic = topicOf(text, hints, options);
  const judged = read.map((program) => judgeProgram(program, { text, options, topic }));
  const consumers = judged.flatMap((program) => program.consumers);
  const producers = judged
    .flatMap((program) => program.producers)
    .map((each) => withItsConsumer(each, consumers));
  return {
    profiled,
    producers,
    consumers: consumers.map((each, index) => withItsProducer(each, index, producers)),
  };
}

/** A slip in a profile's name would otherwise give the verdict of the shared settings. */
function refuseUnknownProfiles(profiled: Profiled[], profiles: string[], options: CheckOptions): void {
  const known = [...profiles, ...profiled.flatMap(({ mentioned }) => mentioned)];
  const unknown = splitNames(options.profile).find((name) => !known.includes(name));
  if (unknown !== undefined) throw new ConfigError('unknownProfile', 1, unknown, profiles);
}

/** Judges the clients in a configuration. Throws a ConfigError for a file that cannot be read. */
export function checkConfig(text: string, options: CheckOptions = {}): ConfigCheck {
  const files = readFiles(text, options);
  const { profiled, producers, consumers } = judgeClients(files, options);
  const profiles = unique(profiled.flatMap(({ named }) => named));
  refuseUnknownProfiles(profiled, profiles, options);
  const active = profiled.flatMap(({ named, active }) => (named.length > 0 ? active : []));
  const check: ConfigCheck = {
    profiles,
    activeProfiles: unique(active).filter((name) => name !== 'default'),
    cloudPlatforms: unique(profiled.flatMap(({ platforms }) => platforms)),
    hasConsumer: consumers.length > 0 || producers.some(({ draft }) => draft.hasConsumer),
    producers: producers.map(({ check }) => check),
    consumers: consumers.map(({ check }) => check),
  };
  return withOwnLines(check, files);
}
