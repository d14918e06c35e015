import { defineApi } from '../api';
import { int16, int32, rows, string } from '../schema';

/** Features travel in the response's `tags`. A response with UNSUPPORTED_VERSION is always in version 0. */
export const ApiVersions = defineApi({
  key: 18,
  name: 'ApiVersions',
  versions: [0, 4],
  flexibleSince: 3,
  request: {
    clientSoftwareName: string.since(3),
    clientSoftwareVersion: string.since(3),
  },
  response: {
    errorCode: int16,
    apiKeys: rows({ apiKey: int16, minVersion: int16, maxVersion: int16 }),
    throttleTimeMs: int32.since(1),
  },
});
