import type { RunResult } from '@/lib/core/judge/types';
import { progress, reportFailure } from './exit';
import { InputError } from './input-error';
import { numberList, printable } from './result-text';

const prefixFor = (file: string | undefined): string => (file === undefined ? '' : `${file}: `);

export function printWarnings({ file, warnings }: RunResult): void {
  for (const { message, messages } of warnings) {
    progress(
      `${prefixFor(file)}warning: ${printable(message)}${messages.length > 0 ? ` (messages: ${numberList(messages)})` : ''}`,
    );
  }
}

/** For a file that got no verdict. With JSON it still has its line, so that results and files keep in step. */
export function printFailure(file: string | undefined, error: unknown, json = false): void {
  const badInput = error instanceof InputError;
  reportFailure(error, badInput ? '' : `${prefixFor(file)}not judged: `);
  const code = badInput ? 'bad-input' : 'not-judged';
  if (json)
    console.log(JSON.stringify({ version: 1, file, error: { code, message: (error as Error).message } }));
}
