import { commandEndText } from '@/lib/core/judge/own-client';
import { LIMITS } from '@/lib/limits';
import { linesOf } from '@/server/processes/lines';
import { ProcessGroup } from '@/server/processes/process-group';
import { environmentFor, type Surroundings, withPlaceholders } from '../command';
import { ServiceLog } from './service-log';

export type Printed = { lines: string[]; failure?: undefined } | { lines?: undefined; failure: string };

const failureOf = (flag: string, end: Awaited<ProcessGroup['ended']>): string =>
  `${flag} ended with ${end.error?.message ?? commandEndText(end)}.`;

const beyond = (flag: string, limit: string): Printed => ({
  failure: `${flag} printed more than ${limit}, which is the limit.`,
});

/** Runs the shell commands of one run. What they leave in the background ends with it. */
export class Shell {
  private readonly running = new Set<ProcessGroup>();
  private isClosed = false;

  constructor(
    private readonly surroundings: Surroundings,
    private readonly log: ServiceLog,
  ) {}

  /** Gives how it failed, if it did. Its output goes into the service's log. */
  async perform(flag: string, command: string): Promise<string | undefined> {
    const group = this.start(command, true);
    for (const stream of [group.process.stdout, group.process.stderr]) this.log.follow(stream, flag);
    const end = await group.exited;
    if (end.status === 0) return undefined;
    await group.kill();
    return failureOf(flag, end);
  }

  /** Gives the lines that it prints, without the empty ones. */
  async ask(flag: string, command: string): Promise<Printed> {
    const group = this.start(command, false);
    const complaints = new ServiceLog();
    const chunks: Buffer[] = [];
    let bytes = 0;
    complaints.follow(group.process.stderr, flag);
    group.process.stdout?.on('data', (chunk: Buffer) => {
      bytes += chunk.length;
      if (bytes <= LIMITS.commandOutputBytes) chunks.push(chunk);
      else void group.kill();
    });
    const end = await group.ended;
    this.running.delete(group);
    if (bytes > LIMITS.commandOutputBytes) return beyond(flag, `${LIMITS.commandOutputBytes / 1024 ** 2} MB`);
    if (end.status !== 0)
      return {
        failure: [failureOf(flag, end), ...complaints.lines.slice(-5).map((line) => `  ${line}`)].join('\n'),
      };
    const lines: string[] = [];
    for (const { text } of linesOf(Buffer.concat(chunks)))
      if (lines.push(text) > LIMITS.commandOutputLines)
        return beyond(flag, `${LIMITS.commandOutputLines.toLocaleString('en')} lines`);
    return { lines };
  }

  close(): Promise<unknown> {
    this.isClosed = true;
    return Promise.all([...this.running].map((group) => group.kill()));
  }

  private start(command: string, lingers: boolean): ProcessGroup {
    const { surroundings } = this;
    const options = { shell: true, env: environmentFor(surroundings) };
    const group = new ProcessGroup(
      withPlaceholders(command, surroundings),
      [],
      { ...options, stdio: ['ignore', 'pipe', 'pipe'] },
      lingers,
    );
    this.running.add(group);
    if (this.isClosed) void group.kill();
    return group;
  }
}
