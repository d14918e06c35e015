import type { Messages } from '@/lib/i18n';
import type { ConfigError } from '../error';
import type { CheckOptions, ConfigCheck } from '../types';

export interface FoundFile {
  /** With slashes. */
  path: string;
  /** The user asked for this very file, so it is checked whatever it looks like. */
  isNamed?: boolean;
  /** At most one byte more than a configuration may have. */
  read(): Promise<Uint8Array>;
}

export type SkipReason = keyof Messages['repository']['skip'];

export interface Skipped {
  path: string;
  reason: SkipReason;
  /** By its name it would have been checked, so it may hold a client. */
  isUnseen?: boolean;
}

/** A file, and those that its framework reads with it. */
export type FileSet = [FoundFile, ...FoundFile[]];

/** What one set of files gives with one choice of profiles. All of it has passed the screen. */
export type Configuration = {
  files: FileSet;
  /** With the real name of the profile, to check it again. Not to be shown. */
  options: CheckOptions;
  /** Set for a profile that is not active, and changes what a client gives. */
  profile?: string;
} & ({ check: ConfigCheck; error?: undefined } | { check?: undefined; error: ConfigError });

export interface Service {
  /** Its folder, or its file where no build file claims that. Empty for the folder that was given. */
  path: string;
  configurations: Configuration[];
}

export interface Survey {
  /** Those with a Kafka client, the gravest first. */
  services: Service[];
  skipped: Skipped[];
  /** How many files were looked at. */
  files: number;
  /** Those of the chosen profiles that some file names. */
  profiles: string[];
}
