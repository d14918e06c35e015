import { Fetch } from '@/server/wire/generated/fetch';
import { decodeRequest } from '@/server/wire/messages';
import type { Observer, Reader } from './reader';

export function fetchReader(fetching: NonNullable<Observer['fetching']>): Reader {
  return {
    api: Fetch,
    request: ({ frame, header }) => {
      for (const { partitions } of decodeRequest(Fetch, frame).topics)
        for (const { partition, fetchOffset } of partitions)
          fetching(header.clientId, partition, fetchOffset);
    },
  };
}
