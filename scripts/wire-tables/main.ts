// `npm run wire-tables`: writes server/wire/generated anew from the message specs in the kafka-clients jar.
import { execFileSync } from 'node:child_process';
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { parse } from 'jsonc-parser';
import { CONTROLLER, composeRecipe } from '@/server/cluster/local/compose';
import { findJars } from '@/server/cluster/local/jars';
import { Workspace } from '@/server/cluster/local/workspace';
import * as schema from '@/server/wire/schema';
import { APIS, PAYLOADS } from './names';
import { type MessageSpec, offeredVersions, tableOf } from './table';

const FOLDER = 'server/wire/generated';

function write(name: string, kafkaVersion: string, source: string): void {
  const used = Object.keys(schema).filter((word) => new RegExp(`[ (]${word}\\b(?!:)`).test(source));
  const lines = [
    `// Made by \`npm run wire-tables\` from Apache Kafka ${kafkaVersion}'s message specs. Apache License 2.0; see NOTICE.`,
    source.includes('defineApi') ? "import { defineApi } from '../api';" : '',
    used.length > 0 && `import { ${used.join(', ')} } from '../schema';`,
  ];
  const file = name.replace(/\B[A-Z]/g, '-$&').toLowerCase();
  writeFileSync(join(FOLDER, `${file}.ts`), `${lines.filter(Boolean).join('\n')}\n\n${source}\n`);
}

function apiSource(name: string, request: MessageSpec, response: MessageSpec): string {
  const versions = offeredVersions(request);
  const flexible =
    request.flexibleVersions === 'none'
      ? ''
      : `, flexibleSince: ${Number.parseInt(request.flexibleVersions, 10)}`;
  const facts = `{ key: ${request.apiKey}, name: '${name}', versions: [${versions}]${flexible} }`;
  const tables = `{\nrequest: ${tableOf(request, versions)},\nresponse: ${tableOf(response, versions)}}`;
  return `export const ${name} = defineApi(${facts}, () => (${tables}));`;
}

const workspace = new Workspace();
try {
  const { classPath, version } = await findJars(composeRecipe(CONTROLLER).kafkaVersion, console.error);
  const jar = join(dirname(classPath), `kafka-clients-${version}.jar`);
  execFileSync('jar', ['xf', jar, 'common/message', 'NOTICE', 'LICENSE'], { cwd: workspace.folder });
  const read = (path: string): string => readFileSync(workspace.path(path), 'utf8');
  const spec = (name: string): MessageSpec => parse(read(`common/message/${name}.json`));

  rmSync(FOLDER, { recursive: true, force: true });
  mkdirSync(FOLDER);
  for (const name of APIS)
    write(name, version, apiSource(name, spec(`${name}Request`), spec(`${name}Response`)));
  for (const payload of PAYLOADS.map(spec)) {
    const table = tableOf(payload, offeredVersions(payload));
    write(payload.name, version, `export const ${payload.name} = struct(${table});`);
  }
  const lastVersions = readdirSync(workspace.path('common/message'))
    .filter((file) => file.endsWith('Request.json'))
    .map((file) => spec(file.replace('.json', '')))
    .filter(({ validVersions }) => validVersions !== 'none')
    .sort((a, b) => a.apiKey - b.apiKey)
    .map(
      (request) =>
        `${request.apiKey}: ${offeredVersions(request)[1]}, // ${request.name.replace('Request', '')}\n`,
    );
  const about = '/** By key, for every API: also those without a table. */';
  write(
    'LastVersions',
    version,
    `${about}\nexport const LAST_VERSIONS: Record<number, number> = {\n${lastVersions.join('')}};`,
  );
  // The notice goes on about other parts of Kafka.
  const notice = read('NOTICE').split('\n\n').slice(0, 2).join('\n\n');
  const origin = `The tables in this folder are derived from the message specs in kafka-clients ${version}, with some fields renamed.`;
  writeFileSync(join(FOLDER, 'NOTICE'), `${origin}\n\n${notice}\n\n${read('LICENSE')}`);
} finally {
  await workspace.close();
}
