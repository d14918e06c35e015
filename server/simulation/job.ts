// What passes between the process and a worker that simulates.
import type { LiveCommand } from '@/lib/contract/socket';
import type { RunResult } from '@/lib/core/judge/types';
import type { Scenario } from '@/lib/core/scenario/types';

export interface TimedCommand {
  /** On the run's clock, like an event's `t`. */
  atMs: number;
  command: LiveCommand;
}

export interface Job {
  scenario: Scenario;
  order: number;
  commands: TimedCommand[];
  limitMs: number;
  wantsEvents: boolean;
}

export type Report =
  /** A list of events as JSON, which crosses between threads faster than the objects do. */
  | { type: 'events'; json: string }
  | { type: 'command'; index: number; refusal?: string }
  | { type: 'judged'; result: RunResult }
  | { type: 'not-judged'; message: string };

/** Places in the memory that both threads share. Messages would not reach a thread that spins. */
export const SHARED = {
  /** The worker raises it whenever time has moved on. */
  pulse: 0,
  /** The process sets it to 1 to end the run. */
  cancelled: 1,
} as const;
