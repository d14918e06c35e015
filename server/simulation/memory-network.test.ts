import { once } from 'node:events';
import { describe, expect, onTestFinished, test } from 'vitest';
import { REAL_RUNTIME } from '@/server/runtime/runtime';
import { listen } from '@/server/wire/sockets';
import { Chance } from './chance';
import { MemoryNetwork } from './memory-network';
import { VirtualClock } from './virtual-clock';

function inMemory() {
  const clock = new VirtualClock();
  let turn: NodeJS.Immediate;
  const step = () => {
    clock.step();
    turn = setImmediate(step);
  };
  step();
  onTestFinished(() => clearImmediate(turn));
  return new MemoryNetwork(clock, new Chance(1, 0));
}

const textOf = async (socket) => (await socket.toArray()).join('');

// Loopback is the referee: each rule must hold on both.
describe.each([
  ['on loopback', () => REAL_RUNTIME.network],
  ['in memory', inMemory],
])('%s', (_, open) => {
  async function connected(options = {}) {
    const network = open();
    const server = network.createServer(options, () => undefined);
    const port = await listen(server, 0);
    const caller = network.connect(port);
    const [[accepted]] = await Promise.all([once(server, 'connection'), once(caller, 'connect')]);
    onTestFinished(() => [caller.destroy(), accepted.destroy(), server.close()] && undefined);
    return { network, server, port, caller, accepted };
  }

  test('bytes arrive in order, and the end after them', async () => {
    const { caller, accepted } = await connected();
    for (const letter of 'transfer') caller.write(letter);
    caller.end();
    expect(await textOf(accepted)).toBe('transfer');
  });

  test('a half-open end can still answer', async () => {
    const { caller, accepted } = await connected({ allowHalfOpen: true });
    caller.end('question');
    await once(accepted.resume(), 'end');
    accepted.end('answer');
    expect(await textOf(caller)).toBe('answer');
  });

  test('a destroyed end is seen as an end, and a reset one as an error', async () => {
    const [gentle, rough] = [await connected(), await connected()];
    gentle.accepted.destroy();
    expect(await textOf(gentle.caller)).toBe('');
    rough.accepted.resetAndDestroy();
    await expect(textOf(rough.caller)).rejects.toMatchObject({ code: 'ECONNRESET' });
  });

  test('a closed port refuses, and its connections live on', async () => {
    const { network, server, port, caller, accepted } = await connected();
    server.close();
    await expect(once(network.connect(port), 'connect')).rejects.toMatchObject({ code: 'ECONNREFUSED' });
    caller.end('alive');
    expect(await textOf(accepted)).toBe('alive');
  });

  test('a writer waits for a reader that has fallen behind, and nothing is lost', async () => {
    const { caller, accepted } = await connected();
    const megabyte = Buffer.alloc(2 ** 20, 'x');
    for (let written = 0; written < 32; written++) caller.write(megabyte);
    await once(accepted, 'readable');
    expect(caller.writableLength).toBeGreaterThan(0);
    caller.end();
    expect(Buffer.concat(await accepted.toArray()).length).toBe(32 * 2 ** 20);
  });
});
