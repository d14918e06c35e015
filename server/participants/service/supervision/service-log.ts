import type { Readable } from 'node:stream';
import { stripVTControlCharacters } from 'node:util';
import { LIMITS } from '@/lib/limits';
import { withoutPasswords } from '@/server/processes/passwords';

const LINES_IN_A_MESSAGE = 15;

/** The last lines that a service has printed, and between them what acklab has done to it. */
export class ServiceLog {
  readonly lines: string[] = [];

  /** `echo` gets the output as it comes. */
  constructor(private readonly echo?: (text: string) => void) {}

  follow(stream: Readable | null, source: string): void {
    let begun = '';
    stream?.setEncoding('utf8').on('data', (text: string) => {
      this.echo?.(text);
      const lines = (begun + text).split('\n');
      begun = lines.pop()?.slice(0, LIMITS.logLineLength) ?? '';
      for (const line of lines.slice(-LIMITS.logLines)) this.add(source, line);
    });
    stream?.once('close', () => this.add(source, begun));
  }

  add(source: string, text: string): void {
    const line = withoutPasswords(stripVTControlCharacters(text.slice(0, LIMITS.logLineLength)))
      .replace(/\p{Cc}/gu, ' ')
      .trimEnd();
    if (line && this.lines.push(`[${source}] ${line}`) > LIMITS.logLines) this.lines.shift();
  }

  /** The cause, and below it the last lines. */
  after(cause: string): string {
    const last = this.lines.slice(-LINES_IN_A_MESSAGE).map((line) => `  ${line}`);
    return last.length > 0 ? [cause, 'The last lines:', ...last].join('\n') : `${cause} It printed nothing.`;
  }
}
