import type { Emit } from '@/lib/events/types';
import type { FaultKind, FaultOf } from '@/lib/scenario/types';
import type { Interruption, Moment } from '@/server/actors/hooks';
import type { RequestDecision } from '@/server/proxy/decisions';
import type { Exchange } from '@/server/proxy/exchange';
import type { BrokerOperations } from './broker-operations';

/** What faults may do to a run. */
export interface FaultContext {
  emit: Emit;
  /** Ends early when the run heals. */
  delay(ms: number): Promise<void>;
  /** Work that outlasts the hook. Healing waits for it, and its failure ends the run unjudged. */
  inBackground(work: Promise<void>): void;
  /** Cuts and refuses the producer's connections until the result is called. Cut-offs may overlap. */
  cutOffProducer(): Promise<() => Promise<void>>;
  crashProducer(producer: number): void;
  brokers: BrokerOperations;
}

/** Where a fault strikes, and what it does there. `message` is the one that it was aimed at. */
export type Strike =
  | { at: 'request'; act(exchange: Exchange, message: number): Promise<RequestDecision> | RequestDecision }
  | { at: Moment['name']; act(moment: Moment, message: number): Promise<undefined> | Interruption };

export type FaultBehaviour<Kind extends FaultKind> = (fault: FaultOf<Kind>, context: FaultContext) => Strike;

export function partitionCarrying({ facts }: Exchange, message: number): number {
  return facts.batches.find((batch) => batch.messages.includes(message))?.partition ?? 0;
}
