import { SEQUENCE_REUSED } from './common';
import { JAVA } from './java';
import { KAFKAJS } from './kafkajs';
import { LIBRDKAFKA } from './librdkafka';
import type { ClientId, ClientProfile, KnownClient } from './types';

/** The clients that acklab can run. */
export const CLIENTS = { kafkajs: KAFKAJS, java: JAVA, librdkafka: LIBRDKAFKA } satisfies Record<
  ClientId,
  KnownClient
>;

/** A client of the user's may be any client, so it is blamed only for what no correct one does. */
const ANY_CLIENT: ClientProfile = { defects: [SEQUENCE_REUSED] };

/** Undefined for a client of the user's. */
export function knownClientOf({ client }: { client: string }): KnownClient | undefined {
  return Object.values(CLIENTS).find(({ id }) => client.split(' ')[0] === id);
}

export function profileOf(environment: { client: string }): ClientProfile {
  return knownClientOf(environment) ?? ANY_CLIENT;
}
