import type { z } from 'zod';
import { create, type StoreApi, type UseBoundStore } from 'zustand';

/** A value in the browser's storage. It is for convenience only: where storage is blocked, pages start afresh. */
export interface Stored<Value> {
  /** Undefined also if something else stands under the key. */
  read(): Value | undefined;
  /** Writes what the schema knows of it. A value that could not be read back leaves the last one in place. */
  write(value: Value): void;
}

/** `local` outlasts the tab; `session` only a reload. */
export function stored<Value extends object>(
  shelf: 'local' | 'session',
  key: string,
  schema: z.ZodType<Value>,
): Stored<Value> {
  return {
    read(): Value | undefined {
      try {
        return schema.parse(JSON.parse(window[`${shelf}Storage`].getItem(key) ?? ''));
      } catch {
        return undefined;
      }
    },
    write(value): void {
      try {
        window[`${shelf}Storage`].setItem(key, JSON.stringify({ version: 1, ...schema.parse(value) }));
      } catch {
        // Refused, blocked or full: the page works on, and forgets at the next load.
      }
    },
  };
}

/** A store that outlasts a reload. zustand's `persist` would write another shape, and read it unchecked. */
export function createStored<State extends object>(
  { read, write }: Stored<Partial<NoInfer<State>>>,
  initial: State,
): UseBoundStore<StoreApi<State>> {
  const store = create<State>(() => ({ ...initial, ...read() }));
  store.subscribe(write);
  return store;
}
