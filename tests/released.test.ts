// The samples were written by commit ed1b940, and are never written anew. The history holds each shipped scenario,
// two zombies, and a stream with a press, a breakpoint, a change and a stall.
import { copyFileSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { migrated } from '@/lib/core/events/migrations';
import { isAboutGroup } from '@/lib/core/scenario/consumer-rules';
import { storyOf } from '@/lib/explain/story/story';
import { openBytes } from '@/lib/features/keep/open';
import { translatorFor } from '@/lib/i18n';
import { serveRooms, tempFolder } from './rooms/rig';

const bytes = gunzipSync(readFileSync('tests/fixtures/stored/history-1-every-event.json.gz'));
const written = JSON.parse(bytes.toString()).history.map(({ recording }) => recording);

test('the sample has all 38 types of event of version 1', () => {
  expect(new Set(written.flatMap(({ events }) => events.map(({ type }) => type))).size).toBe(38);
});

test('a history opens with every event, scenario, verdict and warning, and each anomaly has its story', () => {
  const { history } = openBytes(bytes);
  expect(history).toHaveLength(42);
  for (const [index, { view }] of history.entries()) {
    const { events, scenario, environment, verdict, faults, warnings } = written[index];
    expect(view.timeline.events).toMatchObject(events);
    expect([view.scenario.client, view.environment.clock]).toEqual(['kafkajs', 'real']);
    expect(isAboutGroup(view.scenario)).toBe(false);
    expect(view.judge.result()).toMatchObject({ scenario, environment, verdict, faults, warnings });
    for (const message of view.affectedMessages())
      expect(storyOf(view, message, translatorFor('en')).steps).not.toEqual([]);
  }
});

test('a room opens with its votes, hands, challenges, and the runs of a shipped lesson and of a seat', async () => {
  const dataDir = tempFolder();
  copyFileSync('tests/fixtures/stored/rooms-1-workshop.json', join(dataDir, 'rooms.json'));
  const [stored] = JSON.parse(readFileSync(join(dataDir, 'rooms.json'), 'utf8')).rooms;
  const server = await serveRooms({ dataDir });
  const presenter = server.browser({ secret: server.secret });
  await presenter.must('room:present', { code: stored.code });
  expect(presenter.view.seats).toMatchObject([{ done: true }]);
  expect(Object.keys(presenter.view.runs)).toEqual(['lesson:transactions/0', 'spotlight']);
  for (const { id, packed } of Object.values(stored.runs)) {
    const { verdict, scenario } = JSON.parse(gunzipSync(Buffer.from(packed, 'base64')).toString());
    expect(await presenter.resultOf(id)).toMatchObject({ verdict, scenario });
  }
  await presenter.must('room:control', { code: stored.code, control: { type: 'reveal' } });
  await server.close();
  const [saved] = JSON.parse(readFileSync(join(dataDir, 'rooms.json'), 'utf8')).rooms;
  for (const lesson of Object.values(stored.course.lessons))
    for (const { scenario } of lesson.steps) scenario.client = 'kafkajs';
  expect({ ...saved, revealed: stored.revealed }).toEqual({ ...stored, showing: 'whole', wins: {} });
  expect(server.warnings).toEqual([]);
});

test.each([
  [1, ['written', 'to 2', 'to 3']],
  [2, ['written', 'to 3']],
  [3, ['written']],
  ...[0, 4, 1.5, '1', undefined].map((version) => [version, undefined]),
])('events of version %s pass through the migrations after it, in order', (version, expected) => {
  const chain = ['to 2', 'to 3'].map((step) => (events) => [...events, step]);
  expect(migrated(['written'], version, chain)).toEqual(expected);
});
