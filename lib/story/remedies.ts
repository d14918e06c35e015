import type { cure as texts } from '@/lib/i18n/en/cure';
import type { Overlay } from '@/lib/scenario/overlay';
import { PRESETS } from '@/lib/scenario/presets';
import type { ApplicationSettings } from '@/lib/scenario/types';
import type { Anomaly } from './anomaly';
import type { Evidence } from './evidence';

export interface Remedy extends Overlay {
  why: keyof typeof texts.why;
  /** If it is not the anomaly that was asked about. */
  cures?: Anomaly;
}

type Advice = Remedy | { none: keyof typeof texts.none };

const USUAL_RETRIES = PRESETS['at-least-once'].retries;
const MOST_RETRIES = 100;

/** KafkaJS can lose part of a send that goes to several brokers when it retries. */
function onePartitionASend({ scenario, settings: { application } }: Evidence): Partial<ApplicationSettings> {
  return scenario.topic.partitions > 1 && application.keys !== 1 ? { batchSize: 1 } : {};
}

/** Its idempotence also needs one send at a time, to a partition that a retry cannot change. */
function carefulSending(evidence: Evidence): Partial<ApplicationSettings> {
  const { partitions } = evidence.scenario.topic;
  const { producer, application } = evidence.settings;
  return {
    ...(producer['transactional.id'] === null && { awaitEachSend: true }),
    ...(partitions > 1 && { keys: application.keys || partitions }),
    ...onePartitionASend(evidence),
  };
}

function enoughRetries(evidence: Evidence): number {
  const { retries } = evidence.settings.producer;
  const needed = evidence.retriesNeeded;
  return needed <= retries && retries > 0
    ? retries
    : Math.max(USUAL_RETRIES, retries, needed > MOST_RETRIES ? 0 : needed);
}

function businessId({ scenario }: Evidence): Advice {
  if (scenario.consumer?.deduplicate) return { none: 'absorbed' };
  return { why: 'businessId', cures: 'ledger.duplicated', consumer: { deduplicate: true } };
}

/** A write that only one broker had. */
function safeWrites(evidence: Evidence): Remedy {
  const { topic } = evidence.scenario;
  const { acks, retries } = evidence.settings.producer;
  const producer = { acks: 'all', retries: retries || enoughRetries(evidence) } as const;
  const mayBeAlone = evidence.plans('crash-leader') && topic['unclean.leader.election.enable'];
  if (mayBeAlone && topic['min.insync.replicas'] < 2) {
    return { why: 'minIsr', producer: { acks: 'all' }, topic: { 'min.insync.replicas': 2 } };
  }
  return { why: acks === 0 ? 'awaitAck' : 'acksAll', producer };
}

function loss(evidence: Evidence): Advice {
  const { producer, application } = evidence.settings;
  const forgotten = evidence.all('told').at(-1)?.outcome === 'forgotten';
  const unsafe = producer.acks !== 'all' || evidence.plans('crash-leader') ? safeWrites(evidence) : undefined;
  // After an error KafkaJS reuses the sequence number, unless the producer is replaced.
  const reusesSequence = producer['enable.idempotence'] && evidence.anySendFailed;
  const careful = producer['enable.idempotence'] ? carefulSending(evidence) : onePartitionASend(evidence);
  const sending = {
    ...careful,
    ...(reusesSequence && { onError: 'restart' as const }),
  };
  const source = evidence.plans('crash-producer') ? 'outbox' : application.source;
  // A resend that fails as well leaves the same trap, so the retries must last.
  const failsTwice = reusesSequence && evidence.retriesNeeded > 2 * producer.retries + 1;
  const retrying = { ...unsafe?.producer, ...(failsTwice && { retries: enoughRetries(evidence) }) };
  const all = { ...unsafe, producer: retrying, application: { ...sending, source } };
  if (forgotten) return { ...all, why: 'outbox' };
  if (
    evidence.warned(
      'kafkajs-sequence-reused',
      'kafkajs-aborted-sequence-reused',
      'kafkajs-message-never-sent',
    )
  ) {
    const overlaps = !application.awaitEachSend && producer['transactional.id'] === null;
    return { ...all, why: reusesSequence && !overlaps ? 'newProducer' : 'carefulSending' };
  }
  return unsafe ? { ...all, why: unsafe.why } : { none: 'unknown' };
}

function duplicate(evidence: Evidence): Advice {
  const { scenario, settings } = evidence;
  const repeats = evidence.all('unit-begun').flatMap(({ again }) => again ?? []);
  const onlyZombies =
    scenario.faults.every(({ kind }) => kind === 'zombie-producer') && scenario.changes.length === 0;
  if (repeats.length > 0 && onlyZombies && settings.producer['transactional.id'] === null) {
    const { 'transactional.id': id, acks } = PRESETS.transactional;
    const producer = { 'transactional.id': id, acks, retries: enoughRetries(evidence) };
    return { why: 'fencing', producer, application: carefulSending(evidence) };
  }
  // Where sends fail or producers die, the application repeats them, and idempotence does not see that.
  const applicationMayRepeat =
    evidence.anySendFailed || (!settings.application.awaitEachSend && evidence.plans('crash-producer'));
  if (repeats.length > 0 || applicationMayRepeat) return businessId(evidence);
  const application = carefulSending(evidence);
  if (settings.producer['enable.idempotence']) return { why: 'carefulSending', application };
  const sendsAsBefore = settings.producer.acks === 'all' && settings.application.awaitEachSend;
  const retries = sendsAsBefore ? settings.producer.retries : enoughRetries(evidence);
  return { why: 'idempotence', producer: { 'enable.idempotence': true, acks: 'all', retries }, application };
}

function error(evidence: Evidence): Advice {
  const { producer, application } = evidence.settings;
  if (evidence.staysUnavailable) return { none: 'unavailable' };
  if (evidence.faultsOnSends.some((fault) => 'request' in fault && fault.request === 'end-txn')) {
    const once = evidence.faultsOnSends.length === 1 && evidence.faultsOnSends[0]?.times === 1;
    if (!once || application.onError !== 'skip' || evidence.isOn('log.writtenDespiteError'))
      return { none: 'commitUnknown' };
    return { why: 'repeatTransaction', application: { onError: 'restart' }, consumer: { deduplicate: true } };
  }
  if (evidence.warned('kafkajs-commit-not-retried')) return { none: 'commitUnknown' };
  if (evidence.retriesNeeded > MOST_RETRIES) return { none: 'lasting' };
  if (producer.acks === 0) return { none: 'unknown' };
  const retries = enoughRetries(evidence);
  if (producer['enable.idempotence'])
    return { why: 'retries', producer: { retries }, application: carefulSending(evidence) };
  if (evidence.isOn('log.failed'))
    return { why: 'retries', producer: { retries }, application: onePartitionASend(evidence) };
  return {
    why: 'safeRetries',
    producer: { retries, 'enable.idempotence': true, acks: 'all' },
    application: carefulSending(evidence),
  };
}

function phantom(evidence: Evidence): Advice {
  if (evidence.warned('kafkajs-aborted-record-delivered')) return { none: 'clientDefect' };
  const records = evidence.view.logs.recordsOf('input', evidence.message);
  if (records.some(({ transaction }) => transaction?.state !== 'aborted')) return { none: 'unknown' };
  return { why: 'readCommitted', consumer: { 'isolation.level': 'read_committed' } };
}

function neverHandled(evidence: Evidence): Advice {
  const crashed = evidence.all('consumer-crashed').length > 0;
  if (!crashed || evidence.scenario.consumer?.commit !== 'before' || evidence.isOn('log.lost'))
    return { none: 'unknown' };
  return { why: 'commitAfter', consumer: { commit: 'after', deduplicate: true } };
}

function outputAgain(evidence: Evidence): Advice {
  if (evidence.isOn('log.duplicated')) return { none: 'unknown' };
  const consumer = { commit: 'transaction', 'isolation.level': 'read_committed' } as const;
  const readTwice = new Set(evidence.all('booked').map(({ offset }) => offset)).size > 1;
  return readTwice ? { why: 'readCommitted', consumer } : { why: 'consumerTransaction', consumer };
}

function bookedAgain(evidence: Evidence): Advice {
  if (evidence.isOn('log.duplicated') || evidence.plans('crash-consumer', 'crash-leader'))
    return businessId(evidence);
  const unfiltered = evidence.scenario.consumer?.['isolation.level'] === 'read_uncommitted';
  return unfiltered
    ? { why: 'readCommitted', consumer: { 'isolation.level': 'read_committed' } }
    : businessId(evidence);
}

function disorder(evidence: Evidence): Advice {
  const { producer, application } = evidence.settings;
  const arrivesLate = evidence.plans('delay-request') && !producer['enable.idempotence'];
  if (application.awaitEachSend || producer.acks === 0 || arrivesLate) return { none: 'unknown' };
  return { why: 'awaitEachSend', application: { awaitEachSend: true } };
}

export const REMEDIES: Record<Anomaly, (evidence: Evidence) => Advice> = {
  'log.lost': loss,
  'log.duplicated': duplicate,
  'log.writtenDespiteError': error,
  'log.failed': error,
  'log.reordered': disorder,
  'log.aborted': () => ({ none: 'intended' }),
  'output.lost': neverHandled,
  'output.duplicated': outputAgain,
  'ledger.lost': neverHandled,
  'ledger.duplicated': bookedAgain,
  'ledger.phantom': phantom,
};
