import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import { expect, onTestFinished, test } from 'vitest';
import { ConnectionClosedError, WireClient } from './client';
import { FrameSplitter } from './frame-splitter';
import { Heartbeat } from './generated/heartbeat';
import { decodeRequest, decodeRequestHeader, encodeResponse } from './messages';

async function clientOf(answer) {
  const server = createServer((socket) => {
    const splitter = new FrameSplitter();
    socket.on('data', (chunk) => {
      for (const frame of splitter.push(chunk))
        answer(socket, decodeRequestHeader(frame), decodeRequest(Heartbeat, frame));
    });
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const client = new WireClient(connect(server.address().port, '127.0.0.1'));
  onTestFinished(() => {
    client.close();
    server.close();
  });
  return client;
}

const echo = (socket, header, { generationId }) =>
  socket.write(encodeResponse(Heartbeat, header, { errorCode: generationId }));
const ask = (client, generationId) =>
  client.call(Heartbeat, 3, { generationId }).then(({ errorCode }) => errorCode);

test('each call gets its own answer, also after the socket has changed hands', async () => {
  const client = await clientOf(echo);
  expect(await Promise.all([1, 2, 3].map((number) => ask(client, number)))).toEqual([1, 2, 3]);
  expect(await ask(new WireClient(client.release()), 4)).toBe(4);
});

test('a closed connection rejects the waiting call and every later one', async () => {
  const client = await clientOf((socket) => socket.destroy());
  await expect(ask(client, 1)).rejects.toThrow(ConnectionClosedError);
  await expect(ask(client, 2)).rejects.toThrow(ConnectionClosedError);
});

test('an answer that is not Kafka closes the connection and says why', async () => {
  const client = await clientOf((socket) => socket.end('HTTP/1.1 400 Bad Request\r\n'));
  await expect(ask(client, 1)).rejects.toThrow('A frame claims');
});
