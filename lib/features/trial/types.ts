import type { Fault, Scenario } from '@/lib/core/scenario/types';
import type { Harm } from '@/lib/core/view/anomalies';
import type { JudgedRun } from '@/lib/core/view/judged-run';
import type { DiagnosedFinding } from '@/lib/explain/diagnosis/diagnose';
import type { Messages } from '@/lib/i18n';

export type RowName = keyof Messages['trial']['row'];
export type TrialGap = keyof Messages['trial']['gap'];
export type Place = keyof Messages['trial']['place'];

/**
 * `broken`: it lost or doubled something. `allowed`: only what --allow names. `same`: the fault would meet the very
 * commit that it met early. `not-covered`: the service cannot run twice at once.
 */
export type CellState = keyof Messages['trial']['state'];

export interface ServiceRun extends JudgedRun {
  /** The last lines that the service printed. */
  log: string[];
}

/** One plan, and how it has fared. */
export interface TrialCell {
  faults: Fault[];
  state: CellState;
  /** The number of its run, from 1, once that has begun. */
  run?: number;
  /** All that its verdict lists, the gravest first. */
  harms: { harm: Harm; count: number }[];
  /** In English: why it has no verdict. */
  reason?: string;
}

export interface TrialRow {
  name: RowName;
  cells: Record<Place, TrialCell>;
}

/** A cause of a loss or a duplicate, with the smallest plan that was seen to show it. */
export interface TrialFinding extends DiagnosedFinding {
  /** Its `expect` is what the runs of this plan had in common. */
  scenario: Scenario;
  /** The number of the run that `messages` are of. */
  run: number;
  /** Of the runs of this very plan. */
  shown: { times: number; of: number };
  isAllowed: boolean;
}

/** All of a trial so far, as plain data. */
export interface Trial {
  phase: 'learning' | 'trying' | 'confirming' | 'done';
  /** The run without faults. */
  baseline: TrialCell;
  /** Empty until the baseline has shown what applies. */
  rows: TrialRow[];
  findings: TrialFinding[];
  notCovered: TrialGap[];
  /** In English: why no fault could be tried. */
  failure?: string;
}

export interface RunRequest {
  number: number;
  /** False once a loss is known: a missing message is then not waited for as long. */
  isPatient: boolean;
}

/** All that a trial knows of the world. It rejects with a NotJudgedError if there is no verdict. */
export type ServiceRunner = (scenario: Scenario, request: RunRequest) => Promise<ServiceRun>;
