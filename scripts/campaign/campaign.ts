import pLimit from 'p-limit';
import { getOrAdd } from '@/lib/collections';
import type { ClientId, DefectCode } from '@/lib/core/clients/types';
import { isHangingTransaction } from '@/lib/core/judge/not-judged';
import type { Scenario } from '@/lib/core/scenario/types';
import type { Runner } from '@/lib/core/view/judged-run';
import { range } from '@/lib/range';
import { drawnScenario } from './drawn-scenarios';
import { type Inspection, inspect } from './inspect';
import { shrunk } from './shrink';

export interface Campaign {
  run: Runner;
  client: ClientId;
  /** The first scenario's seed; each further one takes the next number. */
  seed: number;
  count: number;
  atOnce: number;
  onProgress?(tally: Tally): void;
}

type Counts = Record<string, number>;

/** A campaign proves only what it has touched, so this counts that too. */
export interface Tally {
  runs: number;
  /** By kind of fault: the runs in which it fired. */
  fired: Counts;
  /** By promise: the messages that it covered. */
  covered: Counts;
  /** By promise: the messages for which a named defect of the client broke it. */
  broken: Counts;
  /** By cause: the anomalies that it explains. */
  causes: Counts;
  /** Each with the seeds of the runs that show it. */
  defects: Map<DefectCode, number[]>;
  breaches: Map<string, number[]>;
  /** The seeds of the runs without a verdict because an unclean election left a transaction hanging, as in Kafka. */
  hanging: number[];
}

/** The last of them stands for an overloaded machine. */
const ORDERS = 4;

/** Far beyond the longest run, so that one which hangs is named, and does not hold the campaign up. */
const RUN_LIMIT_MS = 300_000;

type Outcome = Inspection & { fired: string[]; hangs?: true };

async function outcomeOf(run: Runner, scenario: Scenario, seed: number): Promise<Outcome> {
  try {
    const { result, view } = await run(scenario, AbortSignal.timeout(RUN_LIMIT_MS), seed % ORDERS);
    return { ...inspect(view), fired: result.faults.flatMap(({ kind, fired }) => (fired > 0 ? kind : [])) };
  } catch (error) {
    const nothing = { promised: [], causes: [], defects: [], fired: [], breaches: [] };
    if (scenario.topic['unclean.leader.election.enable'] && isHangingTransaction(error as Error))
      return { ...nothing, hangs: true };
    const kind = `no verdict: ${(error as Error).message.replace(/^Message \d+/, 'A message')}`;
    return { ...nothing, breaches: [{ kind, messages: [] }] };
  }
}

function countUp(counts: Counts, names: Iterable<string>): void {
  for (const name of names) counts[name] = (counts[name] ?? 0) + 1;
}

function add(
  tally: Tally,
  seed: number,
  { fired, promised, causes, defects, breaches, hangs }: Outcome,
): void {
  tally.runs++;
  if (hangs) tally.hanging.push(seed);
  countUp(tally.fired, new Set(fired));
  countUp(
    tally.covered,
    promised.map(({ promise }) => promise),
  );
  countUp(
    tally.broken,
    promised.flatMap(({ promise, outcome }) => (outcome === 'broken by a defect' ? promise : [])),
  );
  countUp(tally.causes, causes);
  for (const code of defects) getOrAdd(tally.defects, code, () => []).push(seed);
  for (const { kind } of breaches) getOrAdd(tally.breaches, kind, () => []).push(seed);
}

export async function runCampaign({
  run,
  client,
  seed,
  count,
  atOnce,
  onProgress,
}: Campaign): Promise<Tally> {
  const tally: Tally = {
    runs: 0,
    fired: {},
    covered: {},
    broken: {},
    causes: {},
    defects: new Map(),
    breaches: new Map(),
    hanging: [],
  };
  await pLimit(atOnce).map(range(seed, seed + count - 1), async (own) => {
    add(tally, own, await outcomeOf(run, drawnScenario(own, client), own));
    onProgress?.(tally);
  });
  return tally;
}

/** The simplest form of this seed's scenario that still shows a breach of that kind, or that defect. */
export function smallestShowing(
  what: string,
  { run, client, seed }: Pick<Campaign, 'run' | 'client' | 'seed'>,
): Promise<Scenario> {
  return shrunk(drawnScenario(seed, client), async (simpler) => {
    const { breaches, defects } = await outcomeOf(run, simpler, seed);
    return [...breaches.map(({ kind }) => kind), ...defects].includes(what);
  });
}
