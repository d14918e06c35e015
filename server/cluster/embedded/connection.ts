import type { Socket } from 'node:net';
import { FrameSplitter } from '@/server/wire/frame-splitter';
import { WireError } from '@/server/wire/wire-error';
import type { NoResponse } from './handlers/handler';

export interface RequestServer {
  serve(frame: Buffer): Promise<Buffer | NoResponse>;
  /** Gets every error that is not the client's fault. */
  fail(error: Error): void;
}

/** Serves one request at a time, so one that waits blocks those behind it. What has arrived is served even if the client has left. */
export class Connection {
  private readonly splitter = new FrameSplitter();
  private frames: Buffer[] = [];
  private busy = false;
  private hungUp = false;

  constructor(
    private readonly socket: Socket,
    private readonly server: RequestServer,
    private readonly onDone: () => void,
  ) {
    socket.on('data', (chunk) => this.work(chunk));
    socket.on('end', () => this.work());
    socket.on('close', () => this.work());
    // A reset is a client's way of leaving; 'close' follows.
    socket.on('error', () => {});
  }

  hangUp(): void {
    this.hungUp = true;
    this.socket.destroy();
  }

  private work(chunk?: Buffer): void {
    this.serveAll(chunk).catch((error: Error) => {
      this.hangUp();
      this.onDone();
      if (!(error instanceof WireError)) this.server.fail(error);
    });
  }

  private async serveAll(chunk?: Buffer): Promise<void> {
    if (chunk) this.frames = this.frames.concat(this.splitter.push(chunk));
    if (this.busy) {
      this.socket.pause();
      return;
    }
    this.busy = true;
    while (this.frames.length > 0) {
      for (const frame of this.frames.splice(0))
        if (!this.hungUp) await this.respond(await this.server.serve(frame));
    }
    this.busy = false;
    if (this.socket.destroyed) this.onDone();
    else if (this.socket.readableEnded) this.socket.end();
    else this.socket.resume();
  }

  private async respond(response: Buffer | NoResponse): Promise<void> {
    if (response === 'hang-up') this.hangUp();
    if (typeof response === 'string' || !this.socket.writable) return;
    if (response.length < this.socket.writableHighWaterMark && !this.socket.writableNeedDrain) {
      this.socket.write(response);
    } else {
      await new Promise((sent) => this.socket.write(response, sent));
    }
  }
}
