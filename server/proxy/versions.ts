import { Fetch } from '@/server/wire/generated/fetch';
import { FindCoordinator } from '@/server/wire/generated/find-coordinator';
import { Metadata } from '@/server/wire/generated/metadata';
import { OffsetCommit } from '@/server/wire/generated/offset-commit';
import { OffsetFetch } from '@/server/wire/generated/offset-fetch';
import { Produce } from '@/server/wire/generated/produce';
import type { ApiRange } from '@/server/wire/versions';

/**
 * Later versions name topics by id, or carry addresses in new places. Produce must not go below 12: a Java client
 * that sees the broker's transaction.version relies on it.
 */
const LAST_VERSIONS = new Map([
  [Produce.key, 12],
  [Fetch.key, 12],
  [Metadata.key, 12],
  [FindCoordinator.key, 2],
  [OffsetCommit.key, 9],
  [OffsetFetch.key, 9],
]);

/** DescribeQuorum, DescribeCluster and the share groups' APIs: they would give away the brokers' addresses. */
const HIDDEN_KEYS = [55, 60, 76, 77, 78, 79];

/** What a client may ask through the proxy, of all that a broker serves. */
export function offeredRanges(served: ApiRange[]): ApiRange[] {
  return served
    .filter(({ apiKey }) => !HIDDEN_KEYS.includes(apiKey))
    .map((range) => ({
      ...range,
      maxVersion: Math.min(range.maxVersion, LAST_VERSIONS.get(range.apiKey) ?? range.maxVersion),
    }));
}
