import type { Command } from 'commander';
import { EVENTS_VERSION } from '@/lib/core/events/migrations';
import type { RunEvent } from '@/lib/core/events/types';
import { mismatches, obstacleOf } from '@/lib/core/judge/expectation';
import { NotJudgedError } from '@/lib/core/judge/not-judged';
import type { Recording, RunResult } from '@/lib/core/judge/types';
import { LIMITS } from '@/lib/limits';
import { EXIT, raiseExitStatus } from './exit';
import { printWarnings } from './print';
import { resultText } from './result-text';

export interface OutputFlags {
  json?: boolean;
  events?: boolean;
  junit?: string;
}

export function addOutputOptions(command: Command): Command {
  return command
    .option('--json', 'print each result as one line of JSON')
    .option('--events', 'print JSON with the events too: a recording')
    .option('--junit <file>', 'also write a JUnit XML report');
}

/** A recording that acklab could not open again is not written. */
export function recordingJson(result: RunResult, events: RunEvent[]): string {
  const recording: Recording = { ...result, eventsVersion: EVENTS_VERSION, events };
  const json = JSON.stringify(recording);
  if (Buffer.byteLength(json) < LIMITS.recordingBytes) return json;
  throw new NotJudgedError(`The recording would pass the limit of ${LIMITS.recordingBytes / 1024 ** 2} MB.`);
}

/** Prints the result in the form that was asked for, and raises the exit status to match. */
export function printVerdict(
  result: RunResult,
  events: RunEvent[],
  flags: OutputFlags,
  stories: () => string[],
): void {
  if (flags.events) console.log(recordingJson(result, events));
  else console.log(flags.json ? JSON.stringify(result) : resultText(result, stories()));
  printWarnings(result);
  if (mismatches(result).length > 0) raiseExitStatus(EXIT.unmet);
  if (obstacleOf(result)) raiseExitStatus(EXIT.notJudged);
}
