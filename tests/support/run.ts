import { EventEmitter, on } from 'node:events';
import { expect } from 'vitest';
import { parseScenario } from '@/lib/core/scenario/parse';
import { embeddedCluster } from '@/server/cluster/embedded/embedded-cluster';
import { Run } from '@/server/run/run';
import { runPlanned } from '@/server/simulation/planned-run';

export const CLEAN_LOG = {
  lost: [],
  duplicated: [],
  reordered: [],
  failed: [],
  writtenDespiteError: [],
  aborted: [],
};

export const CLEAN_OUTPUT = { lost: [], duplicated: [], phantom: [] };
export const CLEAN_LEDGER = { ...CLEAN_OUTPUT, deadLettered: [] };

/** Starts a run on the embedded cluster and the real clock, with a way to wait for its events. */
export function start(written, options = {}) {
  const events = [];
  const emitter = new EventEmitter().setMaxListeners(0);
  const run = new Run(parseScenario(written, { endless: options.stream }), {
    cluster: embeddedCluster(),
    ...options,
    onEvent: (event) => {
      if (event.type === 'started') events.length = 0;
      events.push(event);
      options.onEvent?.(event);
      emitter.emit(event.type, event);
    },
  });
  const next = async (type, matches = () => true) => {
    for await (const [event] of on(emitter, type)) if (matches(event)) return event;
  };
  return { run, events, next, of: (type) => events.filter((event) => event.type === type) };
}

/** Runs a scenario to its verdict, simulated unless `options` say otherwise, and proves that each of its faults fired. */
export async function play(written, options = {}) {
  const events = [];
  const onEvent = (event) => {
    if (event.type === 'started') events.length = 0;
    events.push(event);
    options.onEvent?.(event);
  };
  const result = await runPlanned(parseScenario(written), {
    cluster: embeddedCluster(),
    ...options,
    onEvent,
  });
  const of = (type) => events.filter((event) => event.type === type);
  expect(result.faults.filter(({ fired }) => fired === 0)).toEqual([]);
  return { ...result, events, of, codes: result.warnings.map(({ code }) => code) };
}
