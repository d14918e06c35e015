import { expect } from 'vitest';
import { cureFor } from '@/lib/explain/cure/cure';
import { diagnose } from '@/lib/explain/diagnosis/diagnose';
import { storyOf } from '@/lib/explain/story/story';
import { translatorFor } from '@/lib/i18n';
import { viewOf } from './view';

/** By cause: the steps without which a story of a group does not explain it. `|` parts those of which one will do. */
const EXPLAINING_STEPS = {
  skipped: ['commitAhead'],
  'commit-ahead': ['commitAhead|offsetPassed|offsetCommitted', 'consumerCrashed'],
  'offset-store': ['commitAhead', 'consumerCrashed'],
  'attempts-ran-out': ['bookingSkipped'],
  'started-at-latest': ['startsAtLatest'],
  'dead-letter': ['bookingFailed', 'deadLettered'],
  'read-again': ['consumerCrashed', 'takenAgain'],
  'slow-handler': ['slowBooking|bookingFailed', 'takenAgain'],
  'consumer-stuck': ['slowBooking', 'takenAgain'],
  'resend-after-error': ['memberDropped|toldError'],
  'frozen-member': ['memberFrozen', 'memberWoke', 'takenAgain'],
  'offset-moved-back': ['offsetMovedBack', 'takenAgain'],
  'commit-refused': ['offsetRefused', 'takenAgain'],
  rebalance: ['rebalance|memberStops|memberDropped|assigned', 'takenAgain'],
  'librdkafka-close-skips-records': ['memberStops', 'commitAhead'],
  'kafkajs-zombie-not-fenced': ['zombieCommits|offsetMovedBack'],
};

export function missingSteps(view, message, cause) {
  const told = storyOf(view, message, translatorFor('en')).steps.map(({ kind }) => kind);
  return (EXPLAINING_STEPS[cause] ?? []).filter((any) => !any.split('|').some((kind) => told.includes(kind)));
}

/** `advice` is the cure's settings, or the reason that there is none. A cure is put to the test. */
export async function expectExplained(scenario, message, cause, advice) {
  const view = await viewOf(scenario);
  expect(diagnose(view, message)[0]?.cause).toBe(cause);
  expect(missingSteps(view, message, cause)).toEqual([]);
  const cure = cureFor(view, message);
  expect(cure.none ?? cure.settings.join(' ')).toBe(advice);
  if (cure.scenario) expect((await viewOf(cure.scenario)).anomaliesOf(message)).not.toContain(cure.cures);
}
