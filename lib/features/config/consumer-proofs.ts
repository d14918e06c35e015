import type { ClientId } from '@/lib/core/clients/types';
import { nearestConsumerFor } from '@/lib/core/scenario/consumer-rules';
import { type Overlay, overlay } from '@/lib/core/scenario/overlay';
import { parseScenario } from '@/lib/core/scenario/parse';
import type { ConsumerSettings, Scenario } from '@/lib/core/scenario/types';
import { CURES, type CureName } from '@/lib/explain/cure/cures';
import { type ConsumerFix, type ConsumerFixGoal, proposeConsumerFix } from './consumer-fix';
import { numberOf, type ProofRun, pair } from './proofs';
import { consumerMeets } from './requirement';
import type { CheckOptions, ConsumerCheck, NoteCode } from './types';

/** For each weakness of a consumer: the proof that shows it, its cure, and the fix that goes with that. */
const WEAKNESSES = {
  commitsFirst: ['crash', 'commitAfter', 'guarantee'],
  commitsWhileBusy: ['crash', 'commitAfter', 'guarantee'],
  commitsQueue: ['crash', 'commitWhenDone', 'guarantee'],
  readsAgain: ['crash', 'businessId'],
  skipsFailed: ['failing', 'deadLetter'],
  startsAtLatest: ['newGroup', 'earliest', 'earliest'],
  tooSlow: ['slow', 'moreTime'],
  readsAborted: ['abort', 'readCommitted', 'isolation'],
} as const satisfies Record<string, [kind: string, cure: CureName, goal?: ConsumerFixGoal]>;

export type ConsumerWeakness = keyof typeof WEAKNESSES;
export type ConsumerProofKind = (typeof WEAKNESSES)[ConsumerWeakness][0];

export interface ConsumerProof {
  kind: ConsumerProofKind;
  weakness: ConsumerWeakness;
  cures: CureName[];
  /** As configured, then with the cure. */
  runs: ProofRun[];
  /** Null where the cure lies in the code, or is for the user to size. */
  fix: ConsumerFix | null;
}

interface Plan {
  consumer?: Partial<ConsumerSettings>;
  faults?: object[];
  /** Beside the cure's own settings. */
  cured?: Overlay;
  rest?: object;
}

const HIT = 4;
/** A timer of five seconds would hardly ever ring within ten bookings. */
const QUICK_TIMER = { commit: 'auto', 'auto.commit.interval.ms': 50 } as const;
/** A commit that overtakes the consumer's report of what it took would escape the fault, so this one rings seldom. */
const SLOWER_TIMER = { ...QUICK_TIMER, 'auto.commit.interval.ms': 1000 };
const BUSY_MS = 3000;
const MOST_ATTEMPTS = 10;
const CRASH = { kind: 'crash-consumer', message: HIT };
const COMMIT_FIRST: Plan = { consumer: { commit: 'before' }, faults: [CRASH] };

const slowBooking = (message: number, ms: number): object => ({ kind: 'slow-booking', message, ms });

/** The limit is shortened, so that a run on the real clock takes seconds. */
function tooSlow(client: ClientId): Plan {
  const [key, ms] = client === 'kafkajs' ? ['session.timeout.ms', 6000] : ['max.poll.interval.ms', 1000];
  return {
    consumer: { [key]: ms },
    faults: [slowBooking(HIT, 2 * ms)],
    cured: { consumer: { [key]: 10 * ms } },
    // KafkaJS goes on sending heartbeats while any broker leads none of its partitions.
    rest: client === 'kafkajs' ? { topic: { partitions: 3 }, application: { keys: 0 } } : {},
  };
}

function skipsFailed({ notes }: ConsumerCheck): Plan {
  const written = Number(notes.find(({ code }) => code === 'skips-failed-records')?.detail);
  const attempts = Math.min(written || 1, MOST_ATTEMPTS);
  return {
    consumer: { onError: 'skip', attempts },
    faults: [{ kind: 'fail-booking', message: HIT, times: attempts }],
  };
}

const PLANS: Record<ConsumerWeakness, (consumer: ConsumerCheck, client: ClientId) => Plan> = {
  commitsFirst: () => COMMIT_FIRST,
  // Of the clients that run here, only librdkafka commits beside the work.
  commitsWhileBusy: (_, client) =>
    client === 'librdkafka'
      ? { consumer: SLOWER_TIMER, faults: [slowBooking(HIT, BUSY_MS), { ...CRASH, when: 'after-commit' }] }
      : COMMIT_FIRST,
  commitsQueue: () => ({
    consumer: { ...QUICK_TIMER, workers: 2, bookingMs: 200 },
    faults: [slowBooking(1, BUSY_MS), CRASH],
  }),
  readsAgain: () => ({ faults: [CRASH] }),
  skipsFailed,
  startsAtLatest: () => ({ consumer: { 'auto.offset.reset': 'latest' } }),
  tooSlow: (_, client) => tooSlow(client),
  readsAborted: () => ({
    faults: [{ kind: 'abort-transaction', message: HIT }],
    rest: { producer: { 'transactional.id': 'transfers' } },
  }),
};

function commitOf({ commit, settings }: ConsumerCheck): ConsumerSettings['commit'] {
  if (commit === 'auto' || commit === 'auto-early') return 'auto';
  if (commit === 'before' || commit === 'transaction') return commit;
  const mode = settings.find(({ name }) => name === 'ack-mode')?.value ?? '';
  return commit === 'after' && !/^record$/i.test(mode) ? 'batch' : 'after';
}

/** The ten transfers are in the topic before the consumer starts, so it reads from the earliest. */
function scenarioOf(consumer: ConsumerCheck, client: ClientId, plan: Plan): Scenario {
  const scenario = parseScenario({
    client,
    ...plan.rest,
    faults: plan.faults,
    consumer: {
      'isolation.level': consumer.isolation === 'unknown' ? 'read_committed' : consumer.isolation,
      commit: commitOf(consumer),
      start: 'after-producer',
      ...plan.consumer,
    },
  });
  const records = numberOf(consumer, 'max.poll.records') ?? Number.POSITIVE_INFINITY;
  const polled = records < scenario.application.messages && { 'max.poll.records': records };
  return {
    ...scenario,
    consumer: nearestConsumerFor(client, { ...(scenario.consumer as ConsumerSettings), ...polled }),
  };
}

function runsOf(weakness: ConsumerWeakness, consumer: ConsumerCheck, client: ClientId): ProofRun[] {
  const plan = PLANS[weakness](consumer, client);
  const before = scenarioOf(consumer, client, plan);
  return pair(before, overlay(overlay(before, CURES[WEAKNESSES[weakness][1]].settings), plan.cured ?? {}));
}

function crashWeakness({ commit, reason }: ConsumerCheck): ConsumerWeakness {
  if (commit === 'before') return 'commitsFirst';
  if (commit !== 'auto-early') return 'readsAgain';
  return reason === 'pollsAhead' || reason === 'sinkBuffers' ? 'commitsQueue' : 'commitsWhileBusy';
}

/** The runs that test a consumer's verdict, the crash first. One that would not start, or is unknown, has none. */
export function consumerProofsFor(
  text: string,
  options: CheckOptions,
  index: number,
  consumer: ConsumerCheck,
): ConsumerProof[] {
  if (!consumerMeets(consumer.guarantee, 'can-lose')) return [];
  const has = (note: NoteCode): boolean => consumer.notes.some(({ code }) => code === note);
  const applying: [ConsumerWeakness, boolean][] = [
    // In a run, a successor always joins the same group.
    [crashWeakness(consumer), consumer.reason !== 'newGroupAtEachStart'],
    ['skipsFailed', has('skips-failed-records')],
    ['startsAtLatest', has('startsAtLatest')],
    // What was committed early is not read again.
    ['tooSlow', consumer.recordTime !== null && consumer.guarantee === 'at-least-once'],
    ['readsAborted', has('readsAborted')],
  ];
  return applying
    .filter(([, applies]) => applies)
    .map(([weakness]) => {
      const [kind, cure, goal] = WEAKNESSES[weakness];
      const fix = goal ? proposeConsumerFix(text, options, index, goal) : null;
      return { kind, weakness, cures: [cure], fix, runs: runsOf(weakness, consumer, 'kafkajs') };
    });
}

/** On the configuration's own client, if that can run. */
export function onOwnConsumer(
  proof: ConsumerProof,
  consumer: ConsumerCheck,
  runnable: readonly ClientId[],
): ConsumerProof {
  const client = runnable.find((id) => id === consumer.client);
  return client ? { ...proof, runs: runsOf(proof.weakness, consumer, client) } : proof;
}
