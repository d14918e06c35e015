import { expect, test } from 'vitest';
import { LIMITS } from '@/lib/limits';
import { recordingJson } from './verdict-output';

test('a recording that would be too large to open is not written', () => {
  // Three bytes a character: the limit is on the file, not on the text.
  const events = [{ error: '€'.repeat(LIMITS.recordingBytes / 3) }];
  expect(() => recordingJson({}, events)).toThrow('would pass the limit of 200 MB');
});
