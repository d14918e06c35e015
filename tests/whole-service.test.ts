import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { check } from './support/check-command';
import { CANARY } from './support/configs';

const FOLDER = 'tests/fixtures/configs/whole';
const { files } = JSON.parse(readFileSync(`${FOLDER}/expected.json`, 'utf8'));

test.each(files)(
  '$file gets its answer for each producer and consumer',
  async ({ file, args, producers, consumers }) => {
    const { stdout, error } = await check(`${FOLDER}/${file}`, '--json', ...args);
    expect(error).toBeUndefined();
    expect(JSON.parse(stdout)).toMatchObject({ producers, consumers });
    expect(stdout).not.toContain(CANARY);
  },
);
