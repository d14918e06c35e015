import { Socket } from 'node:net';
import type { Cancel, Clock } from './clock';

/** How much a writer may be ahead of its reader, as the system's buffers allow. */
const WINDOW_BYTES = 1024 * 1024;

type Done = (error?: Error | null) => void;

export interface Way {
  clock: Clock;
  /** Makes one direction of a connection. Nothing overtakes on it. */
  lane(): (arrive: () => void) => void;
  allowHalfOpen?: boolean;
}

export function socketError(code: string): Error {
  return Object.assign(new Error(code), { code });
}

/** One end of a TCP connection in memory. Node's own Socket supplies the rules for half-closed ends. */
export class MemorySocket extends Socket {
  override connecting = true;
  private peer: MemorySocket | undefined;
  private readonly carry: (arrive: () => void) => void;
  private unreadBytes = 0;
  /** The part of them that has arrived, at a peer that does not read. */
  private heldBytes = 0;
  private blockedWrite: Done | undefined;
  private sentEnd = false;
  private cancelTimeout: Cancel | undefined;

  constructor(private readonly way: Way) {
    super({ allowHalfOpen: way.allowHalfOpen });
    this.carry = way.lane();
  }

  /** Makes this, the caller's end, one connection with the listener's. */
  join(accepted: MemorySocket, callerPort: number, listenerPort: number): void {
    Object.defineProperties(this, { localPort: { value: callerPort }, remotePort: { value: listenerPort } });
    Object.defineProperties(accepted, {
      localPort: { value: listenerPort },
      remotePort: { value: callerPort },
    });
    this.peer = accepted;
    accepted.peer = this;
    accepted.connecting = false;
    accepted.send(() => {
      if (this.destroyed) return;
      this.connecting = false;
      this.emit('connect');
    });
  }

  override _read(): void {
    this.peer?.noteRead(0);
  }

  override _write(chunk: Buffer | string, encoding: BufferEncoding, done: Done): void {
    if (this.connecting) return void this.once('connect', () => this._write(chunk, encoding, done));
    // A copy, since the writer may use its buffer again.
    const bytes = typeof chunk === 'string' ? Buffer.from(chunk, encoding) : Buffer.from(chunk);
    this.unreadBytes += bytes.length;
    this.send((peer) => {
      if (peer.destroyed) peer.sendReset();
      else if (peer.push(bytes)) this.noteRead(bytes.length);
      else this.heldBytes += bytes.length;
    });
    if (this.unreadBytes > WINDOW_BYTES) this.blockedWrite = done;
    else done();
  }

  override _writev(chunks: { chunk: Buffer | string; encoding: BufferEncoding }[], done: Done): void {
    const buffers = chunks.map(({ chunk, encoding }) =>
      typeof chunk === 'string' ? Buffer.from(chunk, encoding) : chunk,
    );
    this._write(Buffer.concat(buffers), 'binary', done);
  }

  override _final(done: Done): void {
    if (this.connecting) return void this.once('connect', () => this._final(done));
    this.sendEnd();
    done();
  }

  override _destroy(error: Error | null, done: Done): void {
    this.connecting = false;
    this.cancelTimeout?.();
    // As the system does for a socket that is closed with bytes unread.
    if (this.peer?.heldBytes) this.sendReset();
    else this.sendEnd();
    this.blockedWrite?.(socketError('ECANCELED'));
    this.blockedWrite = undefined;
    done(error);
    this.way.clock.after(0, () => this.emit('close', error !== null));
  }

  override resetAndDestroy(): this {
    this.sendReset();
    return this.destroy();
  }

  /** Unlike Node's, it counts from this call and not from the latest traffic. */
  override setTimeout(ms: number, onTimeout: () => void): this {
    this.cancelTimeout?.();
    if (!this.destroyed) this.cancelTimeout = this.way.clock.after(ms, onTimeout);
    return this;
  }

  /** The peer has read what it held, and these bytes too. */
  private noteRead(bytes: number): void {
    this.unreadBytes -= this.heldBytes + bytes;
    this.heldBytes = 0;
    const done = this.blockedWrite;
    if (!done || this.unreadBytes > WINDOW_BYTES) return;
    this.blockedWrite = undefined;
    done();
  }

  private sendEnd(): void {
    if (this.sentEnd) return;
    this.sentEnd = true;
    this.send((peer) => {
      if (peer.destroyed) return;
      peer.push(null);
      peer.read(0);
    });
  }

  private sendReset(): void {
    this.sentEnd = true;
    this.send((peer) => peer.destroy(socketError('ECONNRESET')));
  }

  private send(arrive: (peer: MemorySocket) => void): void {
    const { peer } = this;
    if (peer) this.carry(() => arrive(peer));
  }
}
