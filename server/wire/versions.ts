import { ERROR_CODES } from '@/lib/core/kafka/errors';
import type { ResponseOf } from './api';
import { ApiVersions } from './generated/api-versions';
import { encodeResponse, type RequestHeader } from './messages';

/** The answer to a version of ApiVersions that is too new. It has the form of version 0, which every client reads. */
export function unsupportedVersionAnswer(header: RequestHeader): Buffer {
  const [minVersion, maxVersion] = ApiVersions.versions;
  const apiKeys = [{ apiKey: ApiVersions.key, minVersion, maxVersion }];
  const errorCode = ERROR_CODES.UNSUPPORTED_VERSION;
  return encodeResponse(ApiVersions, { ...header, version: 0 }, { errorCode, apiKeys });
}

export type ApiRange = ResponseOf<typeof ApiVersions>['apiKeys'][number];
