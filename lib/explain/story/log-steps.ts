import type { EventOf, RunEvent } from '@/lib/core/events/types';
import type { LogRecord } from '@/lib/core/view/logs';
import { answeredOffset } from '@/lib/core/view/outcomes';
import type { Attempt } from '@/lib/core/view/requests';
import { diagnose } from '@/lib/explain/diagnosis/diagnose';
import { electionKinds, uncleanElections } from '@/lib/explain/diagnosis/elections';
import { uncleanElectionBehind } from '@/lib/explain/diagnosis/unclean-election';
import type { Telling } from './telling';

function tellOvertaking(telling: Telling, record: LogRecord): void {
  const { view, message, t } = telling;
  const log = view.logs.of(record.event);
  const overtaker = log.records
    .slice(log.placeOf(message), record.offset)
    .find((other) => other.message > message && other.transaction?.state !== 'aborted');
  if (!overtaker || telling.last('overtaken')) return;
  const text = t('story.text.overtaken', { other: String(overtaker.message) });
  telling.add('overtaken', overtaker.event, text, { tone: 'reordered', facts: { offset: overtaker.offset } });
}

export function tellStored(telling: Telling, event: RunEvent, attempt: Attempt): void {
  if (telling.toldAsStored.has(attempt)) return;
  telling.toldAsStored.add(attempt);
  const { view, message, t } = telling;
  const { batch, trace } = attempt;
  const record = attempt.records.find((candidate) => candidate.message === message);
  const offset = record?.offset ?? (answeredOffset(attempt) ?? 0) + batch.messages.indexOf(message);
  const facts = { broker: trace.sent.broker, offset };
  const late =
    trace.timedOut && trace.forwarded && trace.timedOut.t < trace.forwarded.t
      ? `${t('story.text.late')} `
      : '';
  if (record && !record.cut && telling.isOn('log.reordered')) tellOvertaking(telling, record);
  if (record && view.logs.isExtraCopy(record)) {
    telling.add('storedAgain', event, late + t('story.text.storedAgain'), { tone: 'duplicated', facts });
    return;
  }
  const alone =
    trace.sent.acks === 'all' && telling.evidence.leadershipAt(batch.partition, event.t)?.isr.length === 1;
  const how = alone
    ? 'alone'
    : batch.transactional
      ? 'transaction'
      : (`${trace.sent.acks ?? 'all'}` as const);
  telling.add('stored', event, late + t(`story.stored.${how}`), { facts, routine: how === 'all' && !late });
}

function tellBatch(telling: Telling, event: EventOf<'batch'>): void {
  const { view, message, t } = telling;
  const record = view.logs.recordsOf(event.topic, message).find((candidate) => candidate.event === event);
  if (!record) return;
  const writer = event.topic !== 'deadLetter' && view.requests.writerOf(record);
  const facts = { offset: record.offset };
  if (writer) tellStored(telling, event, writer);
  else if (event.topic === 'input') telling.add('stored', event, t('story.stored.0'), { facts });
  else if (event.topic === 'deadLetter')
    telling.add('deadLettered', event, t('story.text.deadLettered'), { tone: 'deadLettered', facts });
  else if (view.logs.isExtraCopy(record)) {
    telling.add('outputAgain', event, t('story.text.outputAgain'), { tone: 'duplicated', facts });
  } else
    telling.add('output', event, t(event.transactional ? 'story.text.outputOpen' : 'story.text.output'), {
      routine: !telling.isOn('output.phantom'),
      tone: telling.isOn('output.phantom') ? 'phantom' : undefined,
      facts,
    });
}

function tellMarker(telling: Telling, event: EventOf<'marker'>): void {
  const { t } = telling;
  const facts = { offset: event.offset, epoch: event.epoch };
  const record = telling.view.logs
    .recordsOf(event.topic, telling.message)
    .findLast((own) => own.event.t <= event.t);
  const wasAsked = telling.evidence.all('request').some(({ commit }) => commit);
  if (event.commit && event.topic === 'input' && !wasAsked) {
    telling.add('committed', event, t('story.committed.unasked'), { facts, tone: 'torn' });
    return;
  }
  if (event.commit) {
    telling.add(
      event.topic === 'input' ? 'committed' : 'outputCommitted',
      event,
      // Whether a service's offsets are in its transaction, the marker does not show.
      t(`story.committed.${telling.view.judge.ownClient ? 'input' : event.topic}`),
      { facts, routine: true },
    );
    return;
  }
  // Under transaction protocol 2, the application's own abort raises the epoch too.
  const isOwnAbort = telling.evidence
    .all('request', 'commit-thrown')
    .some(
      (own) => own.t <= event.t && (own.type === 'request' ? own.commit === false : event.topic !== 'input'),
    );
  const isNewEpoch = record !== undefined && event.epoch > record.event.epoch;
  const fenced = isNewEpoch && !isOwnAbort ? `${t('story.text.fencedAbort')} ` : '';
  telling.add(
    event.topic === 'input' ? 'aborted' : 'outputAborted',
    event,
    fenced + t('story.text.aborted'),
    { tone: 'aborted', facts },
  );
}

/** A broker's death belongs to the story if the message was under way to it, or did not outlive it. */
function tellKill(telling: Telling, event: EventOf<'broker'>): void {
  const { latest, evidence, t } = telling;
  if (latest?.trace.sent.broker !== event.broker) return;
  const diesWithIt = evidence.fatalCrash(latest) === event;
  const isKilled = event.state === 'killed';
  const isUnderWay = telling.pending || latest.trace.faults.some(({ kind }) => kind === 'crash-leader');
  if (!diesWithIt && !(isKilled && isUnderWay)) return;
  const text = t(diesWithIt ? 'story.text.leaderDiedAlone' : 'story.text.leaderDied');
  telling.add(isKilled ? 'leaderDied' : 'leaderStopped', event, text, { facts: { broker: event.broker } });
}

function tellElection(telling: Telling, event: EventOf<'leadership'>): void {
  const { view, latest, t } = telling;
  const death = telling.last('leaderDied', 'leaderStopped', 'elected');
  if (!death || death.kind === 'elected' || !view.replicas.elections.has(event)) return;
  if (event.partition !== latest?.batch.partition) return;
  if (event.leader === null) {
    telling.add('noLeader', event, t('story.text.noLeader'));
    return;
  }
  const kind = electionKinds(view).get(event) ?? 'in-sync';
  telling.add('elected', event, t(`story.elected.${kind}`), { facts: { broker: event.leader } });
}

/** Where the record itself has outlived the election, nothing else in its story leads there. */
export function tellUncleanElection(telling: Telling): void {
  const { view, message, evidence, t } = telling;
  if (uncleanElections(view).length === 0) return;
  const fell = diagnose(view, message).find(({ cause }) => cause === 'unclean-election');
  const event = fell && uncleanElectionBehind(evidence, fell.anomaly);
  if (event)
    telling.once('elected', event, t('story.elected.unclean'), {
      tone: 'lost',
      facts: { broker: event.leader },
    });
}

export function tellClusterEvent(telling: Telling, event: RunEvent): void {
  if (event.type === 'batch') tellBatch(telling, event);
  else if (event.type === 'marker') tellMarker(telling, event);
  else if (event.type === 'broker') tellKill(telling, event);
  else if (event.type === 'leadership') tellElection(telling, event);
  else if (event.type === 'truncated') {
    telling.add('cut', event, telling.t('story.text.cut'), {
      tone: 'lost',
      facts: { 'log end': event.offset },
    });
  } else if (
    event.type === 'fault-fired' &&
    (event.kind === 'stop-followers' || event.kind === 'stall-replication')
  ) {
    const kind = event.kind === 'stop-followers' ? 'followersStop' : 'replicationStalls';
    telling.add(kind, event, telling.t(`story.text.${kind}`));
  }
}
