import { readdirSync, readFileSync } from 'node:fs';
import { readScenario } from '@/lib/core/scenario/read';

const read = (file, client) => readScenario(readFileSync(`scenarios/${file}`, 'utf8'), { client });

/** One that names a client has keys that KafkaJS lacks. */
export const shippedOn = (client) =>
  readdirSync('scenarios')
    .filter((file) => client !== 'kafkajs' || read(file).client === client)
    .map((file) => ({ file, scenario: read(file, client) }));

export const SHIPPED = shippedOn('kafkajs');

export const shipped = (name) => read(`${name}.yaml`);

/** The smallest scenario for each defect of a client. One without `expect` shows it only in some orders of the network. */
export const DEFECT_EXAMPLES = readdirSync('examples/defects').map((file) => ({
  code: file.replace('.yaml', ''),
  scenario: readScenario(readFileSync(`examples/defects/${file}`, 'utf8')),
}));
