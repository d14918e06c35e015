import { once } from 'node:events';
import { connect, type Socket } from 'node:net';
import kafkajs, { type Kafka } from 'kafkajs';
import { CONNECT_RETRY } from '@/lib/kafka/backoff';
import { errorName } from '@/lib/kafka/errors';
import { checkSpareDescriptors } from './descriptors';

/** The process that this client stands for has died. */
export class Crashed extends Error {
  override readonly name = 'Crashed';
}

/** Kafka's name for a broker's error, or else the class of KafkaJS's own. */
export function causeOf(error: unknown): string {
  const { cause, code, name } = error as { cause?: unknown; code?: unknown; name?: string };
  if (cause && cause !== error) return causeOf(cause);
  return typeof code === 'number' ? errorName(code) : (name ?? 'Error');
}

export interface ClientOptions {
  clientId: string;
  /** Loopback ports of the proxy. */
  ports: number[];
  requestTimeoutMs: number;
  /** Hears that this machine, and not the cluster, made a connection fail. */
  fail(error: unknown): void;
}

/**
 * An unpatched KafkaJS client that can die like a process. Closing its sockets alone would only make it
 * reconnect, so a dead one also gets no new socket and no seed broker, which ends its retries.
 */
export class Client {
  readonly kafka: Kafka;
  private readonly sockets = new Set<Socket>();
  private readonly interrupts = new Set<(error: Crashed) => void>();
  private readonly fail: ClientOptions['fail'];
  private dead = false;

  constructor({ clientId, ports, requestTimeoutMs, fail }: ClientOptions) {
    this.fail = fail;
    this.kafka = new kafkajs.Kafka({
      clientId,
      brokers: () => (this.dead ? [] : ports.map((port) => `127.0.0.1:${port}`)),
      requestTimeout: requestTimeoutMs,
      connectionTimeout: 30_000,
      retry: CONNECT_RETRY,
      logLevel: kafkajs.logLevel.NOTHING,
      socketFactory: ({ host, port, onConnect }) => this.openSocket(host, port, onConnect),
    });
  }

  get isDead(): boolean {
    return this.dead;
  }

  /** Runs a step of the application. If the client dies meanwhile, it rejects with Crashed at once. */
  whileAlive<Result>(step: () => Promise<Result>): Promise<Result> {
    if (this.dead) return Promise.reject(new Crashed());
    return new Promise((resolve, reject) => {
      this.interrupts.add(reject);
      step()
        .then(resolve, reject)
        .finally(() => this.interrupts.delete(reject));
    });
  }

  /** Resolves once no socket is still connecting, or has more queued than it should. */
  async socketsReady(): Promise<void> {
    for (const socket of this.sockets) {
      if (socket.connecting) await firstOf(socket, 'connect');
      if (socket.writableNeedDrain) await firstOf(socket, 'drain');
    }
  }

  crash(): void {
    this.die();
    // KafkaJS does not listen for `close`, so without an error it would never notice.
    for (const socket of this.sockets) socket.destroy(new Crashed());
  }

  /** Resolves once the other side has read everything that was written, which matters with acks=0. */
  async close(): Promise<void> {
    this.die();
    await Promise.all([...this.sockets].map((socket) => firstOf(socket.end(), 'close')));
  }

  private die(): void {
    this.dead = true;
    for (const interrupt of this.interrupts) interrupt(new Crashed());
  }

  private openSocket(host: string, port: number, onConnect: () => void): Socket {
    if (this.dead) throw new Crashed();
    try {
      checkSpareDescriptors();
    } catch (error) {
      this.fail(error);
    }
    const socket = connect({ host, port, noDelay: true }, onConnect);
    // Every overlapping send may be waiting for this socket.
    socket.setMaxListeners(0);
    this.sockets.add(socket.once('close', () => this.sockets.delete(socket)));
    return socket;
  }
}

/** Waits for the event, or for the socket's end. */
async function firstOf(socket: Socket, event: string): Promise<void> {
  const done = new AbortController();
  const waits = [event, 'close'].map((name) => once(socket, name, { signal: done.signal }));
  await Promise.race(waits).catch(() => undefined);
  done.abort();
}
