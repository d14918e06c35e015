import { randomInt } from 'node:crypto';
import getPort from 'get-port';
import { LOOPBACK } from '@/server/wire/sockets';

/**
 * Below the range from which systems number outgoing connections: one of those could otherwise take the port of a
 * broker while it is down. It is drawn at random, because other acklabs may be choosing too.
 */
export function freePort(): Promise<number> {
  const drawn = Array.from({ length: 100 }, () => randomInt(20_000, 32_000));
  return getPort({ host: LOOPBACK, port: drawn, reserve: true });
}
