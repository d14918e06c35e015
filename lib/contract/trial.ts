import type { RunEvent } from '@/lib/core/events/types';
import type { Trial } from '@/lib/features/trial/types';

/** A judged run that a cell or a finding points to. */
export interface TrialRun {
  number: number;
  events: RunEvent[];
  log: string[];
  /** The shell command that repeats it. It is only ever shown. */
  command: string;
}

export interface TrialUpdate {
  /** The command that starts the service. */
  service: string;
  trial: Trial;
  /** One that this socket does not have yet. A page keeps them all, since the server ends with the trial. */
  run?: TrialRun;
}
