// Made by `npm run wire-tables` from Apache Kafka 4.3.1's message specs. Apache License 2.0; see NOTICE.
import { defineApi } from '../api';
import { boolean, int8, int16, int32, nullableArray, nullableString, rows, string } from '../schema';

export const DescribeConfigs = defineApi(
  { key: 32, name: 'DescribeConfigs', versions: [1, 4], flexibleSince: 4 },
  () => ({
    request: {
      resources: rows({ type: int8, name: string, configurationKeys: nullableArray(string) }),
      includeSynonyms: boolean,
      includeDocumentation: boolean.since(3),
    },
    response: {
      throttleTimeMs: int32,
      resources: rows({
        errorCode: int16,
        errorMessage: nullableString,
        type: int8,
        name: string,
        configs: rows({
          name: string,
          value: nullableString,
          readOnly: boolean,
          source: int8.orElse(-1),
          isSensitive: boolean,
          synonyms: rows({ name: string, value: nullableString, source: int8 }),
          configType: int8.since(3),
          documentation: nullableString.since(3),
        }),
      }),
    },
  }),
);
