// The thread that simulates, one run after another.
import { parentPort, workerData } from 'node:worker_threads';
import type { Job, Report } from './job';
import { Simulation } from './simulation';

// KafkaJS makes errors by the dozen, and each frame of their stacks costs time.
Error.stackTraceLimit = 3;

const report = (message: Report): void => parentPort?.postMessage(message);

// A bug of acklab's is left unhandled, which ends the thread with its stack.
parentPort?.on('message', (job: Job) => new Simulation(job, workerData, report).run().then(report));
