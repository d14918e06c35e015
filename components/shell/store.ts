import { useSyncExternalStore } from 'react';

/** A value that lives outside React, and so outlasts a change of page. */
export class Store<Value extends object> {
  private readonly listeners = new Set<() => void>();

  constructor(private value: Value) {}

  readonly get = (): Value => this.value;

  readonly subscribe = (listener: () => void): (() => void) => {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  };

  update(changes: Partial<Value>): void {
    this.value = { ...this.value, ...changes };
    for (const listener of this.listeners) listener();
  }
}

export function useStore<Value extends object>(store: Store<Value>): Value {
  return useSyncExternalStore(store.subscribe, store.get);
}

/** Puts off making something until its first use, because the export is built where there is no window. */
export function lazily<Value>(make: () => Value): () => Value {
  let made: Value | undefined;
  return () => {
    made ??= make();
    return made;
  };
}
