import { Fetch } from '@/server/wire/generated/fetch';
import { decodeRequest } from '@/server/wire/messages';
import { flatPartitions } from '@/server/wire/topics';
import type { GroupObserver, Reader, WireOffset, WirePartition } from './reader';

const keyOf = ({ topic, partition }: WirePartition): string => `${topic} ${partition}`;

/** Within a fetch session a request names only what has changed (KIP-227). This tells all that it asks for. */
export function fetchReader(group: GroupObserver): Reader {
  const sessions = new Map<string, Map<string, WireOffset>>();
  return {
    api: Fetch,
    request: ({ frame, origin, topicNames }) => {
      const { sessionEpoch, topics, forgottenTopics } = decodeRequest(Fetch, frame);
      const owner = `${origin.clientId} ${origin.broker}`;
      const asked = (sessionEpoch > 0 && sessions.get(owner)) || new Map<string, WireOffset>();
      sessions.set(owner, asked);
      flatPartitions(topicNames.fill(forgottenTopics), (partition, topic) =>
        asked.delete(keyOf({ topic, partition })),
      );
      flatPartitions(topicNames.fill(topics), ({ partition, fetchOffset: offset }, topic) =>
        asked.set(keyOf({ topic, partition }), { topic, partition, offset }),
      );
      group.fetching(origin, [...asked.values()]);
    },
  };
}
