import type { FaultKind } from '@/lib/core/faults/catalogue';
import type { FaultOf } from '@/lib/core/scenario/types';
import type { Interruption, Moment } from '@/server/participants/hooks';
import type { RequestDecision } from '@/server/proxy/decisions';
import type { Exchange } from '@/server/proxy/exchange';
import type { Disturbances } from './disturbances';

/** Where a fault strikes, and what it does there. `message` is the one that it was aimed at. */
export type Strike =
  | { at: 'request'; act(exchange: Exchange, message: number): Promise<RequestDecision> | RequestDecision }
  | { at: Moment['name']; act(moment: Moment, message: number): Promise<undefined> | Interruption };

export type FaultBehaviour<Kind extends FaultKind> = (fault: FaultOf<Kind>, context: Disturbances) => Strike;
