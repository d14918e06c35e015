import { createHash, timingSafeEqual } from 'node:crypto';
import type { IncomingMessage } from 'node:http';
import { isIPv4, isIPv6 } from 'node:net';
import { hostname, networkInterfaces } from 'node:os';

const LOOPBACK_NAMES = ['localhost', '127.0.0.1', '[::1]'];

export interface Exposure {
  host: string;
  publicUrl?: URL;
}

function urlHost(host: string): string {
  return isIPv6(host) ? `[${host}]` : host.toLowerCase();
}

function isLoopback(host: string): boolean {
  return LOOPBACK_NAMES.includes(urlHost(host)) || (isIPv4(host) && host.startsWith('127.'));
}

/** The server's addresses as they are now: the one for this machine alone, and those that others can use. */
export function addressesOf(
  { host, publicUrl }: Exposure,
  port: number,
): { own: string[]; forOthers: string[] } {
  const origins = (hosts: string[]): string[] => hosts.map((name) => `http://${urlHost(name)}:${port}`);
  if (publicUrl) return { own: [], forOthers: [publicUrl.origin] };
  if (isLoopback(host)) return { own: origins([host]), forOthers: [] };
  if (host !== '0.0.0.0' && host !== '::') return { own: [], forOthers: origins([host]) };
  const onNetwork = Object.values(networkInterfaces())
    .flatMap((list) => list ?? [])
    .filter(({ family, internal }) => family === 'IPv4' && !internal);
  return { own: origins(['127.0.0.1']), forOthers: origins(onNetwork.map(({ address }) => address)) };
}

const digest = (text: string): Buffer => createHash('sha256').update(text).digest();

/** Who may talk to the server. A foreign Host is how DNS rebinding shows, a foreign Origin another site's page. */
export class Trust {
  /** Null while the server is reachable from this machine only. */
  readonly secret: string | null;

  constructor(
    private readonly exposure: Exposure,
    secret: string,
  ) {
    const openedUp = exposure.publicUrl !== undefined || !isLoopback(exposure.host);
    this.secret = openedUp ? secret : null;
  }

  /** Gives the reason if the request is not from one of acklab's own pages or from a plain client. */
  objectionTo({ headers, url }: IncomingMessage): string | undefined {
    // Behind a reverse proxy every caller looks local. A load balancer may still ask for health.
    const isForwarded = Object.keys(headers).some((name) =>
      /^(forwarded$|x-forwarded-|x-real-ip$)/.test(name),
    );
    if (isForwarded && this.secret === null && url !== '/api/health') {
      return 'This request was forwarded by a proxy. To serve others that way, start acklab with --public-url.';
    }
    const host = URL.parse(`http://${headers.host ?? ''}`);
    if (!host || host.username || !this.hostNames().includes(host.hostname)) {
      return 'This server does not answer to that Host. To reach it by another name, start it with --public-url.';
    }
    const { origin } = headers;
    if (origin === undefined || origin === host.origin || origin === this.exposure.publicUrl?.origin)
      return undefined;
    return 'Requests from pages of another Origin are refused.';
  }

  mayRun(secret: unknown): boolean {
    return (
      this.secret === null ||
      (typeof secret === 'string' && timingSafeEqual(digest(secret), digest(this.secret)))
    );
  }

  /** Read each time, because a laptop's address changes with its network. */
  private hostNames(): string[] {
    const { host, publicUrl } = this.exposure;
    const names = [...LOOPBACK_NAMES, urlHost(host), ...(publicUrl ? [publicUrl.hostname] : [])];
    if (isLoopback(host)) return names;
    const addresses = Object.values(networkInterfaces()).flatMap(
      (list) => list?.map(({ address }) => address) ?? [],
    );
    return [...names, ...[...addresses, hostname(), `${hostname()}.local`].map(urlHost)];
  }
}
