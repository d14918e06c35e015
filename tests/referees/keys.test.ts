import { expect, test } from 'vitest';
import { KEY_LISTS } from '@/lib/features/config/clients/keys';
import { describeWith } from '../support/needs';
import { realKeys } from './real-keys';

describeWith(['java', 'javac', 'mvn', 'python3 with venv'], 'the lists of keys', () => {
  test('are those that the real clients give', () => {
    expect(KEY_LISTS).toEqual(realKeys());
  });
});
