import { expect, test } from 'vitest';
import { parseScenario } from './parse';
import { plannedPauseMs } from './pauses';

test.each([
  [{}, 0],
  [{ application: { intervalMs: 100 } }, 900],
  [{ application: { intervalMs: 100, batchSize: 4 } }, 200],
  [
    { producer: { 'transactional.id': 't' }, application: { intervalMs: 100, batchSize: 2, messages: 11 } },
    600,
  ],
  [{ application: { intervalMs: 100 }, changes: [{ message: 3, application: { intervalMs: 1 } }] }, 207],
  [{ application: { batchSize: 4 }, changes: [{ message: 2, application: { intervalMs: 50 } }] }, 50],
])('%j pauses for %i ms', (written, ms) => expect(plannedPauseMs(parseScenario(written))).toBe(ms));
