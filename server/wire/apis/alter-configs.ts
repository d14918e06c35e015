import { defineApi } from '../api';
import { boolean, int8, int16, int32, nullableString, rows, string } from '../schema';

const response = {
  throttleTimeMs: int32,
  resources: rows({ errorCode: int16, errorMessage: nullableString, type: int8, name: string }),
};

export const AlterConfigs = defineApi({
  key: 33,
  name: 'AlterConfigs',
  versions: [0, 2],
  flexibleSince: 2,
  request: {
    resources: rows({ type: int8, name: string, configs: rows({ name: string, value: nullableString }) }),
    validateOnly: boolean,
  },
  response,
});

export const IncrementalAlterConfigs = defineApi({
  key: 44,
  name: 'IncrementalAlterConfigs',
  versions: [0, 1],
  flexibleSince: 1,
  request: {
    resources: rows({
      type: int8,
      name: string,
      configs: rows({ name: string, operation: int8, value: nullableString }),
    }),
    validateOnly: boolean,
  },
  response,
});
