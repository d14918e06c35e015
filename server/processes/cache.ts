import { existsSync, rmSync } from 'node:fs';
import { mkdir, rename } from 'node:fs/promises';
import { join } from 'node:path';
import envPaths from 'env-paths';
import { onExit } from 'signal-exit';
import { NotJudgedError } from '@/lib/core/judge/not-judged';

export type Progress = (line: string) => void;

const filling = new Map<string, Promise<void>>();

export function cacheFolder(name: string): string {
  return join(envPaths('acklab', { suffix: '' }).cache, name);
}

/** The folder appears whole or not at all, also when two acklabs fill it at once. */
async function publish(folder: string, fill: (partial: string) => Promise<void>): Promise<void> {
  const partial = `${folder}.${process.pid}.part`;
  const remove = (): void => rmSync(partial, { recursive: true, force: true, maxRetries: 10 });
  const forgetExitHook = onExit(remove, { alwaysLast: true });
  try {
    await mkdir(partial, { recursive: true });
    await fill(partial);
    await rename(partial, folder);
  } catch (error) {
    if (existsSync(folder)) return;
    if (error instanceof NotJudgedError) throw error;
    throw new NotJudgedError(`Nothing could be stored in ${folder}: ${(error as Error).message}`);
  } finally {
    if (existsSync(partial)) remove();
    forgetExitHook();
    filling.delete(folder);
  }
}

/** A folder in the user's cache, which `fill` fills the first time. */
export async function cached(name: string, fill: (partial: string) => Promise<void>): Promise<string> {
  const folder = cacheFolder(name);
  if (existsSync(folder)) return folder;
  const filled = filling.get(folder) ?? publish(folder, fill);
  filling.set(folder, filled);
  await filled;
  return folder;
}
