import { once } from 'node:events';
import { connect, isIP, type Socket } from 'node:net';
import { type ConnectionOptions, connect as connectTls } from 'node:tls';
import { ClusterError } from '../cluster';
import { type Address, formatAddress, UnreachableError } from './address';

/** With acklab's own start, a dead address is reported within 10 s. */
const DIAL_LIMIT_MS = 6000;

const NETWORK_CAUSES: Record<string, string> = {
  ECONNREFUSED: 'nothing listens there',
  ENOTFOUND: 'that host name is not known',
  EAI_AGAIN: 'that host name cannot be looked up',
  EHOSTUNREACH: 'there is no route to that host',
  ENETUNREACH: 'there is no route to that network',
};

export interface DialOptions {
  tls?: ConnectionOptions;
  /** What must pass on a new connection before it serves requests. It counts towards the time limit. */
  greet?: (socket: Socket) => Promise<void>;
}

export async function dial(
  address: Address,
  signal: AbortSignal,
  options: DialOptions = {},
): Promise<Socket> {
  signal.throwIfAborted();
  const { host, port } = address;
  const { tls, greet } = options;
  const socket = tls
    ? connectTls({ ...tls, host, port, servername: isIP(host) ? undefined : host })
    : connect({ host, port });
  let stage: Stage = 'network';
  let late = false;
  const giveUp = (): void => void socket.destroy(new Error('given up'));
  const limit = setTimeout(() => {
    late = true;
    giveUp();
  }, DIAL_LIMIT_MS);
  signal.addEventListener('abort', giveUp);
  // An error also closes the socket, which each of its owners notices.
  socket.setNoDelay(true).on('error', () => undefined);
  socket.once('connect', () => {
    stage = tls ? 'tls' : 'kafka';
  });
  try {
    await once(socket, tls ? 'secureConnect' : 'connect');
    stage = 'kafka';
    await greet?.(socket);
    return socket;
  } catch (error) {
    socket.destroy();
    signal.throwIfAborted();
    if (error instanceof ClusterError) throw error;
    const place = formatAddress(address);
    if (late)
      throw new UnreachableError(`Cannot reach Kafka at ${place}: no answer in ${DIAL_LIMIT_MS / 1000} s.`);
    throw explain(place, stage, error as NodeJS.ErrnoException, tls !== undefined);
  } finally {
    clearTimeout(limit);
    signal.removeEventListener('abort', giveUp);
  }
}

type Stage = 'network' | 'tls' | 'kafka';

function explain(place: string, stage: Stage, error: NodeJS.ErrnoException, overTls: boolean): ClusterError {
  const code = error.code ?? error.message;
  if (stage === 'network') {
    return new UnreachableError(
      `Cannot reach Kafka at ${place}: ${NETWORK_CAUSES[code] ?? 'it failed'} (${code}).`,
    );
  }
  if (stage === 'kafka') {
    const need = overTls ? 'a client certificate' : 'TLS';
    return new UnreachableError(
      `${place} took the connection but did not answer as Kafka does. If it needs ${need}, set that in --client-config.`,
    );
  }
  if (code === 'ERR_TLS_CERT_ALTNAME_INVALID') {
    return new ClusterError(`The TLS certificate of ${place} is for another host. ${error.message}`);
  }
  if (/CERT|SIGNATURE/.test(code) && !code.startsWith('ERR_SSL')) {
    return new ClusterError(
      `The TLS certificate of ${place} is not trusted: ${error.message}. ` +
        'Name its CA with ssl.truststore.location in --client-config.',
    );
  }
  return new UnreachableError(
    `The TLS handshake with ${place} failed (${code}). Check that security.protocol fits that listener.`,
  );
}
