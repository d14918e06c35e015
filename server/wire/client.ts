import type { Socket } from 'node:net';
import type { Api } from './api';
import { FrameSplitter } from './frame-splitter';
import { decodeResponse, encodeRequest, responseCorrelationId } from './messages';
import type { Draft } from './schema';
import { WireError } from './wire-error';

export class ConnectionClosedError extends Error {
  override readonly name = 'ConnectionClosedError';
}

interface Waiting {
  resolve(frame: Buffer): void;
  reject(error: Error): void;
}

/** Raw requests over one connection: no retries, no time-outs, no metadata. Error codes are the caller's to read. */
export class WireClient {
  private readonly waiting = new Map<number, Waiting>();
  private readonly splitter = new FrameSplitter();
  private nextCorrelationId = 1;
  private failure: Error | undefined;

  constructor(
    private readonly socket: Socket,
    private readonly clientId = 'acklab',
  ) {
    socket.on('data', this.onData).on('error', this.onError).on('close', this.onClose).resume();
  }

  get closed(): boolean {
    return this.socket.destroyed;
  }

  /** Rejects with a ConnectionClosedError if the connection ends first. */
  async call<Request, Response>(
    api: Api<Request, Response>,
    version: number,
    body: NoInfer<Draft<Request>>,
  ): Promise<Response> {
    if (this.closed) throw this.closedError();
    const correlationId = this.send(api, version, body);
    const frame = await new Promise<Buffer>((resolve, reject) => {
      this.waiting.set(correlationId, { resolve, reject });
    });
    return decodeResponse(api, version, frame);
  }

  /** For a request that gets no response: a Produce with acks=0. Returns its correlation id. */
  send<Request>(api: Api<Request>, version: number, body: NoInfer<Draft<Request>>): number {
    const correlationId = this.nextCorrelationId++;
    this.socket.write(encodeRequest(api, { version, correlationId, clientId: this.clientId }, body));
    return correlationId;
  }

  /** Hands the idle socket back, as after SASL. Its next owner must listen for errors. */
  release(): Socket {
    return this.socket.off('data', this.onData).off('error', this.onError).off('close', this.onClose);
  }

  close(): void {
    this.socket.destroy();
  }

  private readonly onData = (chunk: Buffer): void => {
    try {
      for (const frame of this.splitter.push(chunk)) {
        const correlationId = responseCorrelationId(frame);
        const waiting = this.waiting.get(correlationId);
        if (!waiting) throw new WireError(`No request has the correlation id ${correlationId}.`);
        this.waiting.delete(correlationId);
        waiting.resolve(frame);
      }
    } catch (error) {
      this.socket.destroy(error as Error);
    }
  };

  private readonly onError = (error: Error): void => {
    this.failure = error;
  };

  private readonly onClose = (): void => {
    for (const { reject } of this.waiting.values()) reject(this.closedError());
    this.waiting.clear();
  };

  private closedError(): ConnectionClosedError {
    const reason = this.failure ? `: ${this.failure.message}` : '.';
    return new ConnectionClosedError(`The connection to the broker closed${reason}`, { cause: this.failure });
  }
}
