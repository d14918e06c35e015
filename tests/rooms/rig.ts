import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { io } from 'socket.io-client';
import { expect, onTestFinished, vi } from 'vitest';
import { embeddedCluster } from '@/server/cluster/embedded/embedded-cluster';
import { startServer } from '@/server/web/server';

const step = {
  lead: 'The ack of 3 is lost.',
  question: 'How often is it stored?',
  scenario: { faults: [{ kind: 'lose-ack', message: 3 }] },
  message: 3,
  measure: 'copies',
  options: [1, 2].map((is) => ({ is, text: `${is} times` })),
  explanation: 'It was retried.',
  notes: 'For the trainer alone.',
};

const longStep = {
  ...step,
  scenario: { ...step.scenario, application: { messages: 100, intervalMs: 2500 } },
};

export const COURSE = {
  agenda: [
    { kind: 'lesson', id: 'own-quick', minutes: 5 },
    { kind: 'opening', minutes: 3 },
    { kind: 'challenge', id: 'break-idempotence', minutes: 10 },
    { kind: 'closing', minutes: 3 },
  ],
  lessons: { 'own-quick': { title: 'Quick', steps: [step, longStep] } },
};

export const QUESTION = 'lesson:own-quick/0';

export const until = (condition) => vi.waitUntil(condition, { timeout: 30_000, interval: 5 });

export function tempFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), 'acklab-rooms-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

function browserOf(port: number, auth) {
  const socket = io(`http://127.0.0.1:${port}`, {
    auth,
    reconnection: false,
    forceNew: true,
    transports: ['websocket'],
  });
  onTestFinished(() => void socket.close());
  const browser = {
    socket,
    heard: [],
    runs: {},
    view: undefined,
    course: undefined,
    welcome: undefined,
    ask: (name, request = {}) => socket.emitWithAck(name, request),
    refusal: async (name, request) => (await browser.ask(name, request)).error?.code,
    must: async (name, request) => {
      const reply = await browser.ask(name, request);
      expect(reply).toMatchObject({ ok: true });
      return reply.value;
    },
    resultOf: async (runId) => {
      await browser.must('watch', { runId, cursor: 0 });
      return (await until(() => browser.runs[runId]?.phase === 'judged' && browser.runs[runId])).result;
    },
  };
  socket.onAny((name, message, received) => {
    browser.heard.push(message);
    if (name === 'welcome') browser.welcome = message;
    if (name.startsWith('room:')) Object.assign(browser, message ?? { view: null });
    if (name !== 'update') return;
    browser.runs[message.runId] = message.status;
    received();
  });
  return browser;
}

/** A server under the rules for one that is opened up, though it listens on loopback only. */
export async function serveRooms(options = {}) {
  const warnings = [];
  const server = await startServer({
    host: '127.0.0.1',
    port: 0,
    publicUrl: new URL('https://lab.example.org'),
    clusters: [embeddedCluster()],
    pages: () => (_request, response) => response.end(),
    warn: (line) => warnings.push(line),
    ...options,
  });
  let closing: Promise<void> | undefined;
  const close = () => {
    closing ??= server.close();
    return closing;
  };
  onTestFinished(close);
  const browser = (auth = {}) => browserOf(server.port, auth);
  const seatIn = async (code, key?) => {
    const seat = browser();
    return Object.assign(seat, await seat.must('room:join', { code, key }));
  };
  const openRoom = async () => {
    const presenter = browser({ secret: server.secret });
    const { code } = await presenter.must('room:open', { course: COURSE });
    await presenter.must('room:present', { code });
    const control = (request) => presenter.must('room:control', { code, control: request });
    const go = (item, step = 0, phase = 'predict') =>
      control({ type: 'go', position: { item, step, phase } });
    return { presenter, code, control, go, join: () => seatIn(code) };
  };
  return { secret: server.secret, warnings, close, browser, seatIn, openRoom };
}
