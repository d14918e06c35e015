import { expect, test } from 'vitest';
import { profileOf } from './profile';

const codesOf = (client: string): string[] => profileOf({ client }).defects.map(({ code }) => code);

test("KafkaJS's defects are blamed on KafkaJS alone, whichever release an old recording names", () => {
  expect(codesOf('kafkajs 2.2.3')).toContain('kafkajs-sequence-changed');
  for (const client of ['own', 'java 4.3.1', 'kafkajs-fork 1.0'])
    expect(codesOf(client)).toEqual(['client-sequence-reused']);
});
