import type { FaultKind } from '@/lib/core/faults/catalogue';
import type { FaultOf, RequestKind } from '@/lib/core/scenario/types';
import type {
  Interruption,
  MemberHooks,
  MemberMoment,
  MemberMomentName,
  Moment,
} from '@/server/participants/hooks';
import type { Commit } from '@/server/proxy/commit';
import type { RequestDecision } from '@/server/proxy/decisions';
import type { Exchange } from '@/server/proxy/exchange';
import type { Disturbances } from './disturbances';

type Deciding = Promise<RequestDecision> | RequestDecision;

/**
 * Where a fault strikes, and what it does there. `message` is the one that it was aimed at. `offsets` is the request
 * that carries a consumer's offsets, and `commit` the one that makes them count; outside a transaction they are one.
 */
export type Strike =
  | { at: 'request'; act(exchange: Exchange, message: number): Deciding }
  | { at: 'offsets' | 'commit'; act(commit: Commit, message: number): Deciding }
  | { at: Moment['name']; act(moment: Moment, message: number): Promise<undefined> | Interruption };

export type FaultBehaviour<Kind extends FaultKind> = (fault: FaultOf<Kind>, context: Disturbances) => Strike;

/** For a fault that does the same to whichever request it names. */
export function onTheWay({ request }: { request: RequestKind }, act: () => Deciding): Strike {
  return request === 'offset-commit' ? { at: 'offsets', act } : { at: 'request', act };
}

export function onMember(
  at: MemberMomentName,
  act: (member: MemberHooks, message: number) => Promise<void> | void,
): Strike {
  return { at, act: async ({ member }: MemberMoment, message) => void (await act(member, message)) };
}
