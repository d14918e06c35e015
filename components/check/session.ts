import { type DOMAttributes, useMemo } from 'react';
import type { Run } from '@/components/run/run-follower';
import { startRun, useRuns } from '@/components/run/runs';
import { Store, useStore } from '@/components/shell/store';
import { checkConfig } from '@/lib/config/check';
import { ConfigError } from '@/lib/config/error';
import { type Fix, proposeFix } from '@/lib/config/fix';
import { maskSecrets } from '@/lib/config/mask';
import { type Proof, proofsFor } from '@/lib/config/proofs';
import type { CheckOptions, ConfigCheck, ProducerCheck } from '@/lib/config/types';
import type { StartRequest } from '@/lib/contract/socket';
import { LIMITS } from '@/lib/limits';

/** It lives in this tab's memory only, and never holds a secret that masking finds. */
interface Session {
  text: string;
  options: CheckOptions;
  /** Which of the file's producers is shown. */
  index: number;
  refused: ConfigError | null;
  /** The scenario that each slot was last given, so that a run is never shown beside other settings. */
  started: Record<string, string>;
}

const store = new Store<Session>({ text: '', options: {}, index: 0, refused: null, started: {} });

export function useSession(): Session {
  return useStore(store);
}

export function editText(text: string): void {
  try {
    store.update({ text: maskSecrets(text, store.get().options.fileName), refused: null });
  } catch (error) {
    if (!(error instanceof ConfigError)) throw error;
    store.update({ text: '', refused: error });
  }
}

/** What was assumed about the last file does not carry over. */
export function openText(text: string, fileName?: string): void {
  store.update({ options: { fileName }, index: 0 });
  editText(text);
}

export async function openFile(file: File): Promise<void> {
  const bytes = await file.slice(0, LIMITS.configurationBytes + 1).arrayBuffer();
  // A byte order mark can change what Java reads, so it is kept.
  openText(new TextDecoder('utf-8', { ignoreBOM: true }).decode(bytes), file.name);
}

/** For the whole page: a file that is dropped beside the target would open in the browser, secrets and all. */
export const FILE_DROP: DOMAttributes<HTMLElement> = {
  onDragOver: (event) => event.preventDefault(),
  onDrop: (event) => {
    const [file] = event.dataTransfer.files;
    if (!file) return;
    event.preventDefault();
    void openFile(file);
  },
};

export function assume(changes: CheckOptions): void {
  store.update({ options: { ...store.get().options, ...changes } });
}

export function chooseProducer(index: number): void {
  store.update({ index });
}

export interface Judged {
  error?: ConfigError;
  check?: ConfigCheck;
  producer?: ProducerCheck;
  proofs: Proof[];
  /** For settings that the client refuses, which have no proof. */
  repair?: Fix | null;
}

export function useJudged(): Judged {
  const { text, options, index, refused } = useSession();
  return useMemo(() => {
    if (text.trim() === '') return { error: refused ?? undefined, proofs: [] };
    try {
      const check = checkConfig(text, options);
      const shown = index < check.producers.length ? index : 0;
      const producer = check.producers[shown];
      const repair = producer?.guarantee === 'refused' ? proposeFix(text, options, shown) : null;
      return { check, producer, repair, proofs: producer ? proofsFor(text, options, shown, producer) : [] };
    } catch (error) {
      if (!(error instanceof ConfigError)) throw error;
      return { error, proofs: [] };
    }
  }, [text, options, index, refused]);
}

const slotOf = ({ kind }: Proof, side: number): string => `check-${kind}-${side}`;

export function runProof(proof: Proof, cluster: StartRequest['cluster']): void {
  for (const [side, { scenario }] of proof.runs.entries()) {
    store.update({ started: { ...store.get().started, [slotOf(proof, side)]: JSON.stringify(scenario) } });
    startRun(slotOf(proof, side), { scenario, stream: false, cluster });
  }
}

export function useProofRuns(): (proof: Proof) => (Run | undefined)[] {
  const { started } = useSession();
  const runs = useRuns();
  return (proof) =>
    proof.runs.map(({ scenario }, side) =>
      started[slotOf(proof, side)] === JSON.stringify(scenario) ? runs[slotOf(proof, side)] : undefined,
    );
}
