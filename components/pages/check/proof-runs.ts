import { useMemo } from 'react';
import { useClientObstacles } from '@/components/state/clients';
import type { Run } from '@/components/state/run';
import { startRun, useRuns } from '@/components/state/runs';
import { CLIENT_IDS } from '@/lib/core/clients/types';
import type { ConsumerProof } from '@/lib/features/config/consumer-proofs';
import type { Judged } from '@/lib/features/config/judged';
import { onOwnClient } from '@/lib/features/config/own-client-proofs';
import type { Proof } from '@/lib/features/config/proofs';

const slotOf = ({ kind }: Proof | ConsumerProof, side: number): string => `check-${kind}-${side}`;

export const slotsOf = (proof: Proof): string[] => proof.runs.map((_, side) => slotOf(proof, side));

export function runProof(proof: Proof): void {
  for (const [side, { scenario }] of proof.runs.entries())
    startRun(slotOf(proof, side), scenario, { outlastsReload: false });
}

/** A run is never shown beside other settings than those that it was started with. */
export function runsOf(proof: Proof | ConsumerProof, runs = useRuns.getState()): (Run | undefined)[] {
  return proof.runs.map(({ scenario }, side) => {
    const run = runs[slotOf(proof, side)];
    return JSON.stringify(run?.asked) === JSON.stringify(scenario) ? run : undefined;
  });
}

/** Moves the proofs to the configuration's own client, where the server can run that. */
export function useOwnClient(judged: Judged): Judged {
  const { producer } = judged;
  const obstacles = useClientObstacles(producer?.client);
  const client = CLIENT_IDS.find((id) => id === producer?.client && !obstacles[id]);
  return useMemo(
    () =>
      producer && client
        ? { ...judged, proofs: judged.proofs.map((proof) => onOwnClient(proof, producer, [client])) }
        : judged,
    [judged, producer, client],
  );
}
