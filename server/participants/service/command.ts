import type { StdioOptions } from 'node:child_process';
import { ProcessGroup } from '@/server/processes/process-group';

/** How long a program gets to flush and close after it was asked to end. */
export const GRACE_MS = 5000;

/** What a command of the user's is told, in its environment and by `{name}` in its words. */
export interface Surroundings {
  bootstrap: string;
  dir?: string;
  instance?: number;
}

export function withPlaceholders(text: string, { bootstrap, dir }: Surroundings): string {
  return text.replace(/\{(bootstrap|dir)\}/g, (whole, name) => (name === 'dir' ? (dir ?? whole) : bootstrap));
}

/** Then no other run can have left anything in what it reads. */
export function usesOwnFolder(shellCommand: string): boolean {
  return /\{dir\}|ACKLAB_DIR/.test(shellCommand);
}

export function environmentFor({ bootstrap, dir, instance }: Surroundings): NodeJS.ProcessEnv {
  return {
    ...process.env,
    KAFKA_BOOTSTRAP_SERVERS: bootstrap,
    ...(dir && { ACKLAB_DIR: dir }),
    ...(instance && { ACKLAB_INSTANCE: String(instance) }),
  };
}

/** Starts the user's command, with no shell. */
export function startCommand(
  command: string[],
  surroundings: Surroundings,
  stdio?: StdioOptions,
): ProcessGroup {
  const [program = '', ...args] = command.map((word) => withPlaceholders(word, surroundings));
  return new ProcessGroup(program, args, { stdio, env: environmentFor(surroundings) });
}

export function whyNotStarted([program]: string[], error: NodeJS.ErrnoException): string {
  return `${program} could not be started: ${error.code === 'ENOENT' ? 'there is no such program' : error.message}`;
}
