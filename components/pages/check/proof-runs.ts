import { useMemo } from 'react';
import { useClientObstacles } from '@/components/state/clients';
import type { Run } from '@/components/state/run';
import { startRun, useRuns } from '@/components/state/runs';
import { CLIENT_IDS, type ClientId } from '@/lib/core/clients/types';
import { onOwnConsumer } from '@/lib/features/config/consumer-proofs';
import type { Judged } from '@/lib/features/config/judged';
import { onOwnClient } from '@/lib/features/config/own-client-proofs';
import type { Proof } from '@/lib/features/config/proofs';
import type { ClientName } from '@/lib/features/config/types';

/** A producer's or a consumer's. */
type Planned = Pick<Proof, 'runs'> & { kind: string };

const slotOf = ({ kind }: Planned, side: number): string => `check-${kind}-${side}`;

export const slotsOf = (proof: Planned): string[] => proof.runs.map((_, side) => slotOf(proof, side));

export function runProof(proof: Planned): void {
  for (const [side, { scenario }] of proof.runs.entries())
    startRun(slotOf(proof, side), scenario, { outlastsReload: false });
}

/** A run is never shown beside other settings than those that it was started with. */
export function runsOf(proof: Planned, runs = useRuns.getState()): (Run | undefined)[] {
  return proof.runs.map(({ scenario }, side) => {
    const run = runs[slotOf(proof, side)];
    return JSON.stringify(run?.asked) === JSON.stringify(scenario) ? run : undefined;
  });
}

/** The configuration's own client, if the server can run that. */
function useRunnable(name?: ClientName): ClientId | undefined {
  const own = CLIENT_IDS.filter((id) => id === name);
  const obstacles = useClientObstacles(...own);
  return own.find((id) => !obstacles[id]);
}

/** Moves the proofs to the configuration's own clients. */
export function useOwnClient(judged: Judged): Judged {
  const sender = useRunnable(judged.producer?.client);
  const reader = useRunnable(judged.consumer?.client);
  return useMemo(() => {
    const { producer, proofs, consumer, consumerProofs } = judged;
    return {
      ...judged,
      proofs: producer && sender ? proofs.map((proof) => onOwnClient(proof, producer, [sender])) : proofs,
      consumerProofs:
        consumer && reader
          ? consumerProofs.map((proof) => onOwnConsumer(proof, consumer, [reader]))
          : consumerProofs,
    };
  }, [judged, sender, reader]);
}
