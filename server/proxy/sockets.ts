import type { Socket } from 'node:net';
import { FrameSplitter } from '@/server/wire/frame-splitter';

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
