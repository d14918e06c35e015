import { createHash } from 'node:crypto';
import type { FaultAction } from '@/lib/core/faults/catalogue';
import { needsAck } from '@/lib/core/faults/obstacles';
import type { Acks, Fault, RequestKind } from '@/lib/core/scenario/types';
import type { Strike } from './fault';

/** A request, or a moment of a participant, at which a fault could fire. */
export interface Occasion {
  at: Strike['at'][];
  messages: number[];
  messagesOn?(topic: string): number[];
  attemptAt(index: number): number;
  request?: { request: number; api: RequestKind; acks?: Acks };
  /** The number of a consumer's commit. */
  commit?: number;
}

/** The same seed, fault, message and attempt always give the same number from 0 to 1. */
function draw(seed: number, faultIndex: number, firstMessage: number, attempt: number): number {
  return (
    createHash('sha256').update(`${seed}:${faultIndex}:${firstMessage}:${attempt}`).digest().readUInt32BE() /
    2 ** 32
  );
}

/** Whether this is the kind of occasion that the fault is for, whatever message it involves. */
export function suits(fault: FaultAction, strike: Strike, { at, request }: Occasion): boolean {
  if (!at.includes(strike.at)) return false;
  if (!request) return true;
  const aimedAt = 'request' in fault ? fault.request : 'produce';
  return aimedAt === request.api && !(request.acks === 0 && needsAck(fault));
}

/** The message for which the fault fires on this occasion, if it does. */
export function messageHit(
  fault: Fault,
  faultIndex: number,
  seed: number,
  occasion: Occasion,
): number | undefined {
  const messages = fault.topic === undefined ? occasion.messages : (occasion.messagesOn?.(fault.topic) ?? []);
  const message = messages[fault.message === undefined ? 0 : messages.indexOf(fault.message)];
  if (message === undefined) return undefined;
  const attempt = occasion.attemptAt(occasion.messages.indexOf(message));
  if ('attempt' in fault && attempt < fault.attempt) return undefined;
  if (fault.probability === undefined) return message;
  return draw(seed, faultIndex, message, attempt) < fault.probability ? message : undefined;
}
