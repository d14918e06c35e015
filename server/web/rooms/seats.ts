import { createHash, randomBytes, randomInt } from 'node:crypto';
import { CODE_LENGTH, CODE_LETTERS } from '@/lib/features/rooms/code';
import type { Room } from '@/lib/features/rooms/room';
import type { Seat } from '../caller';

export function newCode(taken: ReadonlyMap<string, Room>): string {
  const code = Array.from({ length: CODE_LENGTH }, () => CODE_LETTERS[randomInt(CODE_LETTERS.length)]).join(
    '',
  );
  return taken.has(code) ? newCode(taken) : code;
}

const digestOf = (token: string): string => createHash('sha256').update(token).digest('base64url');

/** A browser has one key, so all its tabs come by the same token, also after a visit to another room. */
export function tokenFor(code: string, key: string): string {
  return `${code}.${key}`;
}

export function newKey(): string {
  return randomBytes(18).toString('base64url');
}

export function newSeat({ code, seats }: Room, token: string): Seat {
  return { code, number: seats.length + 1, id: digestOf(token) };
}

export function seatOf(token: unknown, rooms: ReadonlyMap<string, Room>): Seat | undefined {
  if (typeof token !== 'string') return undefined;
  const [code = ''] = token.split('.');
  const id = digestOf(token);
  const number = (rooms.get(code)?.seats.indexOf(id) ?? -1) + 1;
  return number > 0 ? { code, number, id } : undefined;
}
