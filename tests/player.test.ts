import { expect, onTestFinished, test, vi } from 'vitest';
import { parseScenario } from '@/lib/core/scenario/parse';
import { FOLDED_MS } from '@/lib/core/view/pace';
import { simulate } from '@/server/simulation/simulate';
import { Player } from '@/server/web/player';

vi.mock('@/server/simulation/simulate', { spy: true });

const until = (condition) => vi.waitUntil(condition, { timeout: 30_000, interval: 2 });
const LOSE_ACK = { type: 'press', fault: { kind: 'lose-ack' } };

function play(written) {
  const scenario = parseScenario(written);
  const ending = new AbortController();
  const [events, shownAt, waits] = [[], [], []];
  const onEvent = (event) => {
    events.push(event);
    shownAt.push(performance.now());
  };
  const player = new Player(scenario, { onEvent, onWait: (ms) => waits.push(ms), signal: ending.signal });
  player.result.catch(() => undefined);
  onTestFinished(() => ending.abort());
  const shown = (type, count = 1) => until(() => events.filter((event) => event.type === type)[count - 1]);
  const finish = () => {
    player.skip();
    return player.result;
  };
  return { scenario, player, events, shownAt, waits, ending, shown, finish };
}

async function eventsOf(scenario, commands) {
  const events = [];
  await simulate(scenario, { commands, onEvent: (event) => events.push(event) });
  return events;
}

const latestCommands = () => vi.mocked(simulate).mock.lastCall[1].commands;

test('no event is shown before its time, and all are those of the simulation', async () => {
  const { scenario, player, events, shownAt } = play({ application: { messages: 4, intervalMs: 100 } });
  await player.result;
  expect(events.at(-1).t).toBeGreaterThan(300);
  expect(events.filter(({ t }, index) => shownAt[index] - shownAt[0] < t - 5)).toEqual([]);
  expect(events).toEqual(await eventsOf(scenario));
});

test('ten idle minutes are folded, and announced while they pass', async () => {
  const { player, shownAt, waits } = play({
    application: { messages: 2, intervalMs: 600_000 },
    consumer: {},
  });
  expect((await player.result).durationMs).toBeGreaterThan(600_000);
  expect(waits.map((ms) => ms && Math.round(ms / 60_000))).toEqual([10, undefined]);
  expect(shownAt.at(-1) - shownAt[0]).toBeGreaterThan(FOLDED_MS);
});

test('after each kind of live command, what was shown is event for event the start of the new run', async () => {
  const { scenario, player, events, shown, finish } = play({
    application: { messages: 1000, intervalMs: 30 },
    network: { latencyMs: 3 },
    producer: { 'request.timeout.ms': 60_000 },
    consumer: {},
  });
  const settings = { ...scenario, producer: { ...scenario.producer, 'enable.idempotence': true } };
  await shown('told', 2);
  await player.command(LOSE_ACK);
  await shown('fault-fired');
  await player.command({ type: 'change', settings });
  await shown('change-recorded');
  await Promise.all([player.command(LOSE_ACK), player.command({ type: 'hold' })]);
  const { request } = await shown('held');
  await player.command({ type: 'decide', request, choice: 'lose-request' });
  await shown('released');
  await player.command({ type: 'stop' });
  const { verdict, faults, scenario: recorded } = await finish();

  expect(events).toEqual(await eventsOf(scenario, latestCommands()));
  expect(faults).toEqual(['lose-ack', 'lose-ack', 'lose-request'].map((kind) => ({ kind, fired: 1 })));
  expect(verdict.log.duplicated).toEqual([recorded.faults[0].message]);
  expect(recorded.application.messages).toBeLessThan(1000);
});

test('a press in a folded wait meets the next message', async () => {
  const { player, waits, finish } = play({ application: { messages: 30, intervalMs: 600_000 } });
  await until(() => waits.length > 0);
  await player.command(LOSE_ACK);
  const [{ atMs }] = latestCommands();
  expect((await finish()).verdict.log.duplicated).toEqual([Math.floor(atMs / 600_000) + 2]);
});

test('a held request waits in real time, unfolded, until the client gives up', async () => {
  const { player, events, shownAt, waits, shown, finish } = play({
    application: { messages: 1000, intervalMs: 50 },
    producer: { 'request.timeout.ms': 3100 },
  });
  await shown('told');
  await player.command({ type: 'hold' });
  const [held, timedOut] = [await shown('held'), await shown('timed-out')];
  expect(shownAt[events.indexOf(timedOut)] - shownAt[events.indexOf(held)]).toBeGreaterThan(
    2 * FOLDED_MS - 500,
  );
  expect(waits).toEqual([]);
  await player.command({ type: 'decide', request: held.request, choice: 'pass' });
  await player.command({ type: 'stop' });
  const { verdict, scenario } = await finish();
  expect(scenario.faults[0].ms).toBeGreaterThan(3100);
  expect(verdict.log.duplicated).toEqual([scenario.faults[0].message]);
});

test('a command that does not suit is refused, and changes nothing', async () => {
  const { scenario, player, events, shown, finish } = play({
    application: { messages: 100, intervalMs: 400 },
    producer: { acks: 0 },
  });
  await shown('told');
  await expect(player.command(LOSE_ACK)).rejects.toThrow('With acks=0 there is no answer');
  const huge = { type: 'press', fault: { kind: 'x'.repeat(300_000) } };
  await expect(player.command(huge)).rejects.toThrow('at most 256 KB');
  await finish();
  await expect(player.command({ type: 'hold' })).rejects.toThrow('stopped sending');
  expect(events).toEqual(await eventsOf(scenario));
});

test('a cancelled run ends at once, and answers the command that was on its way', async () => {
  const { player, ending, shown } = play({ application: { messages: 100, intervalMs: 400 } });
  await shown('told');
  const pressed = player.command(LOSE_ACK);
  ending.abort(new Error('cancelled'));
  await expect(pressed).rejects.toThrow('The run is over');
  await expect(player.result).rejects.toThrow('cancelled');
});

test('a simulation that does not repeat what was shown gives no verdict', async () => {
  const { scenario, player, shown } = play({ application: { messages: 100, intervalMs: 400 } });
  await shown('told');
  scenario.network = { latencyMs: 7 };
  player.command(LOSE_ACK).catch(() => undefined);
  await expect(player.result).rejects.toThrow('did not repeat');
});
