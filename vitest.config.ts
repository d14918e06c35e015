import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';

const slowSuites = ['tests/kafka/**', 'tests/browser/**', 'tests/install.test.ts'];

export default defineConfig({
  resolve: { alias: { '@': fileURLToPath(new URL('.', import.meta.url)) } },
  test: {
    // KafkaJS swaps in other retry defaults under NODE_ENV=test; users never get those.
    env: { NODE_ENV: 'development' },
    testTimeout: 60_000,
    hookTimeout: 60_000,
    projects: [
      {
        extends: true,
        test: {
          name: 'core',
          include: ['{lib,server,components,tests}/**/*.test.{ts,tsx}'],
          exclude: slowSuites,
          // Vitest would leave one core free, but these tests mostly wait for timers and sockets.
          maxWorkers: '100%',
        },
      },
      {
        extends: true,
        test: {
          name: 'browser',
          include: ['tests/browser/**/*.test.ts'],
          fileParallelism: false,
          sequence: { groupOrder: 1 },
        },
      },
      {
        extends: true,
        test: {
          name: 'install',
          include: ['tests/install.test.ts'],
          sequence: { groupOrder: 3 },
          testTimeout: 600_000,
        },
      },
      {
        extends: true,
        test: {
          name: 'kafka',
          include: ['tests/kafka/**/*.test.ts'],
          fileParallelism: false,
          sequence: { groupOrder: 2 },
          testTimeout: 240_000,
          hookTimeout: 600_000,
        },
      },
    ],
  },
});
