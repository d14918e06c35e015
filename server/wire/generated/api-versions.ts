// Made by `npm run wire-tables` from Apache Kafka 4.3.1's message specs. Apache License 2.0; see NOTICE.
import { defineApi } from '../api';
import { boolean, int16, int32, int64, rows, string } from '../schema';

export const ApiVersions = defineApi(
  { key: 18, name: 'ApiVersions', versions: [0, 4], flexibleSince: 3 },
  () => ({
    request: {
      clientSoftwareName: string.since(3),
      clientSoftwareVersion: string.since(3),
    },
    response: {
      errorCode: int16,
      apiKeys: rows({ apiKey: int16, minVersion: int16, maxVersion: int16 }),
      throttleTimeMs: int32.since(1),
      supportedFeatures: rows({ name: string, minVersion: int16, maxVersion: int16 }).since(3).tagged(0),
      finalizedFeaturesEpoch: int64.since(3).orElse(-1).tagged(1),
      finalizedFeatures: rows({ name: string, maxVersionLevel: int16, minVersionLevel: int16 })
        .since(3)
        .tagged(2),
      zkMigrationReady: boolean.since(3).tagged(3),
    },
  }),
);
