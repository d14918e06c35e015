import { lookUp } from './client';
import lists from './keys.json';

/** `P`, `C` or `*` for who reads it; its type; its range or values; and the key that it is another name for. */
export type LibrdkafkaKey = [role: string, type: string, range: string, aliasOf?: string];

/** What scripts/client-keys.ts asks the real clients for. Java's tables give each key's type. */
export interface KeyLists {
  java: { version: string } & Record<
    'producer' | 'consumer' | 'streams' | 'constants',
    Record<string, string>
  >;
  librdkafka: { version: string; keys: Record<string, LibrdkafkaKey> };
}

export const KEY_LISTS = lists as unknown as KeyLists;
const { java, librdkafka } = KEY_LISTS;

export const REAL_KEYS = [java.producer, java.consumer, java.streams, librdkafka.keys].flatMap(Object.keys);

export function librdkafkaKey(key: string): LibrdkafkaKey | null {
  return lookUp(librdkafka.keys, key);
}

export function javaType(key: string, list: 'producer' | 'consumer' | 'streams'): string | null {
  return lookUp(java[list], key);
}

/** The key behind a constant such as ACKS_CONFIG. */
export function keyOfConstant(name: string): string | null {
  return lookUp(java.constants, name);
}

export function constantOfKey(key: string): string | undefined {
  return Object.keys(java.constants).find((name) => java.constants[name] === key);
}

/** The one client that has this key, if only one does. */
export function onlyClientOf(key: string): 'java' | 'librdkafka' | undefined {
  const isJavas = Boolean(javaType(key, 'producer') ?? javaType(key, 'consumer'));
  if (isJavas === Boolean(librdkafkaKey(key))) return undefined;
  return isJavas ? 'java' : 'librdkafka';
}

/** Who reads this key, if only producers or only consumers do. */
export function onlyRoleOf(key: string): 'producer' | 'consumer' | undefined {
  const role = librdkafkaKey(key)?.[0];
  const isProducers = Boolean(javaType(key, 'producer')) || role === 'P' || role === '*';
  const isConsumers = Boolean(javaType(key, 'consumer')) || role === 'C' || role === '*';
  if (isProducers === isConsumers) return undefined;
  return isProducers ? 'producer' : 'consumer';
}

export function isStreamsOnly(key: string): boolean {
  return Boolean(javaType(key, 'streams')) && !javaType(key, 'producer') && !javaType(key, 'consumer');
}
