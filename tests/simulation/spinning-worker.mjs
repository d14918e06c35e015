// The real thread, except that a scenario with the title "spin" sets off a loop that never yields.
import { parentPort } from 'node:worker_threads';
import '../../dist/simulation/worker.js';

parentPort.on('message', ({ scenario }) => {
  while (scenario.title === 'spin');
});
