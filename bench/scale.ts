import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { ClockKind } from '@/lib/core/events/types';
import type { RunResult } from '@/lib/core/judge/types';
import type { Measurement } from './measurement';

const SIZES = [10_000, 100_000, 1_000_000];
const MOST_GROWTH = 12;
const MOST_MB = 1024;
const PRINT_PEAK = 'data:text/javascript,process.on("exit",()=>console.log(process.resourceUsage().maxRSS))';

function runOf(
  messages: number,
  folder: string,
  clock: ClockKind = 'simulated',
): { ms: number; peakMb: number } {
  const file = join(folder, 'scenario.json');
  const faults = [{ kind: 'lose-ack', message: messages }];
  const scenario = { producer: { 'retry.backoff.ms': 1 }, application: { messages, batchSize: 100 }, faults };
  writeFileSync(file, JSON.stringify(scenario));
  const args = ['--import', PRINT_PEAK, 'bin/acklab.js', 'run', file, '--json', '--clock', clock];
  const startedAt = performance.now();
  const [json = '', peakKb] = execFileSync(process.execPath, args, { encoding: 'utf8' }).split('\n');
  const { verdict }: RunResult = JSON.parse(json);
  if (verdict.log.duplicated.length !== 100) throw new Error('The lost ack did not duplicate its batch.');
  return { ms: Math.round(performance.now() - startedAt), peakMb: Number(peakKb) / 1024 };
}

export async function scale(): Promise<Measurement[]> {
  const folder = mkdtempSync(join(tmpdir(), 'acklab-bench-'));
  try {
    const runs = SIZES.map((messages) => runOf(messages, folder));
    const growth = runs.slice(1).map(({ ms }, at) => ms / (runs[at]?.ms ?? 0));
    const { ms, peakMb } = runs.at(-1) ?? { ms: Number.NaN, peakMb: Number.NaN };
    const real = runOf(Math.max(...SIZES), folder, 'real');
    return [
      {
        name: 'Time for ten times the messages, from 10,000 to 1,000,000 in batches of 100',
        figures: `${growth.map((factor) => factor.toFixed(1)).join(' and ')} times (${runs.map(({ ms }) => ms).join(', ')} ms)`,
        target: `${MOST_GROWTH} times`,
        met: growth.every((factor) => factor <= MOST_GROWTH),
      },
      {
        name: 'That million, against the real clock',
        figures: `${ms} ms against ${real.ms} ms`,
        target: 'no slower',
        met: ms <= real.ms,
      },
      {
        name: 'Peak memory of that million',
        figures: `${peakMb.toFixed(0)} MB`,
        target: `${MOST_MB} MB`,
        met: peakMb < MOST_MB,
      },
    ];
  } finally {
    rmSync(folder, { recursive: true });
  }
}
