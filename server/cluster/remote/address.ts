import type { Socket } from 'node:net';
import { ClusterError } from '../cluster';

export interface Address {
  host: string;
  port: number;
}

/** How to reach a cluster: where to ask first, and how to get a connection that is ready for requests. */
export interface Route {
  seeds: Address[];
  dial(address: Address, signal: AbortSignal): Promise<Socket>;
}

/** A broker is down or silent. Unlike other errors it may pass, so a wait goes on after it. */
export class UnreachableError extends ClusterError {}

/** The connection was made, but ended before the answer came. */
export class UnansweredError extends UnreachableError {}

export function formatAddress({ host, port }: Address): string {
  return host.includes(':') ? `[${host}]:${port}` : `${host}:${port}`;
}

/** For `catch`: a broker that cannot be reached has simply not answered. */
export function ignoreUnreachable(error: unknown): undefined {
  if (error instanceof UnreachableError) return undefined;
  throw error;
}
