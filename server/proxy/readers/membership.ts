import { errorName } from '@/lib/core/kafka/errors';
import type { Api } from '@/server/wire/api';
import { readAssignment, readSubscription } from '@/server/wire/consumer-protocol';
import { ConsumerGroupHeartbeat } from '@/server/wire/generated/consumer-group-heartbeat';
import { Heartbeat } from '@/server/wire/generated/heartbeat';
import { JoinGroup } from '@/server/wire/generated/join-group';
import { LeaveGroup } from '@/server/wire/generated/leave-group';
import { SyncGroup } from '@/server/wire/generated/sync-group';
import { decodeRequest, decodeResponse } from '@/server/wire/messages';
import { flatPartitions, type Topics } from '@/server/wire/topics';
import type { Arrival, Caller, GroupObserver, MembershipFact, Reader, WirePartition } from './reader';
import { UnnamedAssignments } from './unnamed-assignments';

function listed(topics: Topics<number> = []): WirePartition[] {
  return flatPartitions(topics, (partition, topic) => ({ topic, partition }));
}

function unlessRefused(errorCode: number, fact: () => MembershipFact): MembershipFact {
  return errorCode ? { is: 'refused', error: errorName(errorCode) } : fact();
}

function callerOf(api: Api<{ groupId: string; memberId: string }>, { frame, origin }: Arrival): Caller {
  const { groupId, memberId } = decodeRequest(api, frame);
  return { ...origin, groupId, memberId };
}

function classicReaders(group: GroupObserver): Reader[] {
  const join: Reader = {
    api: JoinGroup,
    request: ({ frame, origin }) => {
      const {
        protocols,
        groupId,
        memberId,
        groupInstanceId,
        sessionTimeoutMs: sessionMs,
      } = decodeRequest(JoinGroup, frame);
      const [protocol] = protocols;
      const keeps = listed(protocol && readSubscription(protocol.metadata)?.ownedPartitions);
      const isStatic = Boolean(groupInstanceId);
      const assignor = protocol?.name;
      group.saw({ ...origin, groupId, memberId }, { is: 'joining', keeps, isStatic, sessionMs, assignor });
    },
    answer: (frame, asked) => {
      const { errorCode, memberId } = decodeResponse(JoinGroup, asked.header.version, frame);
      const caller = callerOf(JoinGroup, asked);
      if (memberId) group.saw(caller, { is: 'named', memberId });
      if (errorCode) group.saw(caller, { is: 'refused', error: errorName(errorCode) });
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
      group.saw(callerOf(SyncGroup, asked), unlessRefused(errorCode, assigned));
    },
  };
  const heartbeat: Reader = {
    api: Heartbeat,
    answer: (frame, asked) => {
      const { errorCode } = decodeResponse(Heartbeat, asked.header.version, frame);
      group.saw(
        callerOf(Heartbeat, asked),
        unlessRefused(errorCode, () => ({ is: 'confirmed' })),
      );
    },
  };
  const leave: Reader = {
    api: LeaveGroup,
    request: ({ frame, origin }) => {
      const {
        groupId,
        memberId,
        members: [member],
      } = decodeRequest(LeaveGroup, frame);
      const caller = { ...origin, groupId, memberId: member?.memberId ?? memberId };
      group.saw(caller, { is: 'leaving', reason: member?.reason });
    },
  };
  return [join, sync, heartbeat, leave];
}

/** In the `consumer` protocol one request does it all: epoch 0 joins, and a negative one leaves (KIP-848). */
function consumerProtocolReader(group: GroupObserver): Reader {
  const unnamed = new UnnamedAssignments();
  return {
    api: ConsumerGroupHeartbeat,
    request: ({ frame, origin }) => {
      const { memberEpoch, groupId, memberId, instanceId } = decodeRequest(ConsumerGroupHeartbeat, frame);
      const caller = { ...origin, groupId, memberId };
      if (memberEpoch <= 0) unnamed.take(memberId);
      if (memberEpoch === 0) group.saw(caller, { is: 'joining', keeps: [], isStatic: Boolean(instanceId) });
      else if (memberEpoch < 0) group.saw(caller, { is: 'leaving' });
    },
    answer: (frame, asked) => {
      const { header, topicNames } = asked;
      const caller = callerOf(ConsumerGroupHeartbeat, asked);
      const answer = decodeResponse(ConsumerGroupHeartbeat, header.version, frame);
      const { errorCode, memberId, memberEpoch: generation, assignment } = answer;
      if (!errorCode && generation < 0) return;
      if (memberId) group.saw(caller, { is: 'named', memberId });
      if (errorCode) return group.saw(caller, { is: 'refused', error: errorName(errorCode) });
      const member = memberId || caller.memberId;
      const earlier = unnamed.take(member);
      const topics = assignment?.topicPartitions.map((topic) => ({ ...topic, name: '' })) ?? earlier;
      unnamed.whenNamed(member, topics, topicNames, (named) =>
        group.saw(
          { ...caller, memberId: member },
          { is: 'assigned', protocol: 'consumer', generation, partitions: named && listed(named) },
        ),
      );
    },
  };
}

/** Read who joins a group, what it is given, and when it is turned away or leaves. */
export function membershipReaders(group: GroupObserver): Reader[] {
  return [...classicReaders(group), consumerProtocolReader(group)];
}
