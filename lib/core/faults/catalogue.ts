import * as z from 'zod';
import { ERROR_CODES, type ErrorName } from '@/lib/core/kafka/errors';
import { withSuggestion } from '@/lib/core/scenario/suggest';
import type { ClientSettings, RequestKind } from '@/lib/core/scenario/types';
import { milliseconds, oneOf, wholeNumber } from '@/lib/core/scenario/values';
import type { en as texts } from '@/lib/i18n/fault-kinds';
import { LIMITS } from '@/lib/limits';
import { followersDownMs, pastCommitTimeoutMs, pastPollTimeoutMs, pastTimeoutMs } from './durations';

/** What a fault hits. A `request` does not reach the broker as sent; with an `answer`, it does. */
export type FaultTarget = 'request' | 'answer' | 'producer' | 'consumer' | 'broker';

/** What a run must have before a fault can fire in it. */
export interface FaultNeeds {
  /** With acks=0 the broker sends none. */
  ack?: boolean;
  transaction?: boolean;
  followers?: number;
  /** It happens inside the application, where acklab cannot reach in a program of the user's. */
  bank?: boolean;
}

export type FaultOption = keyof typeof texts.option;
export type FaultButton = keyof typeof texts.button;

type OptionSchemas = Record<string, z.ZodType>;
type Options<Schemas extends OptionSchemas> = { [Name in keyof Schemas]: z.output<Schemas[Name]> };

interface FaultTraits<Chosen> {
  target: FaultTarget;
  /** Beyond what follows from its target. */
  needs?(fault: Chosen): FaultNeeds;
  /** A first value for each option that a scenario file must spell out. */
  example?: Partial<Chosen>;
  /** Each way in which it can strike, for the search. Without this, there is only the example. */
  variants?(settings: ClientSettings): Partial<Chosen>[];
  /** The Lab's live buttons. Their options lie over the example. */
  buttons(settings: ClientSettings): { [Name in FaultButton]?: Partial<Chosen> };
}

/** Two calls, so that the traits are checked against the options. An option without a text is refused. */
function taking<Schemas extends OptionSchemas>(
  options: Schemas & Record<Exclude<keyof Schemas, FaultOption>, never>,
): (traits: FaultTraits<Options<Schemas>>) => FaultTraits<Options<Schemas>> & { options: Schemas } {
  return (traits) => ({ options, ...traits });
}

const ERROR_NAMES = Object.keys(ERROR_CODES)
  .filter((name) => name !== 'NONE')
  .sort() as ErrorName[];

const error = z.preprocess(
  (value) => (typeof value === 'string' ? value.trim().toUpperCase() : value),
  z.enum(ERROR_NAMES, {
    error: ({ input }) => withSuggestion('must be the name of a Kafka error', input, ERROR_NAMES),
  }),
);

const ms = milliseconds(0);

export const PRODUCER_REQUESTS = ['produce', 'end-txn'] as const;
export const REQUEST_KINDS = [...PRODUCER_REQUESTS, 'offset-commit'] as const;

const aim = {
  request: oneOf(...REQUEST_KINDS).default('produce'),
  attempt: wholeNumber(1, LIMITS.attemptsPerMessage).default(1),
  holdMs: ms.default(0),
};

export const PLAIN_AIM = z.object(aim).parse({});

const eachRequest = REQUEST_KINDS.map((request) => ({ request }));

function eachLateRequest(settings: ClientSettings): { request: RequestKind; ms: number }[] {
  return REQUEST_KINDS.map((request) => ({
    request,
    ms: request === 'offset-commit' ? pastCommitTimeoutMs(settings) : pastTimeoutMs(settings),
  }));
}

/** Every fault, in the order of the Lab's menus. */
export const FAULTS = {
  'lose-ack': taking(aim)({
    target: 'answer',
    variants: () => eachRequest,
    buttons: () => ({
      loseAck: {},
      loseCommitAck: { request: 'end-txn' },
      loseOffsetAck: { request: 'offset-commit' },
    }),
  }),
  'lose-request': taking(aim)({
    target: 'request',
    variants: () => eachRequest,
    buttons: () => ({
      loseRequest: {},
      loseCommit: { request: 'end-txn' },
      loseOffsetCommit: { request: 'offset-commit' },
    }),
  }),
  'delay-ack': taking({ ms, ...aim })({
    target: 'answer',
    example: { ms: 2500 },
    variants: eachLateRequest,
    buttons: (settings) => ({ delayAck: { ms: pastTimeoutMs(settings) } }),
  }),
  'delay-request': taking({ ms, ...aim })({
    target: 'request',
    example: { ms: 2500 },
    variants: eachLateRequest,
    buttons: (settings) => ({ delayRequest: { ms: pastTimeoutMs(settings) } }),
  }),
  reject: taking({ error, ...aim })({
    target: 'request',
    needs: () => ({ ack: true }),
    example: { error: 'NOT_LEADER_OR_FOLLOWER' },
    variants: () => [
      {},
      { request: 'end-txn', error: 'NOT_COORDINATOR' },
      { error: 'MESSAGE_TOO_LARGE' },
      { request: 'offset-commit', error: 'REBALANCE_IN_PROGRESS' },
    ],
    buttons: () => ({ reject: {} }),
  }),
  'fail-after-write': taking({ error, ...aim })({
    target: 'answer',
    example: { error: 'NOT_ENOUGH_REPLICAS_AFTER_APPEND' },
    variants: () => [{}, { request: 'end-txn', error: 'COORDINATOR_NOT_AVAILABLE' }],
    buttons: () => ({ failAfterWrite: {} }),
  }),
  outage: taking({ ms })({
    target: 'request',
    example: { ms: 1500 },
    variants: () => [{ ms: 500 }],
    buttons: () => ({ outage: {} }),
  }),
  'crash-producer': taking({
    when: oneOf('before-send', 'before-ack', 'before-commit', 'after-success').default('before-ack'),
  })({
    target: 'producer',
    needs: ({ when }) => ({ ack: when === 'before-ack', transaction: when === 'before-commit' }),
    variants: () => [{ when: 'before-ack' }, { when: 'before-send' }, { when: 'after-success' }],
    buttons: () => ({
      crashProducer: {},
      crashBeforeSend: { when: 'before-send' },
      crashAfterSuccess: { when: 'after-success' },
    }),
  }),
  'zombie-producer': taking({})({
    target: 'producer',
    needs: () => ({ bank: true }),
    buttons: () => ({ zombie: {} }),
  }),
  'abort-transaction': taking({})({
    target: 'producer',
    needs: () => ({ transaction: true, bank: true }),
    buttons: () => ({ abort: {} }),
  }),
  'crash-consumer': taking({ when: oneOf('before-commit', 'after-commit').optional() })({
    target: 'consumer',
    variants: () => [{}, { when: 'before-commit' }, { when: 'after-commit' }],
    buttons: () => ({
      crashConsumer: {},
      crashBeforeCommit: { when: 'before-commit' },
      crashAfterCommit: { when: 'after-commit' },
    }),
  }),
  'pause-consumer': taking({ ms: ms.optional() })({
    target: 'consumer',
    buttons: () => ({ pauseConsumer: {} }),
  }),
  'slow-booking': taking({ ms })({
    target: 'consumer',
    needs: () => ({ bank: true }),
    example: { ms: 5000 },
    variants: (settings) => [{ ms: pastPollTimeoutMs(settings) }],
    buttons: () => ({ slowBooking: {} }),
  }),
  'fail-booking': taking({})({
    target: 'consumer',
    needs: () => ({ bank: true }),
    buttons: () => ({ failBooking: {} }),
  }),
  'add-consumer': taking({})({ target: 'consumer', buttons: () => ({ addConsumer: {} }) }),
  'remove-consumer': taking({ ms: ms.optional() })({
    target: 'consumer',
    variants: () => [{}, { ms: 500 }],
    buttons: () => ({ removeConsumer: {}, restartConsumer: { ms: 500 } }),
  }),
  'crash-leader': taking({ when: oneOf('before-replication', 'before-ack').default('before-replication') })({
    target: 'broker',
    needs: ({ when }) => ({ ack: when === 'before-ack' }),
    variants: () => [{ when: 'before-replication' }, { when: 'before-ack' }],
    buttons: () => ({ crashLeader: {}, crashLeaderBeforeAck: { when: 'before-ack' } }),
  }),
  'stall-replication': taking({ ms, followers: wholeNumber(1, 2).default(1) })({
    target: 'broker',
    needs: ({ followers }) => ({ followers }),
    example: { ms: 1500 },
    variants: (settings) => [{ ms: pastTimeoutMs(settings) }],
    buttons: () => ({ stall: {} }),
  }),
  'stop-followers': taking({ ms: ms.optional() })({
    target: 'broker',
    needs: () => ({ followers: 1 }),
    variants: (settings) => [{ ms: followersDownMs(settings) }],
    buttons: () => ({ stopFollowers: { ms: 5000 } }),
  }),
} satisfies Record<keyof typeof texts.kind, unknown>;

export type FaultKind = keyof typeof FAULTS;

export const FAULT_KINDS = Object.keys(FAULTS) as FaultKind[];

/** What a fault does, apart from when. */
export type FaultAction = {
  [Kind in FaultKind]: { kind: Kind } & Options<(typeof FAULTS)[Kind]['options']>;
}[FaultKind];

/** For code that serves every kind alike. */
export function traitsOf({ kind }: { kind: FaultKind }): FaultTraits<object> {
  return FAULTS[kind];
}
