import { execFileSync } from 'node:child_process';

/** A thread cannot load the sources, and a test of an older bundle would prove nothing. This takes a moment only. */
export function setup() {
  execFileSync(process.execPath, ['scripts/ensure.mjs', '--worker'], { stdio: 'inherit' });
}
