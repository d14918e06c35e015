import { createHook } from 'node:async_hooks';
import { setTimeout as sleep } from 'node:timers/promises';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import type { ClockKind } from '@/lib/core/events/types';
import { embeddedCluster } from '@/server/cluster/embedded/embedded-cluster';
import { startServer } from '@/server/web/server';
import type { Measurement } from './measurement';
import { posterTo, withServer } from './served';

const WARM_UPS = 200;
const RUNS = 2000;
const MOST_GROWTH = 1.1;
/** Long enough for KafkaJS's last back-off, and for the HTTP client's idle connection, to end. */
const QUIET_MS = 6000;
const MOST_WAIT_MS = 250;

const quick = { 'retry.backoff.ms': 1 };
const COMMON = [
  { producer: quick, faults: [{ kind: 'lose-ack', message: 3 }] },
  { producer: { ...quick, 'enable.idempotence': true }, faults: [{ kind: 'crash-producer', message: 3 }] },
  { producer: { 'transactional.id': 't' }, faults: [{ kind: 'abort-transaction', message: 3 }] },
];
const SLOW = [
  { consumer: { commit: 'transaction' }, faults: [{ kind: 'crash-consumer', message: 3 }] },
  { producer: { acks: 1, retries: 30 }, faults: [{ kind: 'crash-leader', message: 3 }] },
  { producer: quick, faults: [{ kind: 'outage', message: 3, ms: 20 }] },
];

/** Counts sockets, ports and timers, also those that would not keep the process alive. */
function countHandles(): { count(): number; stop(): void } {
  const alive = new Set<number>();
  const hook = createHook({
    init: (id, type) => void (['Timeout', 'TCPWRAP', 'TCPSERVERWRAP'].includes(type) && alive.add(id)),
    destroy: (id) => void alive.delete(id),
  }).enable();
  return { count: () => alive.size, stop: () => hook.disable() };
}

/** The simulating threads have heaps of their own, which are capped; this is the heap of the server. */
async function flatMemory(clock: ClockKind): Promise<Measurement> {
  setFlagsFromString('--expose-gc');
  const collect: () => void = runInNewContext('gc');
  const handles = countHandles();
  const server = await startServer({
    host: '127.0.0.1',
    port: 0,
    clusters: [embeddedCluster()],
    clock,
    pages: () => () => undefined,
  });
  const post = posterTo(`http://127.0.0.1:${server.port}`);
  const after = async (runs: number): Promise<{ mb: number; handles: number }> => {
    for (let run = 0; run < runs; run++) await post((run % 50 === 0 ? SLOW : COMMON)[run % 3] ?? {});
    await sleep(QUIET_MS);
    collect();
    await sleep(100);
    const { heapUsed, external } = process.memoryUsage();
    return { mb: (heapUsed + external) / 2 ** 20, handles: handles.count() };
  };
  const warm = await after(WARM_UPS);
  const end = await after(RUNS);
  handles.stop();
  await server.close();
  return {
    name: `The server after ${RUNS.toLocaleString('en')} runs in a row, on the ${clock} clock`,
    figures: `${warm.mb.toFixed(1)} to ${end.mb.toFixed(1)} MB in use; ${warm.handles} to ${end.handles} sockets, ports and timers`,
    target: `${MOST_GROWTH} times, and none more`,
    met: end.mb <= warm.mb * MOST_GROWTH && end.handles <= warm.handles,
  };
}

function largeResult(): Promise<Measurement> {
  return withServer(async ({ address, post }) => {
    const faults = [{ kind: 'fail-after-write', probability: 1, error: 'MESSAGE_TOO_LARGE' }];
    let done = false;
    let longestMs = 0;
    await post({});
    const large = post({ application: { messages: 100_000, batchSize: 100 }, faults }).finally(() => {
      done = true;
    });
    while (!done) {
      const began = performance.now();
      await (await fetch(`${address}/api/health`)).text();
      longestMs = Math.max(longestMs, performance.now() - began);
    }
    return {
      name: `The longest wait of others while a result with ${(await large).verdict.log.writtenDespiteError.length.toLocaleString('en')} anomalies is made and written`,
      figures: `${longestMs.toFixed(0)} ms`,
      target: `${MOST_WAIT_MS} ms`,
      met: longestMs <= MOST_WAIT_MS,
    };
  });
}

export async function endurance(): Promise<Measurement[]> {
  return [await flatMemory('simulated'), await flatMemory('real'), await largeResult()];
}
