import { defineApi } from '../api';
import { array, int16, string } from '../schema';

export const SaslHandshake = defineApi({
  key: 17,
  name: 'SaslHandshake',
  versions: [1, 1],
  request: {
    mechanism: string,
  },
  response: {
    errorCode: int16,
    mechanisms: array(string),
  },
});
