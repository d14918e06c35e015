import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { clearLeftovers } from './leftovers';

/** It answers each line of input for as long as it lives. */
async function startNaming(path) {
  const child = spawn(process.execPath, ['-e', 'process.stdin.pipe(process.stdout)', path]);
  onTestFinished(() => child.kill());
  child.stdin.on('error', () => {});
  const exited = once(child, 'exit').then(() => false);
  const lives = () =>
    child.stdin.write('?') && Promise.race([once(child.stdout, 'data').then(() => true), exited]);
  await lives();
  return { pid: child.pid, exited, lives };
}

test('only a process whose owner is dead and whose command line names the folder is ended', async () => {
  const parent = mkdtempSync(join(tmpdir(), 'acklab-test-'));
  onTestFinished(() => rmSync(parent, { recursive: true }));
  const deadOwner = spawnSync(process.execPath, ['-e', '']).pid;
  const [abandoned, inUse, foreign] = [`${deadOwner}-aaaaaa`, `${process.pid}-bbbbbb`, 'notes'].map((name) =>
    join(parent, `acklab-kafka-${name}`),
  );
  for (const folder of [abandoned, inUse, foreign]) mkdirSync(folder);
  const orphan = await startNaming(join(abandoned, 'node-1.properties'));
  const heirOfPid = await startNaming(`${abandoned}-other`);
  const owned = await startNaming(join(inUse, 'node-1.properties'));
  writeFileSync(join(abandoned, 'node-1.pid'), String(orphan.pid));
  writeFileSync(join(abandoned, 'node-2.pid'), String(heirOfPid.pid));
  writeFileSync(join(abandoned, 'node-3.pid'), '');
  writeFileSync(join(inUse, 'node-1.pid'), String(owned.pid));

  expect(await clearLeftovers(parent)).toEqual([abandoned]);
  await orphan.exited;
  expect([await heirOfPid.lives(), await owned.lives()]).toEqual([true, true]);
  expect(readdirSync(parent).sort()).toEqual([inUse, foreign].map((folder) => basename(folder)));
});
