// Runs one scenario again and again, each time with one more free file descriptor, and prints how each ended.
import { closeSync, openSync } from 'node:fs';
import { devNull } from 'node:os';
import { parseScenario } from '@/lib/core/scenario/parse';
import { embeddedCluster } from '@/server/cluster/embedded/embedded-cluster';
import { runScenario } from '@/server/run/run';

const scenario = parseScenario({
  producer: { 'retry.backoff.ms': 1 },
  faults: [{ kind: 'lose-ack', message: 3 }],
});
const run = () =>
  runScenario(scenario, { cluster: embeddedCluster() }).then(
    ({ verdict }) => JSON.stringify(verdict.log),
    (error) => `${error.name}: ${error.message}`,
  );

console.log(await run());
for (let free = 0; free < 50; free++) {
  const taken = [];
  try {
    for (;;) taken.push(openSync(devNull, 'r'));
  } catch {
    for (const descriptor of taken.splice(0, free)) closeSync(descriptor);
  }
  console.log(await run());
  for (const descriptor of taken) closeSync(descriptor);
}
