import type { RunEvent } from '@/lib/core/events/types';
import { NotJudgedError } from '@/lib/core/judge/not-judged';
import type { RunResult } from '@/lib/core/judge/types';
import { LIMITS } from '@/lib/limits';
import { type FileOutcome, fileCase, junitOutput, writeJunit } from './junit';
import { refuseOverwriting } from './output-file';
import { printFailure } from './print';
import type { OutputFlags } from './verdict-output';

/** Holds a run's events for its stories and its recording, or none once it has grown too long for them. */
export function eventRecorder(flags: OutputFlags): { record(event: RunEvent): void; recorded(): RunEvent[] } {
  const events: RunEvent[] = [];
  let isTooLong = false;
  const record = (event: RunEvent): void => {
    isTooLong ||=
      events.length >= LIMITS.recordedEvents ||
      (event.type === 'unit-begun' && event.last > LIMITS.recordedMessages);
    if (isTooLong || event.type === 'started') events.length = 0;
    if (!isTooLong) events.push(event);
  };
  const recorded = (): RunEvent[] => {
    if (!isTooLong || !flags.events) return events;
    const [messages, most] = [LIMITS.recordedMessages, LIMITS.recordedEvents].map((limit) =>
      limit.toLocaleString('en'),
    );
    throw new NotJudgedError(`With --events the limit is ${messages} messages and ${most} events.`);
  };
  return { record, recorded };
}

/** Judges one file after another. One that gets no verdict is reported, and has its place in the JUnit report too. */
export async function judgeFiles<File extends string | undefined>(
  { files, inputs, signal }: { files: File[]; inputs: string[]; signal?: AbortSignal },
  { junit, json, events }: OutputFlags,
  judge: (file: File) => Promise<RunResult>,
): Promise<void> {
  if (junit !== undefined) await refuseOverwriting(junitOutput(junit), inputs);
  const outcomes: FileOutcome[] = [];
  for (const file of files) {
    if (signal?.aborted) break;
    const name = file ?? 'acklab proxy';
    try {
      outcomes.push({ file: name, result: await judge(file) });
    } catch (error) {
      printFailure(file, error, json || events);
      outcomes.push({ file: name, error });
    }
  }
  if (junit !== undefined) await writeJunit(junit, outcomes.map(fileCase));
}
