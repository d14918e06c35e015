// `npm run bench [name...]`: measures each speed and memory target. Run it on an idle machine.
import { cpus } from 'node:os';
import { Argument, Command } from 'commander';
import { check } from './check';
import { cost } from './cost';
import { drivers } from './drivers';
import { endurance } from './endurance';
import { firstVerdict } from './first-verdict';
import { lostAck } from './lost-ack';
import { matrix, search } from './matrix';
import type { Measurement } from './measurement';
import { proxy } from './proxy';
import { room } from './room';
import { scale } from './scale';
import { idle, shipped } from './simulation';
import { stream } from './stream';
import { throughput } from './throughput';
import { trial } from './trial';

const BENCHMARKS: Record<string, () => Promise<Measurement[]>> = {
  'lost-ack': lostAck,
  'first-verdict': firstVerdict,
  shipped,
  idle,
  stream,
  throughput,
  scale,
  endurance,
  proxy,
  room,
  matrix,
  search,
  cost,
  drivers,
  trial,
  check,
};

async function main(chosen: string[]): Promise<void> {
  console.log(`${cpus().length} cores (${cpus()[0]?.model}), Node ${process.versions.node}`);
  for (const name of chosen.length > 0 ? chosen : Object.keys(BENCHMARKS)) {
    for (const { name: what, figures, target, met } of (await BENCHMARKS[name]?.()) ?? []) {
      console.log(`${met ? 'met   ' : 'MISSED'} ${what}: ${figures} (target: ${target})`);
      if (!met) process.exitCode = 1;
    }
  }
}

await new Command('bench')
  .addArgument(new Argument('[names...]', 'only these').choices(Object.keys(BENCHMARKS)))
  .action(main)
  .parseAsync();
