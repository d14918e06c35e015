import { closeSync, openSync } from 'node:fs';
import { devNull } from 'node:os';

/** One connection takes up to three in this process: the client's, and two of the proxy's. */
const HEADROOM = 16;

export function isOutOfDescriptors(error: unknown): boolean {
  const { code, cause } = error as NodeJS.ErrnoException;
  return code === 'EMFILE' || code === 'ENFILE' || (cause instanceof Error && isOutOfDescriptors(cause));
}

/** Throws if few are left. A listener without one drops a connection silently, which would look like a fault. */
export function checkSpareDescriptors(): void {
  const spares: number[] = [];
  try {
    while (spares.length < HEADROOM) spares.push(openSync(devNull, 'r'));
  } finally {
    for (const spare of spares) closeSync(spare);
  }
}
