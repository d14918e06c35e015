import { checkConfig } from './check';
import { ConfigError } from './error';
import { type Fix, proposeFix } from './fix';
import { inputOf } from './open-files';
import { Screen } from './privacy/screen';
import { withoutMessage } from './privacy/without-message';
import { type Proof, proofsFor } from './proofs';
import type { CheckOptions, ConfigCheck, ConfigFile, ProducerCheck, VersionAnswer } from './types';

/** What the pages show of a check. All of it has passed the screen. */
export interface Judged {
  error?: ConfigError;
  check?: ConfigCheck;
  producer?: ProducerCheck;
  proofs: Proof[];
  /** For settings that the client refuses, which have no proof. */
  repair?: Fix | null;
  /** The framework's releases to choose from, also once one is chosen. */
  releases: VersionAnswer[];
  /** The placeholders that have no value, or got theirs from the user. Only the label may be shown. */
  variables: { name: string; label: string }[];
}

const NOTHING = { proofs: [], releases: [], variables: [] };

function judge(text: string, options: CheckOptions, wanted: number, discreet: boolean): Judged {
  const real = checkConfig(text, options);
  const screen = new Screen(text, options, discreet);
  const check = screen.check(real);
  const index = wanted < real.producers.length ? wanted : 0;
  const producer = real.producers[index];
  if (!producer) return { ...NOTHING, check };
  const shown = (fix: Fix | null): Fix | null => fix && screen.fix(fix);
  const withoutRelease = options.frameworkVersion
    ? checkConfig(text, { ...options, frameworkVersion: undefined })
    : real;
  const names = [
    ...Object.entries(options.variables ?? {}).flatMap(([name, value]) => (value ? name : [])),
    ...producer.missing.flatMap(({ detail }) => detail ?? []),
  ];
  return {
    check,
    producer: check.producers[index],
    proofs: proofsFor(text, options, index, producer).map((proof) => ({ ...proof, fix: shown(proof.fix) })),
    repair: producer.guarantee === 'refused' ? shown(proposeFix(text, options, index)) : null,
    releases: withoutRelease.producers[index]?.byVersion ?? [],
    variables: [...new Set(names)].map((name) => ({ name, label: screen.phrase(name) })),
  };
}

/** `index` chooses the producer. */
export function judgeFiles(
  files: ConfigFile[],
  options: CheckOptions,
  index: number,
  discreet: boolean,
): Judged {
  if (files.every(({ text }) => text.trim() === '')) return NOTHING;
  const input = inputOf(files, options);
  try {
    return judge(...input, index, discreet);
  } catch (error) {
    if (!(error instanceof ConfigError)) throw withoutMessage(error as Error);
    // An edit has taken away a profile that was chosen.
    if (error.code === 'unknownProfile' && options.profile)
      return judgeFiles(files, { ...options, profile: undefined }, index, discreet);
    return { ...NOTHING, error: new Screen(...input, discreet).error(error) };
  }
}
