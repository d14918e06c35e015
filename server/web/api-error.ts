import type { ApiError, ApiErrorCode } from '@/lib/contract/socket';
import { NotJudgedError } from '@/lib/core/judge/not-judged';
import { ScenarioError } from '@/lib/core/scenario/problem';
import { RoomError, type RoomReason } from '@/lib/features/rooms/room-error';
import { CommandError } from '@/server/run/commands';
import { PoolFullError } from '@/server/run/pool';

/** A refusal that is meant for the caller. */
export class Refusal extends Error {
  override readonly name = 'Refusal';

  constructor(
    readonly code: ApiErrorCode,
    message: string,
  ) {
    super(message);
  }
}

const ROOM_CODES: Partial<Record<RoomReason, ApiErrorCode>> = {
  unknown: 'not-found',
  noRun: 'not-found',
  closed: 'forbidden',
  full: 'busy',
  notSaved: 'busy',
  tooManyRooms: 'too-large',
};

export function apiErrorOf(error: unknown): ApiError {
  if (error instanceof Refusal) return { code: error.code, message: error.message };
  if (error instanceof ScenarioError) return { code: 'bad-scenario', message: error.message };
  if (error instanceof CommandError) return { code: 'bad-request', message: error.message };
  if (error instanceof RoomError)
    return { code: ROOM_CODES[error.reason] ?? 'bad-request', message: error.message, reason: error.reason };
  if (error instanceof PoolFullError) return { code: 'busy', message: error.message };
  if (error instanceof NotJudgedError) return { code: 'not-judged', message: error.message };
  console.error(error);
  return { code: 'not-judged', message: "acklab failed; the server's log has the details." };
}
