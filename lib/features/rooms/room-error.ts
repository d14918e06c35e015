import { translatorFor } from '@/lib/i18n';
import type { room } from '@/lib/i18n/en/room';
import { LIMITS } from '@/lib/limits';

export type RoomReason = keyof typeof room.refused;

/** What the texts of the reasons may name. */
export const ROOM_LIMITS = { seats: LIMITS.seats, rooms: LIMITS.rooms };

/** A request that a room does not allow. Pages tell its reason in their own language. */
export class RoomError extends Error {
  override readonly name = 'RoomError';

  constructor(readonly reason: RoomReason) {
    super(translatorFor('en')(`room.refused.${reason}`, ROOM_LIMITS));
  }
}
