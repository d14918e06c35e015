// Installs and builds whatever is missing or stale, so that `npm start` and `npm test` work on a fresh clone.
// With --check it only fails if something is, and with --worker it builds only the thread that simulates.
// It runs before any dependency exists, hence Node built-ins only.
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

process.chdir(fileURLToPath(new URL('..', import.meta.url)));

const SHARED_INPUTS = [
  'package.json',
  'package-lock.json',
  'tsconfig.json',
  'lib',
  'scenarios',
  'scripts/ensure.mjs',
];
const COMMAND_INPUTS = ['server', 'components', 'scripts/schema.ts'];
const PAGE_INPUTS = ['app', 'components', 'public', 'next.config.ts', 'postcss.config.mjs'];

function node(...args) {
  const env = { ...process.env, NEXT_TELEMETRY_DISABLED: '1' };
  const { status } = spawnSync(process.execPath, args, { stdio: 'inherit', env });
  if (status !== 0) process.exit(status ?? 1);
}

function filesUnder(path) {
  if (!existsSync(path)) return [];
  if (!statSync(path).isDirectory()) return /\.test\.tsx?$/.test(path) ? [] : [path];
  return readdirSync(path)
    .sort()
    .flatMap((name) => filesUnder(join(path, name)));
}

async function whenStale(stampFile, inputs, action) {
  const hash = createHash('sha256');
  for (const file of inputs.flatMap(filesUnder)) hash.update(file).update(readFileSync(file));
  const stamp = hash.digest('hex');
  if (existsSync(stampFile) && readFileSync(stampFile, 'utf8') === stamp) return;
  if (process.argv.includes('--check')) throw new Error('The build is out of date: run `npm run build`.');
  await action();
  writeFileSync(stampFile, stamp);
}

await whenStale('node_modules/.deps-stamp', ['package-lock.json'], () => {
  const npmHasJustInstalled =
    process.env.npm_lifecycle_event === 'prepare' && existsSync('node_modules/next');
  if (npmHasJustInstalled) return;
  // The last four flags undo what an outer `npm install -g` or `npm pack --dry-run` passes down.
  const flags = ['--include=dev', '--ignore-scripts', '--no-audit', '--no-fund'];
  const here = ['--global=false', '--location=project', '--dry-run=false', `--prefix=${process.cwd()}`];
  node(process.env.npm_execpath, 'ci', ...flags, ...here);
});

/** A simulated run has KafkaJS for its client, which knows no zstd and starts no process. */
const withoutWhatIsNotSimulated = {
  name: 'without-what-is-not-simulated',
  setup: (build) =>
    build.onLoad({ filter: /wasm-zstd.dist.index\.js$|server.clients.child.drivers\.ts$/ }, () => ({
      contents: 'export default {};',
    })),
};

// Libraries among the devDependencies are bundled; docs/performance.md says why.
const installed = Object.keys(JSON.parse(readFileSync('package.json', 'utf8')).dependencies);

async function bundle(entry, outdir, options) {
  const { build } = await import('esbuild');
  await build({
    entryPoints: [entry],
    outdir,
    bundle: true,
    platform: 'node',
    format: 'esm',
    target: 'node20',
    banner: {
      js: "import { createRequire as requireFrom } from 'node:module'; const require = requireFrom(import.meta.url);",
    },
    ...options,
  });
}

if (!process.argv.includes('--worker')) {
  await whenStale('out/.build-stamp', [...SHARED_INPUTS, ...PAGE_INPUTS], () =>
    node('node_modules/next/dist/bin/next', 'build'),
  );
  await whenStale('dist/.build-stamp', [...SHARED_INPUTS, ...COMMAND_INPUTS], async () => {
    node('--import', 'tsx', 'scripts/schema.ts');
    rmSync('dist', { recursive: true, force: true });
    await bundle('server/cli/main.ts', 'dist', {
      splitting: true,
      external: installed,
      define: { 'process.env.NODE_ENV': '"production"' },
    });
  });
}

// One file with all its libraries, or each thread would look up hundreds of files anew.
await whenStale('dist/simulation/.build-stamp', [...SHARED_INPUTS, 'server'], () =>
  bundle('server/simulation/worker.ts', 'dist/simulation', { plugins: [withoutWhatIsNotSimulated] }),
);
