import { describe, expect, test } from 'vitest';
import { CHALLENGES, markOf } from '@/lib/features/lessons/challenges';
import { momentOf } from '@/lib/features/rooms/views';
import { LIMITS } from '@/lib/limits';
import { range } from '@/lib/range';
import { embeddedCluster } from '@/server/cluster/embedded/embedded-cluster';
import { COURSE, QUESTION, serveRooms, until } from './rig';

const PLAIN_RUN = { scenario: {}, stream: false, cluster: 'embedded' };
const STREAM = { scenario: { application: { intervalMs: 50 } }, stream: true, cluster: 'embedded' };
const vote = (seat, option, key = QUESTION) => seat.ask('room:vote', { key, option });

describe('a participant', () => {
  test('cannot control the room, not even with the seat token as a secret', async () => {
    const server = await serveRooms();
    const { presenter, code, join } = await server.openRoom();
    const seat = await join();
    await until(() => presenter.view.seats.length === 1);
    const before = presenter.view;
    for (const browser of [seat, server.browser({ secret: seat.token }), server.browser()]) {
      const requests = { code, seat: 1, cluster: 'embedded', course: COURSE, control: { type: 'reveal' } };
      for (const name of ['list', 'open', 'present', 'control', 'run', 'spotlight', 'totals', 'end']) {
        expect(await browser.refusal(`room:${name}`, requests)).toBe('forbidden');
      }
    }
    await presenter.must('room:present', { code });
    expect(presenter.view).toEqual(before);
  });

  test("hears nothing of others' votes before the reveal, nor the trainer's notes", async () => {
    const { presenter, join, control } = await (await serveRooms()).openRoom();
    const [watcher, voter] = [await join(), await join()];
    const heardBefore = watcher.heard.length;
    await vote(voter, '2');
    await control({ type: 'hands', key: QUESTION, option: '2', count: 4 });
    await until(() => presenter.view.seats[1]?.done);
    // An answer comes after all that was sent before it.
    await watcher.ask('room:list');
    expect(watcher.heard).toHaveLength(heardBefore);
    expect([watcher.view.totals, voter.view.totals, presenter.view.totals]).toEqual([{}, {}, {}]);

    await control({ type: 'reveal' });
    expect(await until(() => watcher.view.totals[QUESTION])).toEqual({ 2: 5 });
    expect(watcher.view.votes).toEqual({});
    expect(JSON.stringify(presenter.heard)).toContain('For the trainer alone');
    expect(JSON.stringify(watcher.heard)).not.toContain('For the trainer alone');
  });

  test('has one vote, from however many tabs, and none after the reveal', async () => {
    const server = await serveRooms();
    const { presenter, code, join, control } = await server.openRoom();
    const seat = await join();
    const otherTab = server.browser({ seat: seat.token });
    expect(await otherTab.must('room:join', { code })).toEqual({ token: seat.token });
    await Promise.all([vote(seat, '1'), vote(otherTab, '1'), vote(seat, '?')]);
    await vote(otherTab, '2');
    expect((await vote(seat, '7')).error.message).toBe('The question has no such option.');
    expect((await vote(seat, '1', 'lesson:own-quick/1')).error.message).toBe(
      'The room is not at this question.',
    );
    await control({ type: 'reveal' });
    expect((await vote(seat, '1')).error.message).toContain('locked');
    expect(presenter.view).toMatchObject({ seats: [{ number: 1 }] });
    expect(presenter.view.totals).toEqual({ [QUESTION]: { 2: 1 } });
  });

  test("reaches no other room, and no other seat's run", async () => {
    const server = await serveRooms();
    const [ours, theirs] = [await server.openRoom(), await server.openRoom()];
    const [seat, neighbour] = [await ours.join(), await ours.join()];
    await theirs.presenter.must('room:run', { code: theirs.code, cluster: 'embedded' });
    const theirRun = theirs.presenter.view.runs[QUESTION];
    const { runId: neighboursRun } = await neighbour.must('start', STREAM);
    for (const runId of [theirRun, neighboursRun]) {
      expect(await seat.refusal('watch', { runId, cursor: 0 })).toBe('not-found');
      expect((await seat.ask('command', { runId, command: { type: 'cancel' } })).ok).toBe(false);
    }
    await seat.must('room:vote', { code: theirs.code, key: QUESTION, option: '1' });
    expect(theirs.presenter.view.totals).toEqual({ [QUESTION]: {} });
    expect(JSON.stringify(seat.heard)).not.toContain(theirs.code);

    const forged = server.browser({ seat: seat.token.replace(ours.code, theirs.code) });
    expect((await vote(forged, '1')).error.code).toBe('forbidden');
    expect(await forged.refusal('start', PLAIN_RUN)).toBe('forbidden');
    expect(forged.view).toBeNull();
  });

  test('runs KafkaJS only, and is told so', async () => {
    const seat = await (await (await serveRooms()).openRoom()).join();
    expect(await seat.must('clients')).toEqual({ java: 'seat', librdkafka: 'seat' });
    expect(await seat.refusal('start', { ...PLAIN_RUN, scenario: { client: 'java' } })).toBe('forbidden');
  });

  test('runs on the embedded cluster only, and only while the room lasts', async () => {
    const external = { ...embeddedCluster(), kind: 'external' };
    const { presenter, code, join } = await (
      await serveRooms({ clusters: [external, embeddedCluster()] })
    ).openRoom();
    const seat = await join();
    expect(seat.welcome).toMatchObject({ mayRun: true, clusters: [{ kind: 'embedded' }] });
    expect(await seat.refusal('start', { ...PLAIN_RUN, cluster: 'external' })).toBe('forbidden');
    expect((await seat.resultOf((await seat.must('start', PLAIN_RUN)).runId)).verdict.log.lost).toEqual([]);
    await presenter.must('room:end', { code });
    await until(() => seat.view === null && !seat.welcome.mayRun);
    expect(await seat.refusal('start', PLAIN_RUN)).toBe('forbidden');
  });

  test('waits with a second stream, while a neighbour at the same address does not', async () => {
    const { join } = await (await serveRooms()).openRoom();
    const [seat, neighbour] = [await join(), await join()];
    const phases = [];
    for (const browser of [seat, seat, neighbour]) {
      const { runId } = await browser.must('start', STREAM);
      await browser.must('watch', { runId, cursor: 0 });
      phases.push(await until(() => browser.runs[runId]?.phase));
    }
    expect(phases).toEqual(['running', 'waiting', 'running']);
  });
});

describe('the door', () => {
  test('takes a code as people type it, and stops a connection that guesses', async () => {
    const server = await serveRooms();
    const { code } = await server.openRoom();
    const guesser = server.browser();
    for (const _ of range(1, 10))
      expect(await guesser.refusal('room:join', { code: '00000' })).toBe('not-found');
    expect((await guesser.ask('room:join', { code })).error.message).toContain('Too many wrong codes');
    const seat = await server.seatIn(` ${code.slice(0, 2)}-${code.slice(2)} `.toLowerCase());
    expect(seat.view).toMatchObject({ code, seat: 1 });
  });

  test('gives one browser one seat, for two tabs at once and after another room', async () => {
    const server = await serveRooms();
    const [ours, theirs] = [await server.openRoom(), await server.openRoom()];
    const key = 'k'.repeat(24);
    const [tab, other] = await Promise.all([server.seatIn(ours.code, key), server.seatIn(ours.code, key)]);
    await tab.must('room:join', { code: theirs.code, key });
    await ours.control({ type: 'admit', admitting: false });
    await tab.must('room:join', { code: ours.code, key });
    expect([tab.view, other.view]).toMatchObject(Array(2).fill({ code: ours.code, seat: 1 }));
    expect(ours.presenter.view.seats).toHaveLength(1);
    expect(await server.browser().refusal('room:join', { code: theirs.code, key: 'short' })).toBe(
      'bad-request',
    );
  });

  test('once closed, admits no newcomer but lets a seat come back', async () => {
    const server = await serveRooms();
    const { code, join, control, go } = await server.openRoom();
    const { token } = await join();
    await control({ type: 'admit', admitting: false });
    await go(0, 1);
    expect(await server.browser().refusal('room:join', { code })).toBe('forbidden');
    const back = server.browser({ seat: token });
    await back.must('room:join', { code });
    expect(back.view).toMatchObject({ seat: 1, position: { step: 1 } });
  });

  test('seats 500 people from one address, and names the limit to the next', async () => {
    const server = await serveRooms();
    const { presenter, code, join, control } = await server.openRoom();
    for (const _ of range(1, LIMITS.seats / 50)) {
      await Promise.all(range(1, 50).map(async () => vote(await join(), '1')));
    }
    expect((await server.browser().ask('room:join', { code })).error.message).toContain('at most 500 seats');
    await control({ type: 'reveal' });
    expect(presenter.view.totals[QUESTION]).toEqual({ 1: 500 });
  });
});

describe('the presenter', () => {
  test('runs a step for all, which locks the votes, and which no page can cancel', async () => {
    const { presenter, code, join } = await (await serveRooms()).openRoom();
    const seat = await join();
    await presenter.must('room:run', { code, cluster: 'embedded' });
    const runId = presenter.view.runs[QUESTION];
    for (const browser of [seat, presenter]) {
      expect(await browser.refusal('command', { runId, command: { type: 'cancel' } })).toBe('forbidden');
    }
    expect((await vote(seat, '2')).ok).toBe(false);
    expect((await seat.resultOf(runId)).verdict.log.duplicated).toEqual([3]);
  });

  test('sends a command twice, and the second does nothing', async () => {
    const { presenter, code } = await (await serveRooms()).openRoom();
    const twice = async (name, request) => {
      const meant = { code, at: momentOf(presenter.course, presenter.view), ...request };
      const replies = await Promise.all([presenter.ask(name, meant), presenter.ask(name, meant)]);
      expect(replies.map(({ error }) => error?.reason)).toEqual([undefined, 'movedOn']);
      return meant.at;
    };
    await twice('room:run', { cluster: 'embedded' });
    await twice('room:run', { cluster: 'embedded' });
    const at = await twice('room:control', {
      control: { type: 'go', position: { item: 0, step: 1, phase: 'predict' } },
    });
    for (const type of ['reveal', 'reset-step'])
      expect((await presenter.ask('room:control', { code, at, control: { type } })).ok).toBe(false);
    expect(Object.keys(presenter.view.totals)).toEqual([QUESTION]);
  });

  test('goes back into an untaught lesson, and lands where its teaching stopped', async () => {
    const { presenter, go, control } = await (await serveRooms()).openRoom();
    await go(1);
    await go(0, 1, 'change');
    expect(presenter.view.position).toEqual({ item: 0, step: 0, phase: 'predict' });
    expect(presenter.view.totals).toEqual({});
    await control({ type: 'reveal' });
    await go(0, 1, 'change');
    expect(presenter.view.position).toEqual({ item: 0, step: 1, phase: 'predict' });
  });

  test('alone can skip the run that the room watches', async () => {
    const { presenter, code, join, go } = await (await serveRooms()).openRoom();
    const seat = await join();
    await go(0, 1);
    await presenter.must('room:run', { code, cluster: 'embedded' });
    const [runId] = Object.values(presenter.view.runs);
    const skip = { runId, command: { type: 'skip' } };
    expect(await seat.refusal('command', skip)).toBe('forbidden');
    await presenter.must('command', skip);
    expect((await seat.resultOf(runId)).durationMs).toBeGreaterThan(200_000);
  });

  test('sees no win and no run of a seat that only previewed or searched', async () => {
    const { presenter, code, join, go } = await (await serveRooms()).openRoom();
    await go(2);
    const seat = await join();
    const scenario = {
      ...CHALLENGES['break-idempotence'].start,
      faults: [{ kind: 'crash-producer', message: 3 }],
    };
    const { runId } = await seat.must('start', {
      scenario,
      stream: false,
      cluster: 'embedded',
      played: false,
    });
    expect(markOf(CHALLENGES['break-idempotence'], await seat.resultOf(runId))).toBe('won');
    expect(await presenter.refusal('room:spotlight', { code, seat: 1 })).toBe('not-found');
    expect(seat.view.solved).toEqual([]);
  });

  test('sees who has won a challenge, as the server marks it, and shows that run', async () => {
    const { presenter, code, join, go } = await (await serveRooms()).openRoom();
    await go(2);
    const { start } = CHALLENGES['break-idempotence'];
    const [cheat, winner] = [await join(), await join()];
    expect(await presenter.refusal('room:spotlight', { code, seat: 2 })).toBe('not-found');
    await cheat.must('start', { ...PLAIN_RUN, scenario: { ...start, producer: {} } });
    await winner.must('start', {
      ...PLAIN_RUN,
      scenario: { ...start, faults: [{ kind: 'crash-producer', message: 5 }] },
    });
    await until(
      () =>
        presenter.view.seats.filter(({ run }) => run !== 'none').length === 2 && presenter.view.seats[1].done,
    );
    expect(presenter.view.seats[0].done).toBe(false);
    await presenter.must('room:spotlight', { code, seat: 2 });
    expect((await presenter.resultOf(presenter.view.runs.spotlight)).verdict.log.duplicated).toEqual([5]);
  });

  test('keeps the opening poll hidden until the closing one is revealed', async () => {
    const { presenter, join, go, control } = await (await serveRooms()).openRoom();
    const seat = await join();
    await go(1);
    await vote(seat, 'yes', 'opening/0');
    await go(3);
    await vote(seat, 'no', 'closing/0');
    expect(presenter.view.totals).toEqual({});
    await control({ type: 'reveal' });
    expect(presenter.view.totals).toMatchObject({ 'opening/0': { yes: 1 }, 'closing/0': { no: 1 } });
    await control({ type: 'reset-step' });
    expect(presenter.view.totals).toEqual({});
    await control({ type: 'reveal' });
    expect([presenter.view.totals['opening/0'], presenter.view.totals['closing/0']]).toEqual([
      { yes: 1 },
      {},
    ]);
  });

  test('resets one step or the whole room, and seats stay', async () => {
    const { presenter, join, go, control } = await (await serveRooms()).openRoom();
    const seat = await join();
    await vote(seat, '1');
    await go(0, 1);
    await vote(seat, '2', 'lesson:own-quick/1');
    await control({ type: 'reveal' });
    await go(0, 1, 'explain');
    await control({ type: 'reset-step' });
    await until(() => Object.keys(seat.view.votes).length === 1);
    expect(seat.view).toMatchObject({ votes: { [QUESTION]: '1' }, position: { step: 1, phase: 'predict' } });
    expect((await vote(seat, '1', 'lesson:own-quick/1')).ok).toBe(true);
    await control({ type: 'reset-room' });
    await until(() => seat.view.position.step === 0);
    expect(seat.view.votes).toEqual({});
    expect(presenter.view.seats).toHaveLength(1);
  });

  test('edits the agenda, and the room stays with its item', async () => {
    const { presenter, code, go, control } = await (await serveRooms()).openRoom();
    await go(0, 1);
    await control({ type: 'course', course: { ...COURSE, agenda: COURSE.agenda.toReversed() } });
    expect(presenter.view.position).toEqual({ item: 3, step: 1, phase: 'predict' });
    await control({ type: 'course', course: { lessons: {}, agenda: COURSE.agenda.slice(1, 3) } });
    expect(presenter.view.position).toEqual({ item: 1, step: 0, phase: 'predict' });
    for (const refused of [
      { type: 'course', course: { ...COURSE, lessons: {} } },
      { type: 'go', position: { item: 2, step: 0, phase: 'predict' } },
    ]) {
      expect(await presenter.refusal('room:control', { code, control: refused })).toBe('bad-request');
    }
  });
});
