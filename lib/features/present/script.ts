import { DEFAULT_CONSUMER } from '@/lib/core/scenario/defaults';
import { changedLines, overlay } from '@/lib/core/scenario/overlay';
import type { Scenario } from '@/lib/core/scenario/types';
import { CURES } from '@/lib/explain/cure/cures';
import type { ConsumerProof } from '@/lib/features/config/consumer-proofs';
import type { Fix } from '@/lib/features/config/fix';
import type { Judged } from '@/lib/features/config/judged';
import type { Proof } from '@/lib/features/config/proofs';
import { fault } from '@/lib/features/explore/faults';
import { type Column, cellScenario } from '@/lib/features/matrix/columns';
import type { Clients, Part } from './way';

/** Each step, with the part of the way that it is about. */
export const STEPS = {
  paste: undefined,
  verdict: undefined,
  guess: undefined,
  leader: 'producer',
  fix: 'producer',
  price: 'topic',
  consumer: 'consumer',
  commit: 'consumer',
  unique: 'effect',
  matrix: undefined,
  page: undefined,
} satisfies Record<string, Part | undefined>;

export type Step = keyof typeof STEPS;

const ALL_STEPS = Object.keys(STEPS) as Step[];
/** What a presentation shows before it has a file. */
export const USUAL_STEPS = ALL_STEPS.filter((step) => step !== 'commit');

const PRODUCER_COLUMNS: Column[] = [
  'request-lost',
  'ack-lost',
  'leader-crash',
  'brokers-down',
  'crash-after-write',
  'crash-after-commit',
  'consumer-crash',
];
/** All that a commit before the booking can show of a timer. The other faults would pass it, and not the timer. */
const CRASH_COLUMNS: Column[] = ['consumer-crash', 'consumer-crash-committed'];
const CONSUMER_COLUMNS: Column[] = [
  ...CRASH_COLUMNS,
  'consumer-freezes',
  'member-joins',
  'offset-commit-lost',
];

type SetUps = Record<'configured' | 'fixed' | 'unique', Scenario>;
/** A step's runs: one, or one before and one after a change. */
type Runs = Partial<Record<Step, Scenario[]>>;

/** The runs of a presentation. All follow from the checked configuration; none from what is hoped for. */
export interface Script {
  clients: Clients;
  steps: Step[];
  /** Whether the runs have the file's own producer. */
  hasProducer: boolean;
  /** The weakness that the producer's settings can cure. A transactional set-up that reads committed has none. */
  proof: Proof | undefined;
  fix: Fix | null;
  /** What the fix needs of the topic and of the consumers. */
  elsewhere: string[];
  /** The crash of the file's own consumer. Without one, the lab's stands in. */
  crash: ConsumerProof | undefined;
  setUps: SetUps;
  columns: Column[];
  runs: Runs;
}

/** Enough to show that retrying does not help, and no more. */
const FEW_RETRIES = 2;
const COMMITS_FIRST = { commit: 'before' } as const;

const crashOf = ({ consumerProofs }: Judged): ConsumerProof | undefined =>
  consumerProofs.find(({ kind }) => kind === 'crash');
const canLose = ({ consumer }: Clients): boolean => consumer?.guarantee === 'can-lose';
const withId = (setUp: Scenario): Scenario => overlay(setUp, CURES.businessId.settings);

/** The file's consumer for any fault. A timer that rings too early needs a plan of its own, so committing first stands for it. */
function consumerOf(judged: Judged): Scenario['consumer'] {
  const own = crashOf(judged)?.runs[0]?.scenario.consumer;
  if (!own || !canLose(judged)) return own;
  return {
    ...DEFAULT_CONSUMER,
    ...COMMITS_FIRST,
    'isolation.level': own['isolation.level'],
    start: own.start,
  };
}

/** The file's producer as a scenario, with its consumer. Undefined for one that a client would not start with. */
export function configuredScenario(judged: Judged): Scenario | undefined {
  const runOf = (wanted: Proof['kind']): Scenario | undefined =>
    judged.proofs.find(({ kind }) => kind === wanted)?.runs[0]?.scenario;
  const scenario = runOf('consumer') ?? runOf('outage') ?? runOf('producer');
  if (!scenario) return undefined;
  // One application on every slide: that of the proof behind the verdict, or it would hide what the verdict says.
  const application = { onError: runOf('producer')?.application.onError ?? 'restart' };
  const consumer = consumerOf(judged) ?? runOf('consumer')?.consumer ?? {};
  return { ...overlay(scenario, { application, consumer }), faults: [] };
}

function withFix(configured: Scenario, proof: Proof | undefined): Scenario {
  const producer = proof?.runs[1]?.scenario.producer ?? configured.producer;
  const consumer =
    producer['transactional.id'] === null ? {} : ({ 'isolation.level': 'read_committed' } as const);
  const topic = {
    'replication.factor': 3,
    'min.insync.replicas': Math.max(2, configured.topic['min.insync.replicas']),
  };
  return overlay(configured, { producer, consumer, topic });
}

function withoutFollowers(setUp: Scenario): Scenario {
  const producer = { retries: Math.min(setUp.producer.retries, FEW_RETRIES) };
  const impatient = overlay(setUp, { producer, application: { onError: 'skip', transactionSize: 1 } });
  return { ...impatient, faults: [fault('stop-followers', { message: setUp.application.messages - 2 })] };
}

function producerRuns(configured: Scenario, fixed: Scenario, proof: Proof | undefined): Runs {
  const leaderDies = cellScenario(configured, 'leader-crash');
  const broken = proof?.weakness === 'leaderOnly' ? leaderDies : proof?.runs[0]?.scenario;
  const setUps = [configured, fixed];
  return {
    leader: [leaderDies],
    fix: broken
      ? setUps.map((setUp) => ({ ...setUp, application: broken.application, faults: broken.faults }))
      : [],
    price: setUps.map(withoutFollowers),
  };
}

/** A consumer that can lose is cured in two steps, since the later commit alone brings the repeat. */
function ownConsumerRuns({ runs }: ConsumerProof, isLosing: boolean): Runs {
  const [broken, cured] = runs.map(({ scenario }) => scenario) as [Scenario, Scenario];
  const committingLater = overlay(cured, { consumer: { deduplicate: false } });
  return { consumer: [broken], ...(isLosing && { commit: [broken, committingLater] }), unique: [cured] };
}

/** The best that Kafka offers, to show what even that leaves. */
function standInRuns(fixed: Scenario): Runs {
  const transactional = overlay(fixed, {
    producer: { 'transactional.id': 'transfers' },
    consumer: { commit: 'transaction', output: true, 'isolation.level': 'read_committed' },
  });
  return {
    consumer: [cellScenario(transactional, 'consumer-crash')],
    unique: [cellScenario(withId(transactional), 'consumer-crash')],
  };
}

/** Undefined while the client that was chosen has no verdict. */
export function scriptFor(judged: Judged): Script | undefined {
  const { role, producer, consumer, proofs, repair } = judged;
  const crash = crashOf(judged);
  const sending = configuredScenario(judged);
  const reading = crash?.runs[0] && { ...crash.runs[0].scenario, consumer: consumerOf(judged), faults: [] };
  const configured = sending ?? reading;
  if (!configured || !(role === 'consumer' ? reading : sending)) return undefined;
  const proof = proofs.find(({ kind }) => kind === 'producer' || kind === 'aborted');
  const safelySent = sending ? withFix(sending, proof) : configured;
  const fixed = canLose(judged) ? overlay(safelySent, { consumer: { commit: 'after' } }) : safelySent;
  const setUps = { configured, fixed, unique: withId(fixed) };
  const alone = consumer?.commit === 'auto-early' ? CRASH_COLUMNS : CONSUMER_COLUMNS;
  const columns = sending ? PRODUCER_COLUMNS : alone;
  const runs: Runs = {
    ...(sending && producerRuns(sending, safelySent, proof)),
    ...(crash ? ownConsumerRuns(crash, canLose(judged)) : standInRuns(fixed)),
    matrix: Object.values(setUps).flatMap((setUp) => columns.map((column) => cellScenario(setUp, column))),
  };
  return {
    clients: { role, producer, consumer },
    steps: ALL_STEPS.filter((step) => STEPS[step] === undefined || runs[step]),
    hasProducer: sending !== undefined,
    proof,
    fix: proof?.fix ?? (sending && repair) ?? null,
    elsewhere: changedLines({ ...configured, producer: safelySent.producer }, safelySent),
    crash,
    setUps,
    columns,
    runs,
  };
}
