import type { z } from 'zod';
import type { ClientId } from '@/lib/core/clients/types';
import type { FaultAction, FaultKind, REQUEST_KINDS } from '@/lib/core/faults/catalogue';
import type * as settings from './settings';

export type TopicSettings = z.output<typeof settings.topic>;
export type ProducerSettings = z.output<typeof settings.producer>;
export type ApplicationSettings = z.output<typeof settings.application>;
export type ConsumerSettings = z.output<typeof settings.consumer>;
export type NetworkSettings = z.output<typeof settings.network>;
export type Acks = ProducerSettings['acks'];

/** The settings that a change may alter while a run goes on. */
export interface Settings {
  producer: ProducerSettings;
  application: ApplicationSettings;
  network: NetworkSettings;
}

export type ClientSettings = Settings & { client: ClientId; consumer?: ConsumerSettings };

export type Change = { message: number } & { [Name in keyof Settings]?: Partial<Settings[Name]> };

/** Exactly one of `message` and `probability` is set. Without `times`, a fault by probability has no limit. */
export interface FaultTrigger {
  message?: number;
  probability?: number;
  times?: number;
  /** For a program of the user's: it hits only what is written to this topic, or read from it. */
  topic?: string;
}

export type RequestKind = (typeof REQUEST_KINDS)[number];

export type Fault = FaultAction & FaultTrigger;
export type FaultOf<Kind extends FaultKind> = Extract<FaultAction, { kind: Kind }> & FaultTrigger;

export const VERDICT_LISTS = {
  log: ['lost', 'duplicated', 'reordered', 'failed', 'writtenDespiteError', 'aborted'],
  output: ['lost', 'duplicated', 'phantom'],
  ledger: ['lost', 'duplicated', 'phantom', 'deadLettered'],
} as const;

export type VerdictPart = keyof typeof VERDICT_LISTS;
export type ListOf<Part extends VerdictPart> = (typeof VERDICT_LISTS)[Part][number];

export type Expectation = { [Part in VerdictPart]?: Partial<Record<ListOf<Part>, number[] | 'any'>> } & {
  sent?: number;
  /** The exit status of the user's program. */
  command?: number | 'any';
};

/** A scenario with its defaults filled in. It is itself valid input for `parseScenario`. */
export interface Scenario extends Settings {
  version: 1;
  title: string;
  seed: number;
  client: ClientId;
  topic: TopicSettings;
  consumer?: ConsumerSettings;
  changes: Change[];
  faults: Fault[];
  expect: Expectation;
}
