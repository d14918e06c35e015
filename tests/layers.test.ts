import { spawnSync } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';

const REFUSED = {
  'lib/core/judge/up.ts': "import '@/lib/explain/story/story';",
  'lib/explain/round.ts': "import '../features/matrix/matrix';",
  'server/proxy/aside.ts': "import '@/server/cluster/cluster';",
  'server/cluster/embedded/round.ts': "import '../../run/run';",
  'components/ui/late.ts': "void import('@/components/state/runs');",
  'components/pages/lab/other-page.ts': "export * from '@/components/pages/check/check';",
};
const ALLOWED = {
  'lib/explain/down.ts': "import '@/lib/core/judge/judge';",
  'server/cluster/embedded/own.ts': "import '../cluster';",
};

test('the linter refuses an import against the layers, however it is written', () => {
  const folder = mkdtempSync(join(tmpdir(), 'acklab-test-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  for (const file of ['biome.json', '.gitignore', 'scripts/layers.grit']) cpSync(file, join(folder, file));
  for (const [file, text] of Object.entries({ ...REFUSED, ...ALLOWED })) {
    mkdirSync(join(folder, dirname(file)), { recursive: true });
    writeFileSync(join(folder, file), text);
  }
  const biome = resolve('node_modules/@biomejs/biome/bin/biome');
  const { stderr } = spawnSync(process.execPath, [biome, 'lint', '--colors=off'], {
    cwd: folder,
    encoding: 'utf8',
  });
  const refused = [...stderr.matchAll(/^(\S+):\d+:\d+ plugin/gm)].map(([, file]) => file);
  expect(refused.sort()).toEqual(Object.keys(REFUSED).sort());
});

test.each(['pictures', 'panels'])('the folders of components/%s form no cycle', (layer) => {
  const importsOf = (folder) => {
    const path = `components/${layer}/${folder}`;
    const text = readdirSync(path)
      .map((file) => readFileSync(join(path, file), 'utf8'))
      .join();
    const named = text.matchAll(new RegExp(`'@/components/${layer}/([\\w-]+)/`, 'g'));
    return [...named].map(([, name]) => name).filter((name) => name !== folder);
  };
  const left = new Map(readdirSync(`components/${layer}`).map((folder) => [folder, importsOf(folder)]));
  expect([...left.values()].flat()).not.toEqual([]);
  // Whatever imports none of those left is in no cycle.
  for (let rounds = left.size; rounds > 0; rounds--)
    for (const [folder, imports] of left) if (!imports.some((name) => left.has(name))) left.delete(folder);
  expect([...left.keys()]).toEqual([]);
});
