// Made by `npm run wire-tables` from Apache Kafka 4.3.1's message specs. Apache License 2.0; see NOTICE.
import { defineApi } from '../api';
import { array, int16, string } from '../schema';

export const SaslHandshake = defineApi({ key: 17, name: 'SaslHandshake', versions: [0, 1] }, () => ({
  request: {
    mechanism: string,
  },
  response: {
    errorCode: int16,
    mechanisms: array(string),
  },
}));
