import { errorName } from '@/lib/core/kafka/errors';
import { readAssignment, readSubscription } from '@/server/wire/consumer-protocol';
import { ConsumerGroupHeartbeat } from '@/server/wire/generated/consumer-group-heartbeat';
import { Heartbeat } from '@/server/wire/generated/heartbeat';
import { JoinGroup } from '@/server/wire/generated/join-group';
import { LeaveGroup } from '@/server/wire/generated/leave-group';
import { SyncGroup } from '@/server/wire/generated/sync-group';
import { decodeRequest, decodeResponse } from '@/server/wire/messages';
import { flatPartitions, type Topics } from '@/server/wire/topics';
import type { GroupObserver, MembershipFact, Reader, WirePartition } from './reader';

function listed(topics: Topics<number> = []): WirePartition[] {
  return flatPartitions(topics, (partition, topic) => ({ topic, partition }));
}

function unlessRefused(errorCode: number, fact: () => MembershipFact): MembershipFact {
  return errorCode ? { is: 'refused', error: errorName(errorCode) } : fact();
}

function classicReaders(group: GroupObserver): Reader[] {
  const join: Reader = {
    api: JoinGroup,
    request: ({ frame, origin }) => {
      const [protocol] = decodeRequest(JoinGroup, frame).protocols;
      const keeps = listed(protocol && readSubscription(protocol.metadata)?.ownedPartitions);
      group.saw(origin, { is: 'joining', keeps });
    },
    answer: (frame, { header, origin }) => {
      const { errorCode, memberId } = decodeResponse(JoinGroup, header.version, frame);
      if (memberId) group.saw(origin, { is: 'named', memberId });
      if (errorCode) group.saw(origin, { is: 'refused', error: errorName(errorCode) });
    },
  };
  const sync: Reader = {
    api: SyncGroup,
    answer: (frame, asked) => {
      const { errorCode, assignment } = decodeResponse(SyncGroup, asked.header.version, frame);
      const assigned = (): MembershipFact => ({
        is: 'assigned',
        protocol: 'classic',
        generation: decodeRequest(SyncGroup, asked.frame).generationId,
        partitions: listed(readAssignment(assignment)?.assignedPartitions),
      });
      group.saw(asked.origin, unlessRefused(errorCode, assigned));
    },
  };
  const heartbeat: Reader = {
    api: Heartbeat,
    answer: (frame, { header, origin }) => {
      const { errorCode } = decodeResponse(Heartbeat, header.version, frame);
      group.saw(
        origin,
        unlessRefused(errorCode, () => ({ is: 'confirmed' })),
      );
    },
  };
  const leave: Reader = {
    api: LeaveGroup,
    request: ({ frame, origin }) => {
      group.saw(origin, { is: 'leaving', reason: decodeRequest(LeaveGroup, frame).members[0]?.reason });
    },
  };
  return [join, sync, heartbeat, leave];
}

/** In the `consumer` protocol one request does it all: epoch 0 joins, and a negative one leaves (KIP-848). */
function consumerProtocolReader(group: GroupObserver): Reader {
  return {
    api: ConsumerGroupHeartbeat,
    request: ({ frame, origin }) => {
      const { memberEpoch } = decodeRequest(ConsumerGroupHeartbeat, frame);
      if (memberEpoch <= 0)
        group.saw(origin, memberEpoch === 0 ? { is: 'joining', keeps: [] } : { is: 'leaving' });
    },
    answer: (frame, { header, origin, topicNames }) => {
      const answer = decodeResponse(ConsumerGroupHeartbeat, header.version, frame);
      const { errorCode, memberId, memberEpoch: generation, assignment } = answer;
      if (!errorCode && generation < 0) return;
      if (memberId) group.saw(origin, { is: 'named', memberId });
      const topics = assignment?.topicPartitions.map((topic) => ({ ...topic, name: '' }));
      const partitions = topics && listed(topicNames.fill(topics));
      group.saw(
        origin,
        unlessRefused(errorCode, () => ({ is: 'assigned', protocol: 'consumer', generation, partitions })),
      );
    },
  };
}

/** Read who joins a group, what it is given, and when it is turned away or leaves. */
export function membershipReaders(group: GroupObserver): Reader[] {
  return [...classicReaders(group), consumerProtocolReader(group)];
}
