import { changedLines, overlay } from '@/lib/core/scenario/overlay';
import type { Scenario } from '@/lib/core/scenario/types';
import { CURES } from '@/lib/explain/cure/cures';
import type { Fix } from '@/lib/features/config/fix';
import type { Proof } from '@/lib/features/config/proofs';
import type { ProducerCheck, Setting } from '@/lib/features/config/types';
import { fault } from '@/lib/features/explore/faults';
import { type Column, cellScenario } from '@/lib/features/matrix/columns';

export const STEPS = [
  'paste',
  'verdict',
  'guess',
  'leader',
  'fix',
  'price',
  'consumer',
  'unique',
  'matrix',
  'page',
] as const;

export type Step = (typeof STEPS)[number];

export const PRESENT_COLUMNS: Column[] = [
  'request-lost',
  'ack-lost',
  'leader-crash',
  'brokers-down',
  'crash-after-write',
  'crash-after-commit',
  'consumer-crash',
];

/** The runs of a presentation. All follow from the checked configuration; none from what is hoped for. */
export interface Script {
  producer: ProducerCheck;
  /** The weakness that settings can cure. A transactional set-up that reads committed has none. */
  proof: Proof | undefined;
  fix: Fix | null;
  /** What the fix needs of the topic and of the consumers. */
  elsewhere: string[];
  setUps: Record<'configured' | 'fixed' | 'unique', Scenario>;
  /** A step's runs: one, or one before and one after a change. */
  runs: Partial<Record<Step, Scenario[]>>;
}

/** Enough to show that retrying does not help, and no more. */
const FEW_RETRIES = 2;

/** The configuration as a scenario, with its consumer. Undefined for one that a client would not start with. */
export function configuredScenario(proofs: Proof[]): Scenario | undefined {
  const scenario = proofs.find(({ kind }) => kind === 'consumer')?.runs[0]?.scenario;
  // One application on every slide: that of the proof behind the verdict, or it would hide what the verdict says.
  const onError = proofs.find(({ kind }) => kind === 'producer')?.runs[0]?.scenario.application.onError;
  return scenario && { ...overlay(scenario, { application: onError && { onError } }), faults: [] };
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

export function scriptFor(producer: ProducerCheck, proofs: Proof[]): Script | undefined {
  const configured = configuredScenario(proofs);
  if (!configured) return undefined;
  const proof = proofs.find(({ kind }) => kind === 'producer' || kind === 'aborted');
  const fixed = withFix(configured, proof);
  const unique = (setUp: Scenario): Scenario => overlay(setUp, CURES.businessId.settings);
  const transactional = overlay(fixed, {
    producer: { 'transactional.id': 'transfers' },
    consumer: { commit: 'transaction', output: true, 'isolation.level': 'read_committed' },
  });
  const leaderDies = cellScenario(configured, 'leader-crash');
  const broken = proof?.weakness === 'leaderOnly' ? leaderDies : proof?.runs[0]?.scenario;
  return {
    producer,
    proof,
    fix: proof?.fix ?? null,
    elsewhere: changedLines({ ...configured, producer: fixed.producer }, fixed),
    setUps: { configured, fixed, unique: unique(fixed) },
    runs: {
      leader: [leaderDies],
      fix:
        broken &&
        [configured, fixed].map((setUp) => ({
          ...setUp,
          application: broken.application,
          faults: broken.faults,
        })),
      price: [configured, fixed].map(withoutFollowers),
      consumer: [cellScenario(transactional, 'consumer-crash')],
      unique: [cellScenario(unique(transactional), 'consumer-crash')],
      matrix: [configured, fixed, unique(fixed)].flatMap((setUp) =>
        PRESENT_COLUMNS.map((column) => cellScenario(setUp, column)),
      ),
    },
  };
}

const DECIDING =
  /^(acks|enable\.idempotence|retries|transactional\.id|processing\.guarantee|isolation\.level|min\.insync\.replicas|replication\.factor)$/;

export function decidingSettings({ settings, topic, consumer }: ProducerCheck): Setting[] {
  return [...settings, ...topic.settings, ...consumer.settings].filter(({ name }) => DECIDING.test(name));
}
