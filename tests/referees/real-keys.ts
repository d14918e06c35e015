import type { KeyLists, LibrdkafkaKey } from '@/lib/features/config/clients/keys';
import { KAFKA_VERSION, runWithKafka, runWithLibrdkafka } from './real-clients';

function javaKeys(): KeyLists['java'] {
  const rows = runWithKafka('tests/referees/JavaKeys.java')
    .trim()
    .split(/\r?\n/)
    .map((line) => line.split(' '));
  const table = (name: string): Record<string, string> =>
    Object.fromEntries(
      rows.filter(([first]) => first === name).map(([, key, value]) => [key, value?.toLowerCase()]),
    );
  return {
    version: KAFKA_VERSION,
    producer: table('producer'),
    consumer: table('consumer'),
    streams: table('streams'),
    constants: table('constant'),
  };
}

/** From the table that librdkafka prints about itself. A key that it has twice counts as the first, and a topic's key may also begin with `topic.`. */
function librdkafkaKeys(): KeyLists['librdkafka'] {
  const [version = '', ...lines] = runWithLibrdkafka('properties').split('\n');
  const keys: Record<string, LibrdkafkaKey> = {};
  let isForTopics = false;
  for (const line of lines) {
    isForTopics ||= line.startsWith('## Topic');
    const [name = '', role = '', range = ''] = line.split('|').map((cell) => cell.trim());
    const type = /\*Type: (.+)\*$/.exec(line)?.[1];
    if (!type || type === 'see dedicated API') continue;
    const aliasOf = /Alias for `(.+?)`/.exec(line)?.[1];
    keys[name] ??= aliasOf ? [role, type, range, aliasOf] : [role, type, range];
    if (isForTopics && role === 'P') keys[`topic.${name}`] = [role, type, range, aliasOf ?? name];
  }
  return { version, keys };
}

/** Each client's keys, as the client itself lists them. */
export function realKeys(): KeyLists {
  return { java: javaKeys(), librdkafka: librdkafkaKeys() };
}
