import type { RunCommand } from '@/lib/contract/socket';
import type { EventOf } from '@/lib/core/events/types';
import type { RunResult } from '@/lib/core/judge/types';
import type { Scenario, Settings } from '@/lib/core/scenario/types';
import type { JudgedRun } from '@/lib/core/view/judged-run';
import type { RunView } from '@/lib/core/view/run-view';
import type { RequestError } from './socket';

/** A request or a commit at a breakpoint. `since` is when it was stopped, by `performance.now()`. */
export type Hold = EventOf<'held' | 'commit-held'> & { since: number };

/** A run as a page knows it. Every `JudgedRun` is one. */
export interface Run {
  /** Gone once there is a verdict. `stopping` and `healing` are the last stretch before it. */
  phase?: 'starting' | 'waiting' | 'running' | 'stopping' | 'healing' | 'failed';
  /** Changed in place; a new `Run` tells that it has. Null until the first event. */
  view: RunView | null;
  stream?: boolean;
  /** The producer is stopping or done, and the consumers still work, so their faults can still be pressed. */
  isConsuming?: boolean;
  armed?: EventOf<'armed'>['kinds'];
  hold?: Hold;
  /** The length of the long wait that is passing quickly. */
  foldedWaitMs?: number;
  /** How far the download of its client is, before it begins. */
  fetching?: string;
  /** What the latest unit was sent with. It stays the same object until a change takes effect. */
  inForce?: Settings;
  /** What this page has asked for, and no unit has been sent with yet. */
  wanted?: Settings;
  /** A command that the server is slow to answer. */
  awaited?: RunCommand['type'];
  /** The very scenario that this page started it with. */
  asked?: Scenario;
  /** A reload brought it back from its recording. */
  isRestored?: boolean;
  place?: number;
  result?: RunResult;
  error?: RequestError;
  /** Why the latest command was not taken. */
  refusal?: RequestError;
}

export const STARTING: Run = { phase: 'starting', view: null };

export function phaseOf(run: Run | undefined): NonNullable<Run['phase']> | 'judged' | 'empty' {
  return run ? (run.phase ?? 'judged') : 'empty';
}

export function isUnderWay(run: Run | undefined): boolean {
  return run?.phase !== undefined && run.phase !== 'failed';
}

/** A simulated run that is still being shown, and so can be skipped. */
export function isPlaying(run: Run | undefined): boolean {
  return isUnderWay(run) && run?.view?.environment.clock === 'simulated';
}

export function isJudged(run: Run | undefined): run is Run & JudgedRun {
  return Boolean(run?.result && run.view);
}
