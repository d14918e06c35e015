import { expect, test } from 'vitest';
import { DeleteGroups } from '@/server/wire/generated/delete-groups';
import { Heartbeat } from '@/server/wire/generated/heartbeat';
import { JoinGroup } from '@/server/wire/generated/join-group';
import { LeaveGroup } from '@/server/wire/generated/leave-group';
import { OffsetCommit } from '@/server/wire/generated/offset-commit';
import { OffsetFetch } from '@/server/wire/generated/offset-fetch';
import { SyncGroup } from '@/server/wire/generated/sync-group';
import { openRig, outcome } from './rig';

const SESSION_MS = 6000;
const REBALANCE_MS = 10_000;

/** A group whose only member, `first`, has its assignment. */
async function stableGroup() {
  const k = await openRig();
  const groupId = k.session.names.group;
  const ask = (api, version, body) => k.toGroups(api, version, { groupId, ...body });
  const join = (memberId, rest) =>
    ask(JoinGroup, 5, {
      memberId,
      sessionTimeoutMs: SESSION_MS,
      rebalanceTimeoutMs: REBALANCE_MS,
      protocolType: 'consumer',
      protocols: [{ name: 'range' }],
      ...rest,
    });
  const sync = async ({ memberId, generationId, members }) => {
    const assignments = members.map((member, index) => ({
      ...member,
      assignment: Buffer.from(`share ${index}`),
    }));
    const { errorCode, assignment } = await ask(SyncGroup, 3, { memberId, generationId, assignments });
    return errorCode ? outcome(errorCode) : `${assignment}`;
  };
  const heartbeat = async (member) => outcome((await ask(Heartbeat, 3, member)).errorCode);
  const commit = async (member, offset) => {
    const topics = [{ name: k.topic, partitions: [{ partition: 0, offset }] }];
    return outcome((await ask(OffsetCommit, 5, { ...member, topics })).topics[0].partitions[0].errorCode);
  };
  const committed = async () =>
    (await ask(OffsetFetch, 4, { topics: null })).topics.map(({ partitions }) => partitions[0].offset);
  const first = await join((await join('')).memberId);
  await sync(first);
  /** Resolves once the newcomer's join has begun a rebalance. */
  const newcomer = async () => {
    const joined = join((await join('')).memberId);
    while ((await heartbeat(first)) === 'ok');
    return { joined };
  };
  return { k, groupId, ask, join, sync, heartbeat, commit, committed, first, newcomer };
}

test('a second member makes the first join again, and each gets its share', async () => {
  const { first, join, sync, heartbeat, commit, newcomer } = await stableGroup();
  const { joined } = await newcomer();
  expect([await heartbeat(first), await commit(first, 1)]).toEqual(['REBALANCE_IN_PROGRESS', 'ok']);
  const [leader, follower] = [await join(first.memberId), await joined];
  expect([leader.generationId, leader.members.length, follower.leader, follower.members]).toEqual([
    2,
    2,
    first.memberId,
    [],
  ]);
  expect([await commit(first, 2), await commit(leader, 2)]).toEqual([
    'ILLEGAL_GENERATION',
    'REBALANCE_IN_PROGRESS',
  ]);
  expect(await Promise.all([sync(follower), sync(leader)])).toEqual(['share 1', 'share 0']);
});

test("a crashed member's successor waits out its session, and the old one can commit no more", async () => {
  const { k, first, commit, newcomer } = await stableGroup();
  const { joined } = await newcomer();
  await k.clock.advance(SESSION_MS - 1);
  expect(await Promise.race([joined, k.coordinator(0).then(() => 'waits')])).toBe('waits');
  await k.clock.advance(1);
  expect((await joined).members).toHaveLength(1);
  expect(await commit(first, 1)).toBe('UNKNOWN_MEMBER_ID');
});

test('a member that sends heartbeats but does not join is dropped at the rebalance timeout', async () => {
  const { k, first, heartbeat, newcomer } = await stableGroup();
  const { joined } = await newcomer();
  await k.clock.advance(REBALANCE_MS / 2);
  expect(await heartbeat(first)).toBe('REBALANCE_IN_PROGRESS');
  await k.clock.advance(REBALANCE_MS / 2);
  expect([(await joined).members.length, await heartbeat(first)]).toEqual([1, 'UNKNOWN_MEMBER_ID']);
});

test('a member that leaves is not waited for', async () => {
  const { ask, first, newcomer } = await stableGroup();
  const { joined } = await newcomer();
  await ask(LeaveGroup, 3, { members: [{ memberId: first.memberId }] });
  expect(await joined).toMatchObject({ errorCode: 0, generationId: 2 });
});

test('members and offsets outlive their coordinator', async () => {
  const { k, groupId, first, heartbeat, commit, committed } = await stableGroup();
  await commit(first, 4);
  await k.failOver(3);
  await k.control.start(3);
  expect(outcome((await k.call(3, Heartbeat, 3, { groupId, ...first })).errorCode)).toBe('NOT_COORDINATOR');
  expect([await k.coordinator(0), await heartbeat(first), await committed()]).toEqual([1, 'ok', [4]]);
  expect(k.events.filter(({ type }) => type === 'group-offset')).toHaveLength(1);
});

test('only an empty group takes a commit from outside, or can be deleted', async () => {
  const { ask, groupId, first, commit, committed } = await stableGroup();
  const remove = async () =>
    outcome((await ask(DeleteGroups, 1, { groupIds: [groupId] })).groups[0].errorCode);
  expect([await commit({}, 1), await remove()]).toEqual(['UNKNOWN_MEMBER_ID', 'NON_EMPTY_GROUP']);
  await ask(LeaveGroup, 1, { memberId: first.memberId });
  expect([await commit({}, 1), await committed()]).toEqual(['ok', [1]]);
  expect([await remove(), await committed(), await remove()]).toEqual(['ok', [], 'GROUP_ID_NOT_FOUND']);
});

test.each([
  ['MEMBER_ID_REQUIRED', {}],
  ['UNKNOWN_MEMBER_ID', { memberId: 'stranger' }],
  ['INVALID_GROUP_ID', { groupId: '' }],
  ['INVALID_SESSION_TIMEOUT', { sessionTimeoutMs: 999 }],
  ['INCONSISTENT_GROUP_PROTOCOL', { protocols: [{ name: 'sticky' }] }],
  ['UNKNOWN_MEMBER_ID', { memberId: 'stranger', groupInstanceId: 'static' }],
])('a join is refused with %s', async (error, request) => {
  const { join } = await stableGroup();
  expect(outcome((await join('', request)).errorCode)).toBe(error);
});
