import type { CheckedClient } from './behaviour';
import { checkConfig } from './check';
import { type ConsumerFix, proposeConsumerFix } from './consumer-fix';
import { type ConsumerProof, consumerProofsFor } from './consumer-proofs';
import type { Role } from './containers/source';
import { ConfigError } from './error';
import { type Fix, proposeFix } from './fix';
import { inputOf } from './open-files';
import { Screen } from './privacy/screen';
import { withoutMessage } from './privacy/without-message';
import { type Proof, proofsFor } from './proofs';
import type {
  CheckOptions,
  ConfigCheck,
  ConfigFile,
  ConsumerCheck,
  ProducerCheck,
  VersionAnswer,
} from './types';

/** What the pages show of a check. All of it has passed the screen. */
export interface Judged {
  error?: ConfigError;
  check?: ConfigCheck;
  /** Which of the two was chosen. The other is the one that stands beside it, or else the file's first. */
  role?: Role;
  producer?: ProducerCheck;
  proofs: Proof[];
  /** The fix that has no proof: for settings that the client refuses, and for a framework that does not flush. */
  repair?: Fix | null;
  consumer?: ConsumerCheck;
  consumerProofs: ConsumerProof[];
  consumerRepair?: ConsumerFix | null;
  /** The framework's releases to choose from, also once one is chosen. */
  releases: VersionAnswer[];
  /** The placeholders that have no value, or got theirs from the user. Only the label may be shown. */
  variables: { name: string; label: string }[];
}

/** One of a file's producers or consumers. Without a choice, or if that client has gone, its first is shown. */
export interface ClientChoice {
  role: Role;
  index: number;
}

const NOTHING = { proofs: [], consumerProofs: [], releases: [], variables: [] };

function producerPart(
  text: string,
  options: CheckOptions,
  real: ConfigCheck,
  index: number,
  screen: Screen,
): Partial<Judged> {
  const producer = real.producers[index];
  if (!producer) return {};
  const shown = (fix: Fix | null): Fix | null => fix && screen.fix(fix);
  const withoutRelease = options.frameworkVersion
    ? checkConfig(text, { ...options, frameworkVersion: undefined })
    : real;
  return {
    proofs: proofsFor(text, options, index, producer).map((proof) => ({ ...proof, fix: shown(proof.fix) })),
    repair:
      producer.guarantee === 'refused' || producer.effective?.isUnflushed
        ? shown(proposeFix(text, options, index))
        : null,
    releases: withoutRelease.producers[index]?.byVersion ?? [],
  };
}

function consumerPart(
  text: string,
  options: CheckOptions,
  real: ConfigCheck,
  index: number,
  screen: Screen,
): Partial<Judged> {
  const consumer = real.consumers[index];
  if (!consumer) return {};
  const shown = (fix: ConsumerFix | null): ConsumerFix | null => fix && screen.consumerFix(fix);
  const proofs = consumerProofsFor(text, options, index, consumer);
  return {
    consumerProofs: proofs.map((proof) => ({ ...proof, fix: shown(proof.fix) })),
    consumerRepair: consumer.guarantee === 'refused' ? shown(proposeConsumerFix(text, options, index)) : null,
  };
}

function judge(
  text: string,
  options: CheckOptions,
  wanted: ClientChoice | undefined,
  discreet: boolean,
): Judged {
  const real = checkConfig(text, options);
  const screen = new Screen(text, options, discreet);
  const check = screen.check(real);
  const { producers } = real;
  const first: ClientChoice = { role: producers.length > 0 ? 'producer' : 'consumer', index: 0 };
  const { role, index } = wanted && real[`${wanted.role}s`][wanted.index] ? wanted : first;
  const chosen = real[`${role}s`][index];
  if (!chosen) return { ...NOTHING, check };
  const isProducer = role === 'producer';
  const reading = isProducer ? (producers[index]?.consumer.index ?? 0) : index;
  const sending = isProducer
    ? index
    : Math.max(
        0,
        producers.findIndex(({ consumer }) => consumer.index === reading),
      );
  const names = [
    ...Object.entries(options.variables ?? {}).flatMap(([name, value]) => (value ? name : [])),
    ...chosen.missing.flatMap(({ detail }) => detail ?? []),
  ];
  return {
    ...NOTHING,
    check,
    role,
    producer: check.producers[sending],
    consumer: check.consumers[reading],
    ...producerPart(text, options, real, sending, screen),
    ...consumerPart(text, options, real, reading, screen),
    variables: [...new Set(names)].map((name) => ({ name, label: screen.phrase(name) })),
  };
}

export function chosenOf({
  role,
  producer,
  consumer,
}: Pick<Judged, 'role' | Role>): CheckedClient | undefined {
  return role === 'consumer' ? consumer : producer;
}

/** `index` chooses among the producers, and after them the consumers. */
export function judgeFiles(
  files: ConfigFile[],
  options: CheckOptions,
  wanted: ClientChoice | undefined,
  discreet: boolean,
): Judged {
  if (files.every(({ text }) => text.trim() === '')) return NOTHING;
  const input = inputOf(files, options);
  try {
    return judge(...input, wanted, discreet);
  } catch (error) {
    if (!(error instanceof ConfigError)) throw withoutMessage(error as Error);
    // An edit has taken away a profile that was chosen.
    if (error.code === 'unknownProfile' && options.profile)
      return judgeFiles(files, { ...options, profile: undefined }, wanted, discreet);
    return { ...NOTHING, error: new Screen(...input, discreet).error(error) };
  }
}
