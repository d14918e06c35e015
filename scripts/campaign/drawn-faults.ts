import fc, { type Arbitrary } from 'fast-check';
import { FAULT_KINDS, FAULTS, type FaultKind } from '@/lib/core/faults/catalogue';

export const MESSAGES = 12;

export type Written = Record<string, unknown>;
type Options = Record<string, Arbitrary<unknown>>;

export const pick: typeof fc.constantFrom = fc.constantFrom;

export function perhaps<Value>(value: Arbitrary<Value>): Arbitrary<Value | undefined> {
  return fc.option(value, { nil: undefined, freq: 2 });
}

export const anyMessage: Arbitrary<number> = fc.integer({ min: 1, max: MESSAGES });

/** Each list has errors that pass, and one that lasts. */
const ERRORS = {
  produce: [
    'NOT_LEADER_OR_FOLLOWER',
    'NOT_ENOUGH_REPLICAS_AFTER_APPEND',
    'REQUEST_TIMED_OUT',
    'MESSAGE_TOO_LARGE',
  ],
  'end-txn': ['NOT_COORDINATOR', 'COORDINATOR_NOT_AVAILABLE', 'CONCURRENT_TRANSACTIONS', 'INVALID_TXN_STATE'],
  'offset-commit': [
    'REBALANCE_IN_PROGRESS',
    'UNKNOWN_MEMBER_ID',
    'NOT_COORDINATOR',
    'REQUEST_TIMED_OUT',
    'OFFSET_METADATA_TOO_LARGE',
  ],
};

function optionsOf(request: keyof typeof ERRORS, ms: Arbitrary<number>): Record<FaultKind, Options> {
  const aim = { request: fc.constant(request), attempt: pick(1, 1, 1, 2), holdMs: pick(0, 0, 30) };
  const error = pick(...ERRORS[request]);
  return {
    'lose-request': aim,
    'lose-ack': aim,
    'delay-request': { ...aim, ms },
    'delay-ack': { ...aim, ms },
    reject: { ...aim, error },
    'fail-after-write': { ...aim, error },
    outage: { ms },
    'crash-producer': { when: pick('before-send', 'before-ack', 'before-commit', 'after-success') },
    'zombie-producer': {},
    'abort-transaction': {},
    'crash-consumer': { when: pick(undefined, 'before-commit', 'after-commit') },
    'pause-consumer': { ms: perhaps(ms) },
    'slow-booking': { ms },
    'fail-booking': {},
    'add-consumer': {},
    'remove-consumer': { ms: perhaps(ms) },
    'crash-leader': { when: pick('before-replication', 'before-ack') },
    'stall-replication': { ms, followers: pick(1, 2) },
    'stop-followers': { ms: perhaps(ms) },
  };
}

const trigger = fc.oneof(
  { weight: 5, arbitrary: fc.record({ message: anyMessage, times: pick(1, 1, 1, 2, 3) }) },
  { weight: 1, arbitrary: fc.record({ probability: pick(0.1, 0.4), times: pick(2, 5) }) },
);

function anyOf(kinds: FaultKind[], request: keyof typeof ERRORS, ms: Arbitrary<number>): Arbitrary<Written> {
  const options = optionsOf(request, ms);
  const actions = kinds.map((kind) => fc.record({ kind: fc.constant(kind), ...options[kind] }));
  return fc.tuple(fc.oneof(...actions), trigger).map(([action, when]) => ({ ...action, ...when }));
}

const ON_REQUESTS = FAULT_KINDS.filter((kind) => 'request' in FAULTS[kind].options);
const ON_MEMBERS = FAULT_KINDS.filter((kind) => FAULTS[kind].target === 'consumer');
const ELSEWHERE = FAULT_KINDS.filter((kind) => !ON_MEMBERS.includes(kind));

export function faultsBeforeTheLog(ms: Arbitrary<number>): Arbitrary<Written> {
  return fc.oneof(
    { weight: 4, arbitrary: anyOf(ELSEWHERE, 'produce', ms) },
    { weight: 1, arbitrary: anyOf(ON_REQUESTS, 'end-txn', ms) },
  );
}

export function faultsBehindTheLog(ms: Arbitrary<number>): Arbitrary<Written> {
  return fc.oneof(
    { weight: 3, arbitrary: anyOf(ON_MEMBERS, 'produce', ms) },
    { weight: 1, arbitrary: anyOf(ON_REQUESTS, 'offset-commit', ms) },
  );
}
