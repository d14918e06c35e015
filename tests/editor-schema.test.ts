import './support/cli';
import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import * as z from 'zod';
import { scenarioJsonSchema } from '@/lib/core/scenario/json-schema';

const built = JSON.parse(readFileSync('scenario.schema.json', 'utf8'));

test('the build writes the current schema for editors', () => expect(built).toEqual(scenarioJsonSchema()));

test('it takes every shipped scenario, and no unknown fault or option', () => {
  const takes = (written) => z.fromJSONSchema(built).safeParse(written).success;
  const read = (file) => parse(readFileSync(`scenarios/${file}`, 'utf8'));
  expect(readdirSync('scenarios').filter((file) => !takes(read(file)))).toEqual([]);
  expect(takes({ faults: [{ kind: 'lose-acks', message: 1 }] })).toBe(false);
  expect(takes({ faults: [{ kind: 'lose-ack', message: 1, ms: 5 }] })).toBe(false);
});
