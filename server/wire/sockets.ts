import { once } from 'node:events';
import type { AddressInfo, Server, Socket } from 'node:net';
import { FrameSplitter } from './frame-splitter';

export const LOOPBACK = '127.0.0.1';

/** Gives the port, which the system chooses if it is 0. */
export async function listen(server: Server, port = 0, host = LOOPBACK): Promise<number> {
  await once(server.listen(port, host), 'listening');
  return (server.address() as AddressInfo).port;
}

/** Bytes that are no Kafka frames end this socket and nothing else. */
export function readFrames(socket: Socket, onFrame: (frame: Buffer) => void): void {
  const splitter = new FrameSplitter();
  socket.setNoDelay(true);
  // `close` follows every error, and is what counts.
  socket.on('error', () => undefined);
  socket.on('data', (chunk: Buffer) => {
    try {
      for (const frame of splitter.push(chunk)) onFrame(frame);
    } catch (error) {
      socket.destroy(error as Error);
    }
  });
  socket.resume();
}

/** Waits only if the socket's buffer is full. */
export function write(socket: Socket, frame: Buffer): Promise<void> | void {
  if (!socket.writableNeedDrain) return void socket.write(frame);
  return new Promise((written) => socket.write(frame, () => written()));
}
