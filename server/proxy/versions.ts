import { LAST_VERSIONS } from '@/server/wire/generated/last-versions';
import type { ApiRange } from '@/server/wire/versions';

/**
 * What a client may ask through the proxy, of all that a broker serves: what Kafka had when the tables were made.
 * A later API or version might carry addresses or records where the proxy does not look.
 */
export function offeredRanges(served: ApiRange[]): ApiRange[] {
  return served.flatMap((range) => {
    const maxVersion = Math.min(range.maxVersion, LAST_VERSIONS[range.apiKey] ?? -1);
    return maxVersion < range.minVersion ? [] : { ...range, maxVersion };
  });
}
