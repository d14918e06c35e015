import { answersOf } from './answers';
import { behaviourOf } from './behaviour';
import { besideOf, checkConsumer } from './consumer';
import type { Source } from './containers/source';
import { readClients } from './dialects';
import {
  type ClientDraft,
  type ConsumerDraft,
  type Draft,
  type DraftRemarks,
  type Reading,
  withRemarks,
} from './dialects/dialect';
import { type Context, checkProducer, withoutBomKey } from './producer';
import type { Profiled } from './profiles';
import { isAmong, remarksOf } from './remarks';
import { RELEASES, SINCE } from './spring/releases';
import type { CheckOptions, ConsumerCheck, ProducerCheck, VersionAnswer } from './types';

/** A program's clients, read once for each range of releases that the file leaves open, oldest first. */
export interface Program {
  profiled: Profiled;
  source: Source;
  readings: Reading[];
}

export interface JudgedProducer {
  check: ProducerCheck;
  /** What a fix starts from: the oldest release, whose defaults are the weakest. */
  weakest: ProducerCheck;
  draft: Draft;
  profiled: Profiled;
}

export interface JudgedConsumer {
  check: ConsumerCheck;
  draft: ConsumerDraft;
  profiled: Profiled;
}

export interface Judged {
  producers: JudgedProducer[];
  consumers: JudgedConsumer[];
}

type Shared = Omit<Context, 'source'>;

const RELEASE_DECIDES: DraftRemarks = { undecided: [{ code: 'frameworkVersion' }] };
const RELEASE_DECIDES_COMMIT = {
  code: 'releaseDecidesCommit',
  key: 'ack-mode',
  detail: SINCE.listenerAckMode,
} as const;

const clientsOf = ({ producers, consumers }: Reading): ClientDraft[] => [...producers, ...consumers];

function readingsOf(source: Source, options: CheckOptions, isOld = false): Reading[] {
  // The releases that run on Spring Boot 2 all lie in the oldest range.
  if (options.frameworkVersion || isOld) return [readClients(source, options)];
  const [first, ...later] = RELEASES.map((frameworkVersion) => ({ ...options, frameworkVersion }));
  const oldest = readClients(source, first ?? options);
  const depends = clientsOf(oldest).some(({ dialect }) => dialect === 'cloud-stream');
  return [oldest, ...(depends ? later.map((each) => readClients(source, each)) : [])];
}

export function readProgram(profiled: Profiled, options: CheckOptions): Program {
  const { source, everything, isOld } = profiled;
  const readings = readingsOf(source, options, isOld);
  const isEmpty = readings.every((reading) => clientsOf(reading).length === 0);
  if (!isEmpty || everything.entries.length === source.entries.length) return { profiled, source, readings };
  // Clients that only other profiles have are named, but nothing of their settings is mixed up.
  const named = <Client extends ClientDraft>(draft: Client): Client => ({
    ...draft,
    given: [],
    scope: [],
    unread: [],
    refusals: [],
    notes: [],
    undecided: [{ code: 'otherProfile' }],
  });
  const { producers, consumers } = readClients(everything, options);
  const reading = { producers: producers.map(named), consumers: consumers.map(named) };
  return { profiled, source, readings: [reading] };
}

function rangesOf(checks: ProducerCheck[]): VersionAnswer[] {
  const starts = checks
    .map(({ guarantee }, index) => ({ from: RELEASES[index] as string, guarantee }))
    .filter(({ guarantee }, index) => guarantee !== checks[index - 1]?.guarantee);
  return starts.map((range, index) => ({ ...range, before: starts[index + 1]?.from ?? null }));
}

/** One answer from those of all releases: whatever they differ in is unknown. */
function acrossReleases(
  drafts: [Draft, ...Draft[]],
  context: Context,
): Pick<JudgedProducer, 'check' | 'weakest'> {
  const checks = drafts.map((draft) => checkProducer(draft, context));
  const weakest = checks[0] as ProducerCheck;
  const byVersion = rangesOf(checks);
  let check = weakest;
  if (byVersion.length > 1) {
    const open = checkProducer(withRemarks(drafts[0], RELEASE_DECIDES), context);
    const settings = open.settings.map((setting) =>
      setting.name === 'acks' && setting.origin === 'framework-default'
        ? { ...setting, value: null }
        : setting,
    );
    check = { ...open, settings, byVersion };
  }
  return { check, weakest };
}

function consumerAcrossReleases(drafts: ConsumerDraft[], context: Context): ConsumerCheck {
  const checks = drafts.map((draft) => checkConsumer(draft, context));
  const newest = checks.at(-1) as ConsumerCheck;
  if (checks.some(({ guarantee }) => guarantee !== newest.guarantee))
    return checkConsumer(withRemarks(drafts.at(-1) as ConsumerDraft, RELEASE_DECIDES), context);
  if (checks.every(({ commit }) => commit === newest.commit)) return newest;
  return { ...newest, commit: 'unknown', notes: [...newest.notes, RELEASE_DECIDES_COMMIT] };
}

/** A producer's answers for an output topic and an effect follow from the verdict on the consumer beside it. */
export function withItsConsumer(producer: JudgedProducer, consumers: JudgedConsumer[]): JudgedProducer {
  const { draft, profiled } = producer;
  const own = consumers.filter((consumer) => consumer.profiled === profiled);
  const near = own.length > 0 ? own : consumers;
  const alike = near.filter((consumer) => consumer.draft.dialect === draft.dialect);
  const named = alike.find(({ draft: { name } }) => name !== undefined && name === draft.input);
  const losing = near.find(({ check }) => check.guarantee === 'can-lose');
  const consumer = (named ?? losing ?? alike[0] ?? near[0])?.check;
  if (!consumer) return producer;
  const sharesTransaction = draft.hasConsumer && (draft.offsetsInTransaction ?? false);
  const shared = consumer.notes.filter(({ code }) =>
    /^(skips-failed-records|releaseDecidesCommit)$/.test(code),
  );
  const joined = ({ effective, notes, ...check }: ProducerCheck): ProducerCheck => ({
    ...check,
    effective,
    notes: effective ? [...notes.filter(({ code }) => code !== 'skips-failed-records'), ...shared] : notes,
    ignored: [...check.ignored.filter((own) => !isAmong(consumer.ignored, own)), ...consumer.ignored],
    consumer: besideOf(
      consumer,
      consumers.findIndex((each) => each.check === consumer),
    ),
    answers: effective && answersOf(effective, consumer, check.topic, sharesTransaction),
  });
  return { ...producer, check: joined(producer.check), weakest: joined(producer.weakest) };
}

/** Offsets that go into a producer's transaction, or wait for its flush, need that producer to start. */
export function withItsProducer(
  consumer: JudgedConsumer,
  index: number,
  producers: JudgedProducer[],
): JudgedConsumer {
  const { check } = consumer;
  const needsOne =
    check.commit === 'transaction' || (check.dialect === 'streams' && check.commit !== 'unknown');
  const own = producers.filter(
    (each) => each.check.consumer.index === index && each.draft.offsetsInTransaction,
  );
  if (!needsOne || !own.some((each) => each.check.guarantee === 'refused')) return consumer;
  const refusals = [{ code: 'producerRefused', key: '' } as const];
  return {
    ...consumer,
    check: { ...check, guarantee: 'refused', refusals, reason: null, notes: [], recordTime: null },
  };
}

function judgeWith({ profiled, source, readings }: Program, remarks: DraftRemarks, shared: Shared): Judged {
  const context = { ...shared, source };
  // A constructor's call leaves no doubt about its client.
  const chosen = source.syntax === 'calls' ? undefined : shared.options.client;
  const prepared = <Client extends ClientDraft>(draft: Client): Client =>
    withRemarks(withoutBomKey({ ...draft, client: chosen ?? draft.client }), remarks);
  // The page asks for the value of whatever is missing.
  const waiting = remarksOf(remarks.undecided, shared.text).filter(({ code }) => code === 'openProfile');
  const missing = waiting.map((remark) => ({ ...remark, code: 'missing' as const }));
  const [{ producers, consumers }] = readings as [Reading];
  return {
    producers: producers.map((_, index) => {
      const drafts = readings.map((reading) => prepared(reading.producers[index] as Draft)) as [Draft];
      const { check, weakest } = acrossReleases(drafts, context);
      return {
        check: { ...check, missing: [...missing, ...check.missing] },
        weakest,
        draft: drafts[0],
        profiled,
      };
    }),
    consumers: consumers.map((_, index) => {
      const drafts = readings.map((reading) => prepared(reading.consumers[index] as ConsumerDraft));
      const check = consumerAcrossReleases(drafts, context);
      return {
        check: { ...check, missing: [...missing, ...check.missing] },
        draft: drafts[0] as ConsumerDraft,
        profiled,
      };
    }),
  };
}

function outcomeOf({ producers, consumers }: Judged): string {
  return [...producers, ...consumers].map(({ check }) => behaviourOf(check)).join();
}

export function judgeProgram(program: Program, shared: Shared): Judged {
  const { profiled } = program;
  const { rival, isOld } = profiled;
  const judged = judgeWith(program, profiled, shared);
  if (!rival) return judged;
  const other = { profiled, source: rival.source, readings: readingsOf(rival.source, shared.options, isOld) };
  if (!rival.isRefused && outcomeOf(judgeWith(other, profiled, shared)) === outcomeOf(judged)) return judged;
  return judgeWith(program, withRemarks(profiled, { undecided: [rival.remark] }), shared);
}
