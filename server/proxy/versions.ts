import type { ResponseOf } from '@/server/wire/api';
import type { ApiVersions } from '@/server/wire/generated/api-versions';
import { EndTxn } from '@/server/wire/generated/end-txn';
import { LAST_VERSIONS } from '@/server/wire/generated/last-versions';
import { Produce } from '@/server/wire/generated/produce';
import { TxnOffsetCommit } from '@/server/wire/generated/txn-offset-commit';
import type { ApiRange } from '@/server/wire/versions';

type Offer = Pick<ResponseOf<typeof ApiVersions>, 'apiKeys' | 'supportedFeatures' | 'finalizedFeatures'>;

/** With any later version, a request itself chooses transaction protocol 2 (KIP-890). */
const LAST_CLASSIC_VERSIONS = { [Produce.key]: 11, [EndTxn.key]: 4, [TxnOffsetCommit.key]: 4 };

/**
 * What a client may ask through the proxy, of all that a broker serves: what Kafka had when the tables were made.
 * A later API or version might carry addresses or records where the proxy does not look.
 */
export function offeredRanges(served: ApiRange[], lastVersions = LAST_VERSIONS): ApiRange[] {
  return served.flatMap((range) => {
    const maxVersion = Math.min(range.maxVersion, lastVersions[range.apiKey] ?? -1);
    return maxVersion < range.minVersion ? [] : { ...range, maxVersion };
  });
}

/** What a broker would offer that knew only the classic transaction protocol. */
export function withClassicTransactions({ apiKeys, supportedFeatures, finalizedFeatures }: Offer): Offer {
  const isOther = ({ name }: { name: string }): boolean => name !== 'transaction.version';
  return {
    apiKeys: offeredRanges(apiKeys, { ...LAST_VERSIONS, ...LAST_CLASSIC_VERSIONS }),
    supportedFeatures: supportedFeatures.filter(isOther),
    finalizedFeatures: finalizedFeatures.filter(isOther),
  };
}
