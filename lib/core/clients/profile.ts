import { KAFKAJS } from './kafkajs';
import type { ClientProfile, KnownClient } from './types';

const KNOWN_CLIENTS: KnownClient[] = [KAFKAJS];

/** A client of the user's may be any client, so it is blamed only for what no correct one does. */
const ANY_CLIENT: ClientProfile = {
  defects: [{ code: 'client-sequence-reused', symptom: 'sequence-reused', kind: 'defect', explains: 'lost' }],
};

export function profileOf({ client }: { client: string }): ClientProfile {
  return KNOWN_CLIENTS.find(({ id }) => client.split(' ')[0] === id) ?? ANY_CLIENT;
}
