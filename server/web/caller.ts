import type { Socket } from 'socket.io';
import { REQUESTS, type Request } from '@/lib/contract/requests';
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

type Handlers = { [Name in keyof ClientMessages]?: (request: Request<Name>) => unknown };

/** Listens to these messages: `admit` may throw, the contract checks each request, and every outcome becomes the reply. */
export function answer(browser: Browser, admit: () => void, handlers: Handlers): void {
  for (const name of Object.keys(handlers) as (keyof ClientMessages)[]) {
    browser.on(name, async (written?: unknown, reply?: unknown) => {
      let outcome: Reply<unknown>;
      try {
        admit();
        const request = REQUESTS[name].safeParse(written);
        if (!request.success) throw new Refusal('bad-request', 'This message is malformed.');
        outcome = { ok: true, value: (await handlers[name]?.(request.data as never)) ?? null };
      } catch (error) {
        outcome = { ok: false, error: apiErrorOf(error) };
      }
      if (typeof reply === 'function') reply(outcome);
    });
  }
}
