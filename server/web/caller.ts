import type { Socket } from 'socket.io';
import type { z } from 'zod';
import type { ClientMessages, Reply, ServerMessages } from '@/lib/contract/socket';
import { apiErrorOf, Refusal } from './api-error';

export interface Seat {
  code: string;
  number: number;
  /** The digest of its token, which no other seat has. */
  id: string;
}

/** Who is at the other end of a socket. */
export interface Caller {
  /** It has the secret, or the server needs none. */
  presenter: boolean;
  seat?: Seat;
}

export type Browser = Socket<ClientMessages, ServerMessages, Record<string, never>, Caller>;

/** Makes a message's listener: `admit` may throw, the schema checks, and every outcome becomes the reply. */
export function answering<Request>(
  admit: () => void,
  schema: z.ZodType<Request>,
  handle: (request: Request) => unknown,
): (written: unknown, reply?: unknown) => Promise<void> {
  return async (written, reply) => {
    let outcome: Reply<unknown>;
    try {
      admit();
      const request = schema.safeParse(written);
      if (!request.success) throw new Refusal('bad-request', 'This message is malformed.');
      outcome = { ok: true, value: (await handle(request.data)) ?? null };
    } catch (error) {
      outcome = { ok: false, error: apiErrorOf(error) };
    }
    if (typeof reply === 'function') reply(outcome);
  };
}
