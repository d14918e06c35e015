import { readFileSync } from 'node:fs';

export const CANARY = 's3cr3t-canary';

/** Every sample configuration with its model-labelled result. */
export const CONFIGS = ['tests/fixtures/configs', 'tests/fixtures/configs/more'].flatMap((folder) =>
  JSON.parse(readFileSync(`${folder}/expected.json`, 'utf8')).files.map((sample) => ({
    ...sample,
    path: `${folder}/${sample.file}`,
    text: readFileSync(`${folder}/${sample.file}`, 'utf8'),
    options: { fileName: sample.file, profile: sample.args[1] },
  })),
);

export function configNamed(start: string) {
  return CONFIGS.find(({ file }) => file.startsWith(start));
}

/** Each client of a check, as a page chooses it. */
export const choicesIn = (check) =>
  ['producer', 'consumer'].flatMap((role) => check?.[`${role}s`].map((_, index) => ({ role, index })) ?? []);
