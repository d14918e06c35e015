import { NotJudgedError } from '@/lib/core/judge/not-judged';
import { InputError } from './input-error';

export const EXIT = { done: 0, unmet: 1, badInput: 2, notJudged: 3 } as const;

export function progress(line: string): void {
  process.stderr.write(`${line}\n`);
}

/** With several files, the highest status counts. */
export function raiseExitStatus(status: number): void {
  process.exitCode = Math.max(Number(process.exitCode ?? 0), status);
}

/** Tells the user what went wrong, and raises the exit status to match. Only a bug of acklab's gets a stack. */
export function reportFailure(error: unknown, prefix = ''): void {
  const expected = error instanceof InputError || error instanceof NotJudgedError;
  progress(`${prefix}${expected ? error.message : ((error as Error).stack ?? error)}`);
  raiseExitStatus(error instanceof InputError ? EXIT.badInput : EXIT.notJudged);
}
