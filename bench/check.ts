import { spawnSync } from 'node:child_process';
import {
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  truncateSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { range } from '@/lib/range';
import { type Measurement, median } from './measurement';

const SIZES = [100, 1000, 10_000];
const MOST_GROWTH = 12;
const ROUNDS = 3;
const FILES_OF_A_SERVICE = 10;
const HUGE_BYTES = 1024 ** 3;
const SAMPLES = 'tests/fixtures/configs/whole';

/** Every file but a service's build file has a Kafka client, which is far more work than any real repository. */
function writeRepository(folder: string, files: number): void {
  const names = readdirSync(SAMPLES).filter((name) => /^\d/.test(name) && !name.endsWith('.md'));
  for (const file of range(0, files - 1)) {
    const service = join(folder, `service-${Math.floor(file / FILES_OF_A_SERVICE)}`);
    const name = names[file % names.length] as string;
    mkdirSync(service, { recursive: true });
    if (file % FILES_OF_A_SERVICE === 0) writeFileSync(join(service, 'Dockerfile'), 'FROM scratch\n');
    else writeFileSync(join(service, name.replace(/\.txt$/, '')), readFileSync(join(SAMPLES, name)));
  }
  writeFileSync(join(folder, 'logo.png'), new Uint8Array(64));
  writeFileSync(join(folder, 'huge.log'), 'kafka\n'.repeat(200_000));
  truncateSync(join(folder, 'huge.log'), HUGE_BYTES);
}

function checkOnce(folder: string, files: number): { ms: number; skipped: string } {
  const args = ['bin/acklab.js', 'check', folder, '--json'];
  const startedAt = performance.now();
  const { stdout, stderr } = spawnSync(process.execPath, args, { encoding: 'utf8', maxBuffer: HUGE_BYTES });
  const ms = Math.round(performance.now() - startedAt);
  const services = stdout.trimEnd().split('\n').length;
  if (services !== files / FILES_OF_A_SERVICE)
    throw new Error(`${files} files gave ${services} services:\n${stderr}`);
  return { ms, skipped: stderr.replaceAll(`${folder}/`, '').trim().replaceAll('\n', '; ') };
}

export async function check(): Promise<Measurement[]> {
  const top = mkdtempSync(join(tmpdir(), 'acklab-bench-'));
  try {
    const runs = SIZES.map((files) => {
      const folder = join(top, `${files}`);
      writeRepository(folder, files);
      return range(1, ROUNDS).map(() => checkOnce(folder, files));
    });
    const times = runs.map((rounds) => median(rounds.map(({ ms }) => ms)));
    const growth = times.slice(1).map((ms, at) => ms / (times[at] as number));
    const skipped = runs.at(-1)?.[0]?.skipped ?? '';
    return [
      {
        name: 'Time of acklab check --json for ten times the files, from 100 to 10,000',
        figures: `${growth.map((factor) => factor.toFixed(1)).join(' and ')} times (${times.join(', ')} ms)`,
        target: `${MOST_GROWTH} times`,
        met: growth.every((factor) => factor <= MOST_GROWTH),
      },
      {
        name: 'A binary file and one of 1 GB among them',
        figures: skipped,
        target: 'each skipped by name and reason',
        met: /huge\.log: too large/.test(skipped) && /logo\.png: binary/.test(skipped),
      },
    ];
  } finally {
    rmSync(top, { recursive: true });
  }
}
