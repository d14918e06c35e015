import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { checkReport } from '@/components/panels/report/check-report';
import { onePage } from '@/components/panels/report/one-page';
import { checkConfig } from '@/lib/features/config/check';
import { judgeFiles } from '@/lib/features/config/judged';
import { hiddenText } from '@/lib/features/config/privacy/hidden-text';
import { scriptFor } from '@/lib/features/present/script';
import { InputError } from '@/server/cli/input-error';
import { check } from '../support/check-command';
import { scratchFolder } from '../support/cli';
import { choicesIn } from '../support/configs';
import { markersIn, planted, SAMPLES, seeded } from '../support/planting';

const SEED = Number(process.env.ACKLAB_SEED ?? 1);
const ROUNDS = 2;
/** The view alone costs little. */
const VIEW_ROUNDS = 20;

/** All that the pages are given, and the two documents that they write. */
function forPages(file, discreet) {
  const outputs = [hiddenText(file.text, file.name, discreet)];
  const choices = choicesIn(judgeFiles([file], {}, undefined, discreet).check);
  for (const choice of choices.length > 0 ? choices : [undefined]) {
    const judged = judgeFiles([file], {}, choice, discreet);
    const { check, role, proofs, consumerProofs, variables, error } = judged;
    const runs = [...proofs, ...consumerProofs].map(({ runs }) => runs);
    outputs.push(JSON.stringify([check, error, variables.map(({ label }) => label), runs]));
    if (!role) continue;
    outputs.push(checkReport({ judged, options: {}, views: new Map(), discreet }, 'en'));
    const script = discreet && scriptFor(judged);
    if (script) outputs.push(onePage({ script, grid: { rows: [], columns: [] }, assumed: [] }, 'en'));
  }
  return outputs.join('\n');
}

async function fromCommand({ name, text }, folder, ...flags) {
  const path = join(folder, name);
  writeFileSync(path, text);
  const results = [
    await check(path, ...flags, '--require', 'transactional'),
    await check(path, ...flags, '--json', '--write'),
  ];
  for (const { error } of results) if (error) expect(error).toBeInstanceOf(InputError);
  const output = results
    .map(({ stdout, stderr, error }) => stdout + stderr + (error?.message ?? ''))
    .join('\n');
  // The folder's name is random, and now and then looks like a marker.
  return output.replaceAll(folder, 'folder');
}

test.each(SAMPLES.map((sample, index) => ({ ...sample, index })))(
  'no marker in $path comes out',
  async (sample) => {
    const random = seeded(SEED * 1000 + sample.index);
    const folder = scratchFolder();
    for (let round = 0; round < ROUNDS; round += 1) {
      const file = { name: sample.name, text: planted(sample, random, round === 0) };
      const outputs = [
        await fromCommand(file, folder),
        forPages(file, round % 2 === 1),
        // As pasted, without a name.
        forPages({ ...file, name: '' }, round % 2 === 0),
      ].join('\n');
      expect(markersIn(outputs), file.text).toEqual([]);
    }
    for (let round = 0; round < VIEW_ROUNDS; round += 1) {
      const text = planted(sample, random, false);
      expect(markersIn(hiddenText(text, round % 2 === 0 ? sample.name : '')), text).toEqual([]);
    }
  },
);

test('no marker comes out of a profile’s file beside the given one', async () => {
  const springs = SAMPLES.filter(({ name, text }) => /^0\d.*\.yml$/.test(name) && text.includes('spring:'));
  for (const sample of springs) {
    const folder = scratchFolder();
    writeFileSync(join(folder, 'application-prod.yml'), planted(sample, seeded(SEED), true));
    const output = await fromCommand(
      { name: 'application.yml', text: 'server.port: 80\n' },
      folder,
      '--profile',
      'prod',
    );
    expect(output).toContain('application-prod.yml, line');
    expect(markersIn(output)).toEqual([]);
  }
  expect(springs.length).toBeGreaterThan(2);
});

test('the markers would come out without the allow-list', () => {
  const files = SAMPLES.map((sample) => ({ ...sample, text: planted(sample, seeded(SEED), true) }));
  const results = files.flatMap(({ name, text }) => {
    try {
      return [checkConfig(text, { fileName: name })];
    } catch {
      return [];
    }
  });
  // Planting leaves most samples with a verdict, so there is output to search.
  expect(results.filter(({ producers }) => producers.length > 0).length).toBeGreaterThan(files.length / 2);
  expect(results.filter((result) => markersIn(JSON.stringify(result)).length > 0).length).toBeGreaterThan(5);
  // Beyond the comment at its end, which every sample gets.
  expect(files.flatMap(({ text }) => markersIn(text)).length).toBeGreaterThan(3 * files.length);
});
