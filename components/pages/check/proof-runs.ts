import type { Run } from '@/components/state/run';
import { startRun, useRuns } from '@/components/state/runs';
import type { Proof } from '@/lib/features/config/proofs';

const slotOf = ({ kind }: Proof, side: number): string => `check-${kind}-${side}`;

export const slotsOf = (proof: Proof): string[] => proof.runs.map((_, side) => slotOf(proof, side));

export function runProof(proof: Proof): void {
  for (const [side, { scenario }] of proof.runs.entries())
    startRun(slotOf(proof, side), scenario, { outlastsReload: false });
}

/** A run is never shown beside other settings than those that it was started with. */
export function runsOf(proof: Proof, runs = useRuns.getState()): (Run | undefined)[] {
  return proof.runs.map(({ scenario }, side) => {
    const run = runs[slotOf(proof, side)];
    return JSON.stringify(run?.asked) === JSON.stringify(scenario) ? run : undefined;
  });
}
