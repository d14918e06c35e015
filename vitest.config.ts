import { fileURLToPath } from 'node:url';
import { defineConfig, type TestProjectInlineConfiguration } from 'vitest/config';

const FIRST_VISIT = 'tests/browser/first-visit.test.ts';

/** They need only Node, but draw many cases or start the command many times. Each part has quicker tests too. */
const LONG = [
  'tests/{cancel,config-proofs,consumer-failover,lessons,limits,outputs}.test.ts',
  'tests/privacy/planted.test.ts',
  'tests/rooms/long-run.test.ts',
  'tests/simulation/*campaign.test.ts',
  'tests/proxy/{command,model}.test.ts',
  'tests/service/*.test.ts',
];

/** Vitest would leave one core free, but these tests mostly wait for timers and sockets. */
const SIDE_BY_SIDE = { maxWorkers: '100%' };
const PATIENT = { testTimeout: 240_000, hookTimeout: 600_000 };
const WITH_JAVA = { ...PATIENT, fileParallelism: false };

type Project = NonNullable<TestProjectInlineConfiguration['test']>;

/** They run one after the other, those of a list together. `npm test` runs the first two, and `npm run test:all` every one. */
const PROJECTS: (Project | Project[])[] = [
  {
    name: 'quick',
    include: ['{lib,server,components,tests}/**/*.test.{ts,tsx}'],
    exclude: [...LONG, 'tests/{browser,drivers,kafka,manual,referees}/**', 'tests/install.test.ts'],
    ...SIDE_BY_SIDE,
  },
  { name: 'quick-browser', include: [FIRST_VISIT] },
  { name: 'long', include: LONG, ...SIDE_BY_SIDE },
  { name: 'browser', include: ['tests/browser/*.test.ts'], exclude: [FIRST_VISIT], maxWorkers: 2 },
  { name: 'drivers', include: ['tests/drivers/*.test.ts'], ...PATIENT, maxWorkers: 2 },
  { name: 'kafka', include: ['tests/kafka/*.test.ts'], ...WITH_JAVA },
  { name: 'referees', include: ['tests/referees/*.test.ts'], ...WITH_JAVA },
  [
    { name: 'manual', include: ['tests/manual/*.test.ts'], testTimeout: 900_000, maxWorkers: 2 },
    { name: 'install', include: ['tests/install.test.ts'], testTimeout: 600_000, maxWorkers: 2 },
  ],
];

export default defineConfig({
  resolve: { alias: { '@': fileURLToPath(new URL('.', import.meta.url)) } },
  test: {
    // KafkaJS swaps in other retry defaults under NODE_ENV=test; users never get those.
    env: { NODE_ENV: 'development' },
    testTimeout: 60_000,
    globalSetup: 'tests/support/build-worker.ts',
    hookTimeout: 60_000,
    projects: PROJECTS.flatMap((together, groupOrder) =>
      [together].flat().map((test) => ({ extends: true, test: { ...test, sequence: { groupOrder } } })),
    ),
  },
});
