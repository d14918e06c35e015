import { copyFileSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { CHALLENGES } from '@/lib/features/lessons/challenges';
import { COURSE, QUESTION, serveRooms, tempFolder, until } from './rig';

const SAMPLE = 'tests/fixtures/stored/rooms-1.json';

function folder() {
  const dataDir = tempFolder();
  return { dataDir, file: join(dataDir, 'rooms.json') };
}

test('a vote is on disk when it is confirmed, in a file for its user alone that holds no seat token', async () => {
  const { dataDir, file } = folder();
  const room = await (await serveRooms({ dataDir })).openRoom();
  const seat = await room.join();
  for (const option of ['1', '2', '?']) {
    await seat.must('room:vote', { key: QUESTION, option });
    expect(JSON.parse(readFileSync(file, 'utf8')).rooms[0].votes).toEqual({ [QUESTION]: { 1: option } });
  }
  expect(readFileSync(file, 'utf8')).not.toContain(seat.token);
  if (process.platform !== 'win32') expect(statSync(file).mode & 0o777).toBe(0o600);
});

test('a vote that cannot be saved is refused and not counted, and the room goes on', async () => {
  const { dataDir, file } = folder();
  const server = await serveRooms({ dataDir });
  const room = await server.openRoom();
  const seat = await room.join();
  rmSync(file);
  mkdirSync(file);
  expect((await seat.ask('room:vote', { key: QUESTION, option: '1' })).error.message).toContain(
    'could not save',
  );
  expect(server.warnings).toEqual([expect.stringContaining('could not be saved')]);
  rmSync(file, { recursive: true });
  await room.control({ type: 'reveal' });
  expect(room.presenter.view.totals).toEqual({ [QUESTION]: {} });
});

test("after a restart the presenter's link, seats, votes, step and run are all there", async () => {
  const { dataDir } = folder();
  const first = await serveRooms({ dataDir });
  const { presenter, code, join: enter, go } = await first.openRoom();
  const seat = await enter();
  await seat.must('room:vote', { key: QUESTION, option: '2' });
  await presenter.must('room:run', { code, cluster: 'embedded' });
  const result = await presenter.resultOf(presenter.view.runs[QUESTION]);
  await go(0, 0, 'explain');
  await until(() => seat.view.position.phase === 'explain');
  await first.close();

  const second = await serveRooms({ dataDir });
  expect(second.secret).toBe(first.secret);
  const back = second.browser({ seat: seat.token });
  expect(await until(() => back.view)).toEqual(seat.view);
  expect(await back.resultOf(back.view.runs[QUESTION])).toEqual(result);

  await second.browser({ secret: second.secret }).must('room:end', { code });
  await second.close();
  expect((await serveRooms({ dataDir })).secret).not.toBe(first.secret);
});

test('after a restart, a seat that has solved the challenge can still be shown', async () => {
  const { dataDir } = folder();
  const first = await serveRooms({ dataDir });
  const { code, join: enter, go } = await first.openRoom();
  await go(2);
  const seat = await enter();
  const scenario = {
    ...CHALLENGES['break-idempotence'].start,
    faults: [{ kind: 'crash-producer', message: 5 }],
  };
  const { runId } = await seat.must('start', { scenario, stream: false, cluster: 'embedded' });
  await seat.must('command', { runId, command: { type: 'skip' } });
  await until(() => seat.view.solved.length === 1);
  await first.close();

  const second = await serveRooms({ dataDir });
  const presenter = second.browser({ secret: second.secret });
  await presenter.must('room:present', { code });
  await presenter.must('room:spotlight', { code, seat: 1 });
  expect((await presenter.resultOf(presenter.view.runs.spotlight)).verdict.log.duplicated).toEqual([5]);
});

test('a rooms file of version 1 opens whole', async () => {
  const { dataDir, file } = folder();
  copyFileSync(SAMPLE, file);
  const server = await serveRooms({ dataDir });
  const presenter = server.browser({ secret: server.secret });
  const { rooms } = await presenter.must('room:list');
  await presenter.must('room:present', rooms[0]);
  expect(presenter.view).toMatchObject({ position: { phase: 'explain' }, totals: { [QUESTION]: { 2: 1 } } });
  expect(presenter.course.lessons['own-quick'].steps).toHaveLength(2);
  expect((await presenter.resultOf(presenter.view.runs[QUESTION])).verdict.log.duplicated).toEqual([3]);
});

test.each([
  ['cut off', (text) => text.slice(0, 200)],
  ['empty', () => ''],
  ['not a rooms file', () => 'null'],
  ['wrong inside', (text) => text.replace('"seats"', '"chairs"')],
])('a file that is %s is set aside with a message, not overwritten', async (_name, damage) => {
  const { dataDir, file } = folder();
  const damaged = damage(readFileSync(SAMPLE, 'utf8'));
  writeFileSync(file, damaged);
  const server = await serveRooms({ dataDir });
  await server.openRoom();
  const aside = readdirSync(dataDir).find((name) => name.includes('damaged'));
  expect(server.warnings).toEqual([expect.stringContaining(aside)]);
  expect(readFileSync(join(dataDir, aside), 'utf8')).toBe(damaged);
});

test.each([
  ['of a newer acklab', 'rooms.json', '{"version":2}', 'written by a newer acklab'],
  ['that another server holds', 'rooms.lock', String(process.ppid), 'in use by another acklab'],
])('a file %s is left alone, and the server runs without rooms', async (_name, name, text, cause) => {
  const { dataDir } = folder();
  writeFileSync(join(dataDir, name), text);
  const server = await serveRooms({ dataDir });
  const presenter = server.browser({ secret: server.secret });
  expect((await presenter.ask('room:open', { course: COURSE })).error.message).toContain(cause);
  expect(server.warnings).toEqual([expect.stringContaining('--data-dir')]);
  await presenter.must('start', { scenario: {}, stream: false, cluster: 'embedded' });
  await server.close();
  expect(readdirSync(dataDir)).toEqual([name]);
  expect(readFileSync(join(dataDir, name), 'utf8')).toBe(text);
});
