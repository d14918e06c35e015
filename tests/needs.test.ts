import { execFile } from 'node:child_process';
import { chmodSync } from 'node:fs';
import { delimiter, dirname } from 'node:path';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { scratchFile } from './support/cli';

test.skipIf(process.platform === 'win32')(
  'with a C compiler but without librdkafka’s headers, their suite is skipped with a message',
  async () => {
    const compiler = scratchFile('cc', '#!/bin/sh\n[ "$1" = --help ]\n');
    chmodSync(compiler, 0o755);
    const env = {
      ...process.env,
      ACKLAB_NO_SKIP: '',
      PATH: [dirname(compiler), process.env.PATH].join(delimiter),
    };
    const args = [
      'node_modules/vitest/vitest.mjs',
      'run',
      'tests/kafka/shared-kafka',
      '-t',
      'real clients',
      '--reporter=verbose',
    ];
    const { stdout, stderr } = await promisify(execFile)(process.execPath, args, { env });
    expect(stdout + stderr).toMatch(
      /Skipped: "with real clients behind the proxy" needs .*librdkafka’s headers/,
    );
  },
);
