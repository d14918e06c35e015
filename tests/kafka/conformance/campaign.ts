import { isDeepStrictEqual } from 'node:util';
import fc from 'fast-check';
import pLimit from 'p-limit';
import { range } from '@/lib/range';
import type { Cluster } from '@/server/cluster/cluster';
import { familyOf, interpret, PROGRAMS, type Program, type Transcript } from './programs';

const PROGRAMS_AT_ONCE = 4;
const MOST_DIFFERENCES = 10;
/** Shrinking a program that hangs would take hours. */
const SEED_LIMIT_MS = 300_000;

export interface Campaign {
  embedded: Cluster;
  kafka: Cluster;
  /** The first program's seed; each further one takes the next number. */
  seed: number;
  count: number;
  /** Without it, each seed has its own. */
  family?: Program['family'];
  onProgress?(findings: Findings): void;
}

export interface Findings {
  programs: number;
  steps: number;
  /** How often Kafka gave each kind of answer: a campaign proves only what it has touched. */
  answers: Record<string, number>;
  /** Each with its seed and its shrunk program. The campaign ends at the tenth. */
  differences: string[];
}

export async function runCampaign(campaign: Campaign): Promise<Findings> {
  const findings: Findings = { programs: 0, steps: 0, answers: {}, differences: [] };
  const seeds = range(campaign.seed, campaign.seed + campaign.count - 1);
  await pLimit(PROGRAMS_AT_ONCE).map(seeds, async (seed) => {
    if (findings.differences.length >= MOST_DIFFERENCES) return;
    const difference = await compare(campaign, seed, findings);
    if (difference) findings.differences.push(difference);
    campaign.onProgress?.(findings);
  });
  return findings;
}

async function compare(
  { embedded, kafka, family }: Campaign,
  seed: number,
  findings: Findings,
): Promise<string | undefined> {
  let report: string | undefined;
  const agree = async (program: Program): Promise<boolean> => {
    const [ours, theirs] = await Promise.all([interpret(embedded, program), interpret(kafka, program)]);
    if (!report) tally(findings, theirs);
    if (isDeepStrictEqual(ours, theirs)) return true;
    report = describe(program, ours, theirs);
    return false;
  };
  const details = await fc.check(fc.asyncProperty(PROGRAMS[family ?? familyOf(seed)], agree), {
    seed,
    numRuns: 1,
    unbiased: true,
    interruptAfterTimeLimit: SEED_LIMIT_MS,
    markInterruptAsFailure: true,
  });
  if (!details.failed) return undefined;
  const again = `npm run conformance -- --seed ${seed} --count 1${family ? ` --family ${family}` : ''}`;
  return `Seed ${seed} (${again}), shrunk to:\n${report ?? details.errorInstance}`;
}

function tally(findings: Findings, { answers }: Transcript): void {
  findings.programs++;
  findings.steps += answers.length;
  for (const kind of answers.join(' ').match(/[A-Z_]{4,}/g) ?? []) {
    findings.answers[kind] = (findings.answers[kind] ?? 0) + 1;
  }
}

function describe(program: Program, ours: Transcript, theirs: Transcript): string {
  const line = (label: string, embedded?: string, kafka?: string): string =>
    embedded === kafka
      ? `  ${label}: ${kafka}`
      : `! ${label}\n    embedded: ${embedded}\n    Kafka:    ${kafka}`;
  return [
    ...ours.answers.map((answer, index) =>
      line(JSON.stringify(program.steps[index] ?? 'at the end'), answer, theirs.answers[index]),
    ),
    ...ours.logs.map((log, partition) => line(`log of partition ${partition}`, log, theirs.logs[partition])),
  ].join('\n');
}
