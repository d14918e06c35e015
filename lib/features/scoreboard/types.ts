import type { Side } from '@/lib/features/matrix/rows';

export const PRESETS = ['defaults', 'safest'] as const;
export type Preset = (typeof PRESETS)[number];

/** The faults, by the side that they hit. */
export const COLUMNS = {
  producer: ['loseRequest', 'loseAck', 'loseAckOverlapping', 'crashLeader', 'crashLeaderBeforeAck'],
  consumer: ['crashBeforeCommit', 'crashAfterCommit', 'crashWhileBusy', 'loseOffsetCommit', 'freeze'],
} as const;
export type Column = (typeof COLUMNS)[Side][number];

/** The gravest first. The last two are errors that the program was told of. */
export const SCORE_HARMS = ['lost', 'duplicated', 'reordered', 'writtenDespiteError', 'failed'] as const;
export type ScoreHarm = (typeof SCORE_HARMS)[number];

/** One run of one client against one fault. */
export interface Score {
  fired: boolean;
  /** The transfers that each befell. */
  harms: Partial<Record<ScoreHarm, number[]>>;
  /** What a producer's requests showed. */
  wire?: { acks: string; idempotent: boolean };
  /** The wire showed one sequence number on different records. */
  sequenceReused?: true;
  /** The program ended by itself after the fault, and was started again. */
  restarted?: true;
  /** In English: why there is no verdict. */
  notJudged?: string;
}

export interface ScoredClient {
  name: string;
  language: string;
  version: string;
  /** In examples/. */
  folder: string;
  /** Settings and calls. None where the defaults are the safest, which then have no runs of their own. */
  safest: Record<Side, string[]>;
  scores: Record<Preset, Partial<Record<Column, Score[]>>>;
}

/** A recording on the local cluster. */
export interface Scoreboard {
  acklab: string;
  kafka: string;
  date: string;
  clients: ScoredClient[];
}
