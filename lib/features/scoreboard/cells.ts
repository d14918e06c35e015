import type { Side } from '@/lib/features/matrix/rows';
import {
  COLUMNS,
  type Column,
  type Preset,
  SCORE_HARMS,
  type Score,
  type ScoredClient,
  type ScoreHarm,
} from './types';

/** `noAck`: the fault needs an ack, and the client asks for none. */
export type ScoreOutcome = ScoreHarm | 'notJudged' | 'notFired' | 'noAck' | 'intact';

const GRAVEST_FIRST: ScoreOutcome[] = [...SCORE_HARMS, 'notJudged', 'notFired', 'noAck', 'intact'];

/** It says nothing about safety. */
export function isOpen(outcome: ScoreOutcome): outcome is 'notJudged' | 'notFired' | 'noAck' {
  return outcome === 'notJudged' || outcome === 'notFired' || outcome === 'noAck';
}

export function sideOf(column: Column): Side {
  return COLUMNS.producer.some((one) => one === column) ? 'producer' : 'consumer';
}

/** The gravest thing that a run showed. Only one whose fault fired is `intact`. */
export function outcomeOf({ fired, harms, wire, notJudged }: Score): ScoreOutcome {
  if (notJudged !== undefined) return 'notJudged';
  const harmless = fired ? 'intact' : wire?.acks === '0' ? 'noAck' : 'notFired';
  return SCORE_HARMS.find((harm) => harms[harm]) ?? harmless;
}

export interface ScoreCell {
  scores: Score[];
  /** The gravest of its runs, and how many of them showed that. */
  outcome: ScoreOutcome;
  times: number;
}

export function cellOf(client: ScoredClient, preset: Preset, column: Column): ScoreCell {
  const ran = client.safest[sideOf(column)].length > 0 ? preset : 'defaults';
  const scores = client.scores[ran][column] ?? [];
  const outcomes = scores.map(outcomeOf);
  const outcome = GRAVEST_FIRST.find((one) => outcomes.includes(one)) ?? 'notJudged';
  return { scores, outcome, times: outcomes.filter((one) => one === outcome).length };
}

/** Timing decides it. */
export function varies({ scores, times }: ScoreCell): boolean {
  return times < scores.length;
}
