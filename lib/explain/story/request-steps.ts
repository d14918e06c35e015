import type { EventOf, RunEvent, SentBatch } from '@/lib/core/events/types';
import type { FaultKind } from '@/lib/core/faults/catalogue';
import { answeredOffset, wasDeduplicated } from '@/lib/core/view/outcomes';
import type { Attempt, Trace } from '@/lib/core/view/requests';
import { tellStored } from './log-steps';
import { batchFacts, type Facts, type Send, type StepKind, type Telling } from './telling';

type Identity = 'none' | 'first' | 'partition' | 'producer' | 'epoch' | 'sequence' | 'same';

/** What the broker could know a repeat by, or the first thing that keeps it from doing so. */
export function identityOf(batch: SentBatch, earlier: SentBatch | undefined): Identity {
  if (batch.producerId < 0) return 'none';
  if (!earlier) return 'first';
  if (batch.producerId !== earlier.producerId) return 'producer';
  if (batch.epoch !== earlier.epoch) return 'epoch';
  if (batch.partition !== earlier.partition) return 'partition';
  return batch.sequence === earlier.sequence ? 'same' : 'sequence';
}

/** What makes a client retry. */
const SETBACKS: StepKind[] = ['requestLost', 'ackLost', 'noAnswer', 'timedOut', 'refused', 'errorAfterWrite'];

function tellProduce(telling: Telling, attempt: Attempt): void {
  const { t, sends, latest, view } = telling;
  const { batch, trace } = attempt;
  const event = trace.sent;
  const known = identityOf(batch, latest?.batch);
  const identity = t(`story.identity.${known}`);
  const unchanged = latest !== undefined && (known === 'same' || known === 'none');
  const facts: Facts = {
    attempt: batch.attempt > 1 ? batch.attempt : undefined,
    acks: event.acks === 'all' ? undefined : event.acks,
    partition:
      view.judge.ownClient?.partitions[batch.partition]?.name ??
      (view.scenario.topic.partitions > 1 ? batch.partition : undefined),
    ...(unchanged ? { sequence: batchFacts(batch).sequence } : batchFacts(batch)),
  };
  const send = sends.findLast(({ begun }) => begun.producer === event.producer);
  const again = send?.begun.again;
  const unasked = event.acks === 0 ? t('story.text.unasked') : undefined;
  if (send?.attempts.length) {
    const ownPartIsFine = telling.last(...SETBACKS, 'sent', 'retried')?.event === latest?.trace.sent;
    const cause = ownPartIsFine && send.begun.last > send.begun.first ? `${t('story.text.otherPart')} ` : '';
    telling.add('retried', event, cause + identity, { facts });
  } else if (sends.some(({ begun }) => begun.again === 'zombie' && begun.producer > event.producer)) {
    const text = t(batch.transactional ? 'story.text.oldEpoch' : 'story.text.unfenced');
    telling.add('zombieSends', event, text, { facts });
  } else if (again) {
    const kind = again === 'resend' || again === 'restart' ? 'resent' : 'successorSends';
    telling.add(kind, event, `${t(`story.again.${again}`)} ${unasked ?? identity}`, { facts });
  } else telling.add('sent', event, unasked ?? identity, { facts });
  telling.latest = attempt;
  send?.attempts.push(attempt);
}

/** A commit that simply went through is told by its marker. */
function tellEndTxn(telling: Telling, { sent, faults, delivered }: Trace): void {
  if (faults.length === 0 && delivered?.error === null) return;
  telling.add(sent.commit ? 'commitSent' : 'abortSent', sent, telling.t('story.text.endTxn'));
}

function tellRepeat(telling: Telling, event: RunEvent, attempt: Attempt): void {
  const { t, sends, message } = telling;
  const sendOf = (made: Attempt): Send | undefined => sends.find(({ attempts }) => attempts.includes(made));
  const offset = answeredOffset(attempt);
  const original =
    attempt.sameSequence.find(({ records }) => records[0]?.offset === offset) ?? attempt.sameSequence[0];
  const facts = { sequence: attempt.batch.sequence, offset };
  const other = original?.batch.messages[0];
  if (other !== undefined && !original?.batch.messages.includes(message)) {
    telling.add('swallowed', event, t('story.text.swallowed', { other: String(other) }), {
      tone: 'lost',
      facts,
    });
  } else if (original?.records[0]?.transaction?.state === 'aborted' && sendOf(original) !== sendOf(attempt)) {
    telling.add('swallowed', event, t('story.text.swallowedAborted'), { tone: 'lost', facts });
  } else telling.add('deduplicated', event, t('story.text.deduplicated'), { tone: 'deduplicated', facts });
}

function tellAnswer(telling: Telling, event: EventOf<'answered'>, trace: Trace): void {
  const { t } = telling;
  const attempt = telling.attemptIn(trace);
  const own = event.partitions.find(({ partition }) => partition === attempt?.batch.partition);
  const error = own ? own.error : event.error;
  if (attempt && wasDeduplicated(telling.view, attempt)) tellRepeat(telling, event, attempt);
  // Apache Kafka shows a record only once it is replicated, so the answer may be the first word of it.
  else if (attempt && (error === null || attempt.records.length > 0)) tellStored(telling, event, attempt);
  if (error !== null) {
    const written = Boolean(attempt?.records.length);
    const text = t(written ? 'story.text.errorAfterWrite' : errorTextKey(error));
    telling.add(written ? 'errorAfterWrite' : 'refused', event, text, { facts: { error } });
  }
  if (hitBy(trace, 'delay-ack')) {
    telling.add('ackDelayed', event, t('story.text.ackDelayed'), { facts: delayFacts(telling, trace) });
  }
}

const EXPLAINED_ERRORS = [
  'NOT_ENOUGH_REPLICAS',
  'NOT_LEADER_OR_FOLLOWER',
  'OUT_OF_ORDER_SEQUENCE_NUMBER',
  'INVALID_PRODUCER_EPOCH',
  'PRODUCER_FENCED',
] as const;

function errorTextKey(error: string): `story.error.${(typeof EXPLAINED_ERRORS)[number] | 'other'}` {
  return `story.error.${EXPLAINED_ERRORS.find((name) => name === error) ?? 'other'}`;
}

function hitBy({ faults }: Trace, kind: FaultKind): boolean {
  return faults.some((fault) => fault.kind === kind);
}

function delayFacts({ view }: Telling, { faults }: Trace): Facts {
  const fault = view.scenario.faults[faults[0]?.fault ?? -1];
  return { ms: fault && 'ms' in fault ? fault.ms : undefined };
}

function tellDrop(telling: Telling, event: EventOf<'dropped'>, trace: Trace): void {
  const { t } = telling;
  if (event.leg === 'request') {
    const key = trace.sent.acks === 0 ? 'story.text.requestLostUnseen' : 'story.text.requestLost';
    telling.add('requestLost', event, t(key), { tone: 'lost' });
  } else if (trace.sent.acks !== 0 && !trace.timedOut && !hitBy(trace, 'crash-producer')) {
    const text = t(trace.sent.api === 'produce' ? 'story.text.ackLost' : 'story.text.endTxnAckLost');
    telling.add(trace.answered?.error === null ? 'ackLost' : 'noAnswer', event, text, { tone: 'lost' });
  }
}

/** Only an error that the broker did not give needs a step of its own. */
function tellDelivery(telling: Telling, event: EventOf<'delivered'>, trace: Trace): void {
  const facts = { error: event.error };
  if (hitBy(trace, 'reject')) telling.add('refused', event, telling.t('story.text.rejected'), { facts });
  else if (event.error !== null && hitBy(trace, 'fail-after-write') && trace.answered?.error === null) {
    telling.add('errorAfterWrite', event, telling.t('story.text.errorAfterWrite'), { facts });
  }
}

function tellUnheardRefusal(telling: Telling, event: RunEvent, attempt: Attempt): void {
  const { evidence, t } = telling;
  if (!telling.isOn('log.lost') || evidence.fatalCrash(attempt) || !evidence.wasRefusedUnheard(attempt))
    return;
  const facts = { broker: attempt.trace.sent.broker };
  telling.add('refused', event, t('story.text.refusedUnheard'), { tone: 'lost', facts });
}

export function tellRequestEvent(telling: Telling, event: RunEvent): void {
  const waiting = telling.latest?.trace;
  if (event === waiting?.closed && !waiting.dropped && telling.pending) {
    telling.add('noAnswer', event, telling.t('story.text.connectionClosed'), { tone: 'lost' });
  }
  const trace = 'request' in event ? telling.view.requests.get(event.request ?? 0) : undefined;
  if (!trace) return;
  const { t } = telling;
  const attempt = telling.attemptIn(trace);
  if (event.type === 'request' && attempt) tellProduce(telling, attempt);
  else if (event.type === 'request') tellEndTxn(telling, trace);
  else if (event.type === 'forwarded' && attempt) tellUnheardRefusal(telling, event, attempt);
  else if (event.type === 'answered') tellAnswer(telling, event, trace);
  else if (event.type === 'dropped') tellDrop(telling, event, trace);
  else if (event.type === 'delivered') tellDelivery(telling, event, trace);
  else if (event.type === 'timed-out') telling.add('timedOut', event, t('story.text.timedOut'));
  else if (event.type === 'held') telling.add('held', event, t('story.text.held'));
  else if (
    event.type === 'fault-fired' &&
    event.kind === 'delay-request' &&
    telling.last('held', 'sent', 'retried')?.kind !== 'held'
  ) {
    telling.add('requestDelayed', event, t('story.text.requestDelayed'), {
      facts: delayFacts(telling, trace),
    });
  }
}
