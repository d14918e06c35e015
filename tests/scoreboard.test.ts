import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { cellOf, outcomeOf, sideOf, varies } from '@/lib/features/scoreboard/cells';
import { SCOREBOARD } from '@/lib/features/scoreboard/shipped';
import { COLUMNS, PRESETS } from '@/lib/features/scoreboard/types';
import { clientNamed, pinnedVersion } from '@/scripts/example-clients';
import { MANUAL, withScoreboard } from '@/scripts/scoreboard/manual';

const { clients } = SCOREBOARD;

test('the manual’s tables are those of the recording', () => {
  const manual = readFileSync(MANUAL, 'utf8');
  expect(manual).toBe(withScoreboard(manual, SCOREBOARD));
});

test('it has every client in examples/', () => {
  const folders = readdirSync('examples', { withFileTypes: true }).filter((entry) => entry.isDirectory());
  expect([...clients.map(({ folder }) => folder), 'configs', 'defects', 'trials'].sort()).toEqual(
    folders.map(({ name }) => name).sort(),
  );
});

test.each(clients)('$name was recorded as its example is today', ({ name, folder, version, safest }) => {
  expect(version).toBe(pinnedVersion(name) ?? version.match(/^\d+\.\d+\.\d+/)?.[0]);
  expect(safest).toEqual(clientNamed(name).safest);
  const letters = (text) => text.replace(/[\W_]/g, '');
  const source = readdirSync(join('examples', folder), { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile() && !/node_modules|target|venv/.test(entry.parentPath))
    .map((entry) => letters(readFileSync(join(entry.parentPath, entry.name), 'utf8')))
    .join();
  expect([...safest.producer, ...safest.consumer].filter((line) => !source.includes(letters(line)))).toEqual(
    [],
  );
});

test.each(clients)('each cell of $name was repeated, and its fault fired wherever it could', (client) => {
  for (const column of Object.values(COLUMNS).flat()) {
    for (const preset of PRESETS) {
      const { scores } = cellOf(client, preset, column);
      expect(scores.length, `${preset} ${column}`).toBeGreaterThan(1);
      for (const score of scores)
        expect(score.fired || outcomeOf(score), `${preset} ${column}`).toBeOneOf([true, 'noAck']);
      if (sideOf(column) === 'producer') expect(scores.every(({ wire }) => wire)).toBe(true);
    }
  }
});

const intact = { fired: true, harms: {} };
const cellWith = (...scores) =>
  cellOf({ safest: { producer: [] }, scores: { defaults: { loseAck: scores } } }, 'safest', 'loseAck');

test.each([
  ['no run', [], 'notJudged'],
  ['a run without a verdict', [intact, { ...intact, notJudged: 'It hung.' }], 'notJudged'],
  ['a fault that did not fire', [intact, { fired: false, harms: {} }], 'notFired'],
  ['no ack to lose', [{ fired: false, harms: {}, wire: { acks: '0' } }], 'noAck'],
  ['an error that the program got', [intact, { ...intact, harms: { failed: [2] } }], 'failed'],
  ['one loss among its runs', [intact, { ...intact, harms: { duplicated: [2], lost: [3] } }, intact], 'lost'],
])('a cell with %s is not green', (_, scores, outcome) => {
  const cell = cellWith(...scores);
  expect([cell.outcome, varies(cell)]).toEqual([outcome, scores.length > 1]);
});
