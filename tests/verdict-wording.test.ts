import { expect, test } from 'vitest';
import { PRESETS } from '@/lib/core/scenario/presets';
import { viewOfEvents } from '@/lib/core/view/replay';
import { sentenceOf } from '@/lib/explain/wording/sentence';
import { translatorFor } from '@/lib/i18n';
import { play } from './support/run';

const t = translatorFor('en');
const at3 = (kind, options = {}) => [{ kind, message: 3, ...options }];

async function told(scenario) {
  const { clauses, caveat } = sentenceOf(t, viewOfEvents((await play(scenario)).events));
  const texts = clauses.map(({ claim, money }) => [claim, money].filter(Boolean).join(': '));
  return { sentence: texts.join('; ').replaceAll('\u00a0', ' '), caveat };
}

test.each([
  ['transfer 3 was stored more than once: +200 EUR', { faults: at3('lose-ack', { times: 2 }) }],
  ['transfer 3 was booked twice: +100 EUR', { consumer: {}, faults: at3('lose-ack') }],
  ['transfer 3 was stored twice', { consumer: { deduplicate: true }, faults: at3('lose-ack') }],
  [
    'transfer 3 was never booked: −100 EUR',
    { consumer: { commit: 'before' }, faults: at3('crash-consumer') },
  ],
  ['transfer 3 was acknowledged but lost: −100 EUR', { producer: { acks: 1 }, faults: at3('crash-leader') }],
  [
    'transfer 3 was lost: −100 EUR',
    {
      consumer: {},
      application: { source: 'memory' },
      faults: at3('crash-producer', { when: 'before-send' }),
    },
  ],
  ['transfer 3 was refused: 100 EUR not paid', { faults: at3('reject', { error: 'MESSAGE_TOO_LARGE' }) }],
  [
    'transfer 3 failed with an error: 100 EUR not paid',
    { producer: { retries: 0 }, faults: at3('lose-request') },
  ],
  ['transfer 3 was stored despite an error', { producer: { retries: 0 }, faults: at3('lose-ack') }],
  [
    '5 transfers were booked, but are not committed in the log: +500 EUR; 5 transfers were aborted',
    {
      producer: PRESETS.transactional,
      consumer: { 'isolation.level': 'read_uncommitted' },
      faults: at3('abort-transaction'),
    },
  ],
])('%s', async (sentence, scenario) => {
  expect((await told(scenario)).sentence).toBe(sentence);
});

test('a clean run claims no more than it showed', async () => {
  expect(await told({ producer: PRESETS.idempotent, faults: at3('lose-ack') })).toEqual({
    sentence: 'each stored once',
    caveat: 'This fault was survived. That is no proof for others.',
  });
  expect((await told({})).caveat).toBe('No fault fired, so this run proves nothing.');
});

test('a dead letter proves no weakness, since the application knows of it', async () => {
  expect(
    await told({ consumer: { onError: 'dead-letter', attempts: 1 }, faults: at3('fail-booking') }),
  ).toEqual({
    sentence: 'transfer 3 is in the dead-letter topic',
    caveat: 'The application knew, and must deal with it.',
  });
});
