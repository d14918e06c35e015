import { once } from 'node:events';
import { chmodSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { connect } from 'node:net';
import { join } from 'node:path';
import { Worker } from 'node:worker_threads';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { embeddedCluster } from '@/server/cluster/embedded/embedded-cluster';
import { RunPool } from '@/server/run/pool';
import { builtPages } from '@/server/web/pages';
import { startServer } from '@/server/web/server';
import { Trust } from '@/server/web/trust';
import { scratchFolder } from './support/cli';
import { CLEAN_LOG } from './support/run';
import { clientOf, JSON_TYPE } from './support/web';

const LOST_ACK = { faults: [{ kind: 'lose-ack', message: 3 }] };
const STREAM = { scenario: { application: { intervalMs: 5 } }, stream: true, cluster: 'embedded' };
const PLANNED = { stream: false, cluster: 'embedded' };

async function serve(options = {}) {
  const pages = () => (_request, response) => response.end('a page');
  const server = await startServer({
    host: '127.0.0.1',
    port: 0,
    clusters: [embeddedCluster()],
    pages,
    ...options,
  });
  onTestFinished(() => server.close());
  return { ...server, ...clientOf(server.port) };
}

function follow(socket, runId, events = []) {
  const state = { events, status: undefined };
  socket.on('update', (update, received) => {
    expect(update.from).toBe(events.length);
    events.push(...update.events);
    state.status = update.status;
    received();
  });
  socket.emit('watch', { runId, cursor: events.length });
  return state;
}

const until = (condition) => vi.waitUntil(condition, { timeout: 30_000, interval: 5 });

describe('routes', () => {
  test('health names the version and the cluster', async () => {
    const { body } = await (await serve()).ask('/api/health');
    expect(body).toEqual({ status: 'ok', version: expect.any(String), cluster: 'embedded' });
  });

  test('a posted scenario is answered with its result', async () => {
    const { status, body } = await (await serve()).post(LOST_ACK);
    expect([status, body.verdict.log.duplicated, body.faults]).toEqual([
      200,
      [3],
      [{ kind: 'lose-ack', fired: 1 }],
    ]);
  });

  test.each([
    [400, 'did you mean "retries"', { body: '{"producer":{"retires":1}}', headers: JSON_TYPE }],
    [400, 'not valid JSON', { body: 'seed: 1', headers: JSON_TYPE }],
    [400, 'at most 100,000', { body: '{"application":{"messages":100001}}', headers: JSON_TYPE }],
    [400, 'deeper than 64', { body: `{"title":${'['.repeat(99)}${']'.repeat(99)}}`, headers: JSON_TYPE }],
    [413, '256 KB', { body: JSON.stringify({ title: 'x'.repeat(300_000) }), headers: JSON_TYPE }],
    [415, 'application/json', { body: '{}', headers: { 'Content-Type': 'text/plain' } }],
    [403, 'Host', { body: '{}', headers: { ...JSON_TYPE, Host: 'other.example' } }],
    [403, 'Origin', { body: '{}', headers: { ...JSON_TYPE, Origin: 'http://other.example' } }],
    [403, 'Origin', { body: '{}', headers: { ...JSON_TYPE, Origin: 'http://127.0.0.1:1' } }],
    [403, '--public-url', { body: '{}', headers: { ...JSON_TYPE, Forwarded: 'for=192.0.2.1' } }],
    [403, '--public-url', { body: '{}', headers: { ...JSON_TYPE, 'X-Forwarded-Proto': 'https' } }],
    [
      400,
      'take 999 hours',
      { body: '{"application":{"messages":1000,"intervalMs":3600000}}', headers: JSON_TYPE },
    ],
    [503, 'replication', { body: '{"topic":{"replication.factor":4}}', headers: JSON_TYPE }],
  ])('%i names its cause: %s', async (status, cause, options) => {
    const answer = await (await serve()).ask('/api/runs', options);
    expect([answer.status, answer.body]).toEqual([
      status,
      { error: { code: expect.any(String), message: expect.stringContaining(cause) } },
    ]);
  });

  test('a forwarded socket needs --public-url too, and a forwarded health check does not', async () => {
    const headers = { 'X-Forwarded-For': '192.0.2.1' };
    const { ask, browser } = await serve();
    expect((await ask('/api/health', { headers })).status).toBe(200);
    const socket = browser({ extraHeaders: headers, transports: ['websocket'] });
    expect((await once(socket, 'connect_error'))[0]).toBeInstanceOf(Error);
    const { post, secret } = await serve({ publicUrl: new URL('https://lab.example.org') });
    expect((await post({}, { ...headers, Authorization: `Bearer ${secret}` })).status).toBe(200);
  });

  test('pages too are refused under a foreign Host', async () => {
    const { ask } = await serve();
    expect((await ask('/', { headers: { Host: 'localhost:8080' } })).body).toBe('a page');
    expect((await ask('/', { headers: { Host: 'localhost.other.example' } })).status).toBe(403);
  });

  test('malformed HTTP closes that connection and nothing else', async () => {
    const { port, ask } = await serve();
    const answer = await connect(port, '127.0.0.1').end('GET \0 nonsense\r\n\r\n').toArray();
    expect(`${Buffer.concat(answer)}`).toContain('400 Bad Request');
    expect((await ask('/api/health')).status).toBe(200);
  });

  test("an offer of HTTP/2, as Java's client makes it, is declined and the request answered", async () => {
    const offer = { Connection: 'Upgrade, HTTP2-Settings', Upgrade: 'h2c', 'HTTP2-Settings': '' };
    expect((await (await serve()).post(LOST_ACK, offer)).body.verdict.log.duplicated).toEqual([3]);
  });

  test('a WebSocket at a wrong path is closed, and may also break off', async () => {
    const { port, ask } = await serve();
    const [leaving, staying] = [1, 2].map(() => connect(port, '127.0.0.1'));
    for (const socket of [leaving, staying])
      socket.write('GET /x HTTP/1.1\r\nHost: localhost\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n\r\n');
    await ask('/api/health');
    leaving.resetAndDestroy();
    expect(await staying.toArray()).toEqual([]);
    expect((await ask('/api/health')).status).toBe(200);
  });
});

describe('the pages', () => {
  async function servePages() {
    const folder = scratchFolder();
    for (const name of ['index.html', '404.html', 'page.html']) writeFileSync(join(folder, name), name);
    return { folder, ...(await serve({ pages: () => builtPages(folder) })) };
  }

  test('come whole whatever range is asked for, and a path that is no text finds none', async () => {
    const { ask } = await servePages();
    for (const Range of ['bytes=9-2', 'bytes=-3', 'pages'])
      expect(await ask('/', { headers: { Range } })).toMatchObject({ status: 200, body: 'index.html' });
    for (const path of ['/%E0%A4%A', '/%00']) expect((await ask(path)).status).toBe(404);
  });

  test('one that cannot be opened fails that request and nothing else', async () => {
    const { ask, folder } = await servePages();
    rmSync(join(folder, 'page.html'));
    await expect(ask('/page')).rejects.toThrow('socket hang up');
    expect((await ask('/')).body).toBe('index.html');
  });
});

test.skipIf(process.platform === 'win32')(
  'a read-only data folder is named, and all but rooms works',
  async () => {
    const dataDir = scratchFolder();
    chmodSync(dataDir, 0o555);
    const warn = vi.fn();
    // Permissions do not bind root.
    const user = process.geteuid();
    process.seteuid(user || 65_534);
    const { post, browser } = await serve({ dataDir, warn }).finally(() => process.seteuid(user));
    const message = `acklab cannot write to the folder ${dataDir} (EACCES). Choose another folder with --data-dir.`;
    expect(warn.mock.calls).toEqual([[`This server has no workshop rooms: ${message}`]]);
    expect((await browser().emitWithAck('room:list', {})).value.unavailable).toBe(message);
    expect([(await post(LOST_ACK)).status, readdirSync(dataDir)]).toEqual([200, []]);
  },
);

describe('a server that is opened up', () => {
  const publicUrl = new URL('https://lab.example.org');

  test.each([
    ['127.0.0.1', false],
    ['localhost', false],
    ['::1', false],
    ['0.0.0.0', true],
    ['192.0.2.7', true],
  ])('--host %s needs a secret: %s', (host, needsSecret) => {
    expect(new Trust({ host }, 'a secret').mayRun(undefined)).toBe(!needsSecret);
  });

  test('runs nothing without the secret, not even for loopback', async () => {
    const { post, secret, browser } = await serve({ publicUrl });
    expect((await post({})).status).toBe(403);
    expect((await post({}, { Authorization: 'Bearer wrong' })).status).toBe(403);
    const presenter = { Authorization: `Bearer ${secret}`, Host: publicUrl.host, Origin: publicUrl.origin };
    expect((await post({}, presenter)).status).toBe(200);
    expect((await browser().emitWithAck('start', STREAM)).error.code).toBe('forbidden');
    expect((await browser({ auth: { secret } }).emitWithAck('start', STREAM)).ok).toBe(true);
  });
});

describe('the socket', () => {
  test.each(['polling', 'websocket'])('refuses a foreign Origin over %s', async (transport) => {
    const { browser } = await serve();
    await once(browser({ transports: [transport] }), 'connect');
    const foreign = browser({ transports: [transport], extraHeaders: { Origin: 'http://other.example' } });
    await once(foreign, 'connect_error');
    expect(foreign.connected).toBe(false);
  });

  test('a dropped socket rejoins without missing or doubling an event', async () => {
    const { browser } = await serve();
    const first = browser();
    const { runId } = (await first.emitWithAck('start', STREAM)).value;
    const before = follow(first, runId);
    await until(() => before.events.length > 50);
    first.off('update').close();

    const second = browser();
    const after = follow(second, runId, before.events);
    await second.emitWithAck('command', { runId, command: { type: 'press', fault: { kind: 'lose-ack' } } });
    await until(() => after.events.some(({ type }) => type === 'fault-fired'));
    await second.emitWithAck('command', { runId, command: { type: 'stop' } });
    await until(() => after.status?.phase === 'judged');
    const reloaded = follow(browser(), runId);
    await until(() => reloaded.status?.phase === 'judged');
    expect(after.events).toEqual(reloaded.events);
    expect(after.status.result.verdict.log.duplicated).toHaveLength(1);
  });

  test('a planned run is played, so that a reload finds it under way, and is steered and skipped', async () => {
    const { browser } = await serve();
    const first = browser();
    const scenario = { application: { messages: 1000, intervalMs: 200 } };
    const { runId } = (await first.emitWithAck('start', { ...PLANNED, scenario })).value;
    const before = follow(first, runId);
    await until(() => before.events.some(({ type }) => type === 'told'));
    first.off('update').close();

    const second = browser();
    const after = follow(second, runId, before.events);
    const command = (command) => second.emitWithAck('command', { runId, command });
    expect((await command({ type: 'press', fault: { kind: 'melt' } })).error.code).toBe('bad-request');
    expect((await command({ type: 'press', fault: { kind: 'lose-ack' } })).ok).toBe(true);
    await command({ type: 'skip' });
    await until(() => after.status?.phase === 'judged');
    const { environment, verdict, durationMs } = after.status.result;
    expect([environment.clock, verdict.log.duplicated.length]).toEqual(['simulated', 1]);
    expect(durationMs).toBeGreaterThan(199_000);
    expect(after.events.filter(({ type }) => type === 'started')).toHaveLength(1);
  });

  test('a run that nobody watches comes at once, in the order asked for', async () => {
    const { browser } = await serve();
    const scenario = { application: { messages: 20, intervalMs: 600_000 } };
    const eventsIn = async (order) => {
      const socket = browser();
      const { value } = await socket.emitWithAck('start', { ...PLANNED, scenario, played: false, order });
      const run = follow(socket, value.runId);
      await until(() => run.status?.phase === 'judged');
      return run.events;
    };
    const [first, again, other] = await Promise.all([1, 1, 2].map(eventsIn));
    expect(again).toEqual(first);
    expect(other).not.toEqual(first);
  });

  test('a stream, and every run under --clock real, has the real clock and cannot be skipped', async () => {
    const planned = { ...PLANNED, scenario: { application: { intervalMs: 60_000 } } };
    for (const [clock, request] of [
      [undefined, STREAM],
      ['real', planned],
    ]) {
      const { browser, post } = await serve({ clock });
      const socket = browser();
      const { runId } = (await socket.emitWithAck('start', request)).value;
      const run = follow(socket, runId);
      expect((await until(() => run.events[0])).environment.clock).toBe('real');
      const skipped = await socket.emitWithAck('command', { runId, command: { type: 'skip' } });
      expect(skipped.error.message).toContain('cannot be skipped');
      expect((await post({})).body.environment.clock).toBe(clock ?? 'simulated');
    }
  });

  test('a lost worker ends its own run, and frees its place', async () => {
    const pool = new RunPool({ runsAtOnce: 2, messagesAtOnce: 1_000_000, runsWaiting: 1 });
    const { browser, post } = await serve({ pool });
    const socket = browser();
    const scenario = { application: { intervalMs: 600_000 } };
    const { runId } = (await socket.emitWithAck('start', { ...PLANNED, scenario })).value;
    const other = follow(socket, runId);
    await until(() => other.status?.foldedWaitMs);
    const dying = vi.spyOn(Worker.prototype, 'postMessage').mockImplementationOnce(function () {
      this.emit('error', Object.assign(new Error(), { code: 'ERR_WORKER_OUT_OF_MEMORY' }));
    });
    onTestFinished(() => dying.mockRestore());
    expect((await post({})).body.error.message).toContain('needs more memory');
    expect((await post(LOST_ACK)).body.verdict.log.duplicated).toEqual([3]);
    await socket.emitWithAck('command', { runId, command: { type: 'skip' } });
    await until(() => other.status.phase === 'judged');
  });

  test('a browser that takes nothing gets one batch, and does not hold up the run', async () => {
    const { browser } = await serve();
    const slow = browser();
    const scenario = { application: { messages: 60, intervalMs: 5 } };
    const { runId } = (await slow.emitWithAck('start', { ...STREAM, scenario, stream: false })).value;
    const updates = [];
    slow.on('update', (update) => updates.push(update)).emit('watch', { runId, cursor: 0 });
    const quick = follow(browser(), runId);
    await until(() => quick.status?.phase === 'judged' && updates.length > 0);
    expect(updates).toHaveLength(1);
  });

  test('a stream that nobody watches stops and is judged, and is forgotten once delivered', async () => {
    const pool = new RunPool({ runsAtOnce: 1, messagesAtOnce: 1_000_000, runsWaiting: 1 });
    const { browser, post } = await serve({ pool, patience: { unwatchedMs: 1500, reloadMs: 0 } });
    const socket = browser();
    const { runId } = (await socket.emitWithAck('start', STREAM)).value;
    // The only slot is the stream's, so this is answered once the stream has stopped.
    expect((await post({ application: { messages: 1 } })).status).toBe(200);
    const late = follow(socket, runId);
    await until(() => late.status?.phase === 'judged');
    socket.emit('unwatch', { runId });
    const stop = { runId, command: { type: 'stop' } };
    await until(async () => (await socket.emitWithAck('command', stop)).error?.code === 'not-found');
  });

  test('a stream that reaches the limit of messages at once stops and is judged', async () => {
    const pool = new RunPool({ runsAtOnce: 1, messagesAtOnce: 20, runsWaiting: 1 });
    const socket = (await serve({ pool })).browser();
    const stream = follow(socket, (await socket.emitWithAck('start', STREAM)).value.runId);
    await until(() => stream.status?.phase === 'judged');
    expect(stream.status.result).toMatchObject({
      scenario: { application: { messages: 21 } },
      verdict: { log: CLEAN_LOG },
    });
  });

  test('under overload a run waits with its place shown, and past the queue is refused', async () => {
    const pool = new RunPool({ runsAtOnce: 1, messagesAtOnce: 1_000_000, runsWaiting: 1 });
    const { browser, post } = await serve({ pool });
    const socket = browser();
    const running = (await socket.emitWithAck('start', STREAM)).value;
    const { runId } = (await socket.emitWithAck('start', { ...STREAM, scenario: LOST_ACK, stream: false }))
      .value;
    const waiting = follow(socket, runId);
    await until(() => waiting.status);
    expect(waiting.status).toEqual({ phase: 'waiting', place: 1 });
    expect(await post({})).toMatchObject({ status: 429, headers: { 'retry-after': '5' } });
    await socket.emitWithAck('command', { ...running, command: { type: 'cancel' } });
    await until(() => waiting.status.phase === 'judged');
    expect(waiting.status.result.verdict.log.duplicated).toEqual([3]);
  });

  test('a run that is cancelled while its cluster opens harms nothing', async () => {
    const embedded = embeddedCluster();
    const open = (request) => once(request.signal, 'abort').then(() => embedded.open(request));
    const socket = (await serve({ clusters: [{ ...embedded, open }] })).browser();
    const { runId } = (await socket.emitWithAck('start', STREAM)).value;
    const run = follow(socket, runId);
    await socket.emitWithAck('command', { runId, command: { type: 'cancel' } });
    await until(() => run.status?.phase === 'failed');
    expect(run.status.error.code).toBe('cancelled');
  });

  test('a run that fails, even by a bug, harms neither another run nor the server', async () => {
    const logged = vi.spyOn(console, 'error').mockImplementation(() => undefined);
    onTestFinished(() => logged.mockRestore());
    const embedded = embeddedCluster();
    const settle = () => Promise.reject(new TypeError('a bug'));
    const open = async (request) => Object.assign(await embedded.open(request), request.output && { settle });
    const { browser, post } = await serve({ clusters: [{ ...embedded, open }], clock: 'real' });
    const socket = browser();
    const { runId } = (await socket.emitWithAck('start', STREAM)).value;
    const stream = follow(socket, runId);
    const failures = [
      await post({ consumer: { output: true } }),
      await post({ topic: { 'replication.factor': 4 } }),
    ];
    expect(failures.map(({ status }) => status)).toEqual([503, 503]);
    expect(failures[0].body.error.message).toContain("the server's log has the details");
    expect(logged.mock.calls).toEqual([[new TypeError('a bug')]]);
    await until(() => stream.events.some(({ type }) => type === 'told'));
    expect(stream.status.phase).toBe('running');
    await socket.emitWithAck('command', { runId, command: { type: 'stop' } });
    await until(() => stream.status.phase === 'judged');
    expect(stream.status.result.verdict.log).toEqual(CLEAN_LOG);
  });

  test.each([
    ['no packet', '4nonsense'],
    ['cut JSON', '42["start",{'],
    ['endless arguments', `42["start"${',0'.repeat(500_000)}]`],
    ['too many bytes', `42["start","${'x'.repeat(3_000_000)}"]`],
  ])('a message with %s closes that socket and nothing else', async (_, text) => {
    const { browser, post } = await serve();
    const socket = browser({ transports: ['websocket'] });
    await once(socket, 'welcome');
    socket.io.engine.transport.ws.send(text);
    await once(socket, 'disconnect');
    expect((await post({})).status).toBe(200);
  });

  test('malformed messages are refused, and the server goes on', async () => {
    const socket = (await serve()).browser();
    socket.emit('start').emit('unwatch', 7).emit('watch', { runId: 'x', cursor: 0 }, 'not a function');
    const { runId } = (await socket.emitWithAck('start', STREAM)).value;
    for (const [name, message] of [
      ['start', null],
      ['start', { ...STREAM, cluster: 'local' }],
      ['watch', { runId, cursor: 1e9 }],
      ['command', { runId, command: { type: 'press', fault: { kind: 'melt' } } }],
      ['command', { runId, command: { type: 'change', settings: { producer: 3 } } }],
      ['command', { runId, command: { type: 'decide', request: 1, choice: 'pass' } }],
    ]) {
      expect((await socket.emitWithAck(name, message)).error.code).toBe('bad-request');
    }
    expect((await socket.emitWithAck('command', { runId, command: { type: 'stop' } })).ok).toBe(true);
  });
});
