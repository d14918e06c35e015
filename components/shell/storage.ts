import type { z } from 'zod';

/** `local` outlasts the tab; `session` only a reload. */
type Shelf = 'local' | 'session';

/** For conveniences only: where storage is blocked, or holds something else, the page starts afresh. */
export function recall<Value>(shelf: Shelf, key: string, schema: z.ZodType<Value>): Value | undefined {
  try {
    return schema.parse(JSON.parse(window[`${shelf}Storage`].getItem(key) ?? ''));
  } catch {
    return undefined;
  }
}

export function remember<Value extends { version: number }>(shelf: Shelf, key: string, value: Value): void {
  try {
    window[`${shelf}Storage`].setItem(key, JSON.stringify(value));
  } catch {
    // Blocked or full: the page works on, and forgets at the next load.
  }
}
