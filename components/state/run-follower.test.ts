import { EventEmitter } from 'node:events';
import { expect, test, vi } from 'vitest';
import { DEFAULT_SCENARIO } from '@/lib/core/scenario/defaults';
import { RunFollower } from './run-follower';

const environment = { acklab: '0', client: 'test', cluster: 'embedded' };
const started = { type: 'started', t: 0, scenario: DEFAULT_SCENARIO, environment, stream: true };
const unit = (n) => ({ type: 'unit-begun', t: n, producer: 1, first: n, last: n, transactional: false });
const events = [started, unit(1), unit(2), unit(3), unit(4)];
const cancelled = { phase: 'failed', error: { code: 'cancelled', message: '' } };

function setUp(replies = {}) {
  const incoming = new EventEmitter();
  const sent = [];
  const shown = [];
  const socket = {
    connected: true,
    on: (...args) => incoming.on(...args) && socket,
    off: (...args) => incoming.off(...args) && socket,
    emit: (name, request) => sent.push([name, request]),
    emitWithAck: async (name, request) =>
      sent.push([name, request]) && (replies[name] ?? { ok: true, value: { runId: 'a' } }),
  };
  const follower = new RunFollower(socket, (run) => shown.push(run));
  const update = (from, to, status = { phase: 'running' }, runId = 'a') =>
    incoming.emit('update', { runId, from, events: events.slice(from, to), status }, () => {});
  return { follower, incoming, sent, shown, update };
}

test('each event is folded once, whatever overlaps, is skipped or belongs to another run', () => {
  const { follower, incoming, sent, shown, update } = setUp();
  follower.follow('a');
  update(0, 2);
  update(0, 5, undefined, 'b');
  incoming.emit('connect');
  update(1, 3);
  update(4, 5);
  update(3, 5, cancelled);
  expect(shown.at(-1).view.timeline.events).toEqual(events);
  expect(sent.map(([, { cursor }]) => cursor)).toEqual([0, 2, 3]);
});

test('a burst of updates is shown once', async () => {
  const { follower, shown, update } = setUp();
  follower.follow('a');
  for (let index = 0; index < events.length; index++) update(index, index + 1);
  await vi.waitFor(() => expect(shown.at(-1).view?.timeline.events).toEqual(events));
  expect(shown.length).toBeLessThanOrEqual(3);
});

test('a run that is abandoned while it starts is cancelled on the server', async () => {
  const { follower, sent } = setUp();
  follower.start({ scenario: DEFAULT_SCENARIO, stream: true, cluster: 'embedded' });
  follower.abandon();
  await vi.waitFor(() =>
    expect(sent).toContainEqual(['command', { runId: 'a', command: { type: 'cancel' } }]),
  );
});

test('a run that the server has forgotten fails if this page started it, and else just goes', async () => {
  const error = { code: 'not-found', message: '' };
  const [asked, rejoined] = [setUp({ watch: { ok: false, error } }), setUp({ watch: { ok: false, error } })];
  asked.follower.start({ scenario: DEFAULT_SCENARIO, stream: false, cluster: 'embedded' });
  rejoined.follower.follow('a');
  await vi.waitFor(() => expect(asked.shown.at(-1)).toMatchObject({ phase: 'failed', error }));
  expect(rejoined.shown.map((run) => run?.phase)).toEqual(['starting', undefined]);
});
