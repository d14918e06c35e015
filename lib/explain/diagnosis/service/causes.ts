import { libraryOf } from '@/lib/core/clients/library';
import type { RunEvent, TopicRole } from '@/lib/core/events/types';
import type { Anomaly } from '@/lib/core/view/anomalies';
import { isCopy } from '@/lib/core/view/logs';
import type { Attempt } from '@/lib/core/view/requests';
import { HANDLED_AGAIN, NEVER_HANDLED } from '../consumer-causes';
import { groupHistoryOf } from '../group/history';
import { isAbrupt } from './instances';
import type { Trail } from './trail';

interface ServiceRule {
  explains: Anomaly[];
  /** `topic` is where the anomaly lies; for the ledger, the output. */
  shows(trail: Trail, topic: TopicRole): boolean;
}

const WRITE_LOST: Anomaly[] = ['log.lost', 'output.lost'];
const WRITTEN_AGAIN: Anomaly[] = ['log.duplicated', 'output.duplicated'];

const isAcknowledged = ({ trace }: Attempt): boolean => trace.delivered?.error === null;

function metSetback({ trace }: Attempt): boolean {
  return Boolean(trace.faults.length > 0 || trace.dropped || trace.closed || trace.delivered?.error);
}

function diedWithLeader(trail: Trail, topic: TopicRole): boolean {
  return trail.writesTo(topic).some((write) => isAcknowledged(write) && trail.evidence.fatalCrash(write));
}

function askedForNoAck(trail: Trail, topic: TopicRole): boolean {
  const { timeline } = trail.view;
  const last = trail.writesTo(topic).at(-1)?.trace;
  if (last) return last.sent.acks === 0;
  // It may have been written to a connection that a fault had broken.
  const asksNothing = timeline.surroundings('producer-started').some(({ settings }) => settings.acks === 0);
  return asksNothing && timeline.firings.length > 0 && (topic === 'input' || trail.committed !== undefined);
}

/** Between the commit and the work, something came: an end, an error from the commit, or the loss of the partition. */
function wasCutShort(trail: Trail): boolean {
  const { committed } = trail;
  if (!committed) return false;
  const { delivery, stop } = committed;
  return (
    (stop !== undefined && isAbrupt(stop)) ||
    delivery.commits.some(({ ended }) => ended?.heard !== null) ||
    (delivery.tenure?.end !== undefined && trail.holdAfter(delivery.fetched) !== undefined)
  );
}

/**
 * librdkafka's store holds the offset of the one message in hand. So its commit covers a stretch of finished work and
 * ends with the only loss, or it comes as the client closes. A commit by hand before each message does neither.
 */
function wasStoredEarly(trail: Trail): boolean {
  const { view, committed, evidence } = trail;
  if (!committed || libraryOf(view.judge.ownClient?.client) !== 'librdkafka' || !wasCutShort(trail))
    return false;
  const { delivery, commit, stop } = committed;
  const isLast = commit.sent.offsets.some(
    ({ partition, offset }) => partition === delivery.fetched.partition && offset === delivery.offset + 1,
  );
  if (!isLast) return false;
  const others = commit.sent.messages.filter(
    (message) => message !== evidence.message && view.timeline.of(message, 'commit-sent')[0] === commit.sent,
  );
  const isOnClose =
    stop?.type === 'instance-signalled' && stop.signal === 'SIGTERM' && stop.t < commit.sent.t;
  return (
    (others.length > 0 || isOnClose) &&
    others.every((message) => !view.anomaliesOf(message).includes('ledger.lost'))
  );
}

/** What kept a write from the log, where the service had not waited for it. */
export type Mishap = 'died' | 'failed' | 'ended';

export function mishapOf(trail: Trail, topic: TopicRole): Mishap | undefined {
  const { view, committed } = trail;
  if (topic === 'output' && !committed) return undefined;
  const last = trail.writesTo(topic).at(-1);
  const stops = topic === 'output' ? [committed?.stop ?? []].flat() : trail.stops;
  if (stops.some((stop) => isAbrupt(stop) && (!last || view.timeline.precedes(last.trace.sent, stop))))
    return 'died';
  if (last) return isAcknowledged(last) && !last.batch.transactional ? undefined : 'failed';
  if (topic === 'input' || stops.length > 0) return 'ended';
  // In an outage, a write fails without ever reaching the proxy.
  return view.timeline.surroundings('outage').length > 0 || wasCutShort(trail) ? 'failed' : undefined;
}

const metMishap: ServiceRule['shows'] = (trail, topic) => mishapOf(trail, topic) !== undefined;

/** A transaction of an instance that had lost the partition holds a copy, or has moved the offset back before it. */
function isZombiesWork({ view, deliveries }: Trail): boolean {
  const { commits } = groupHistoryOf(view);
  const suspects = deliveries.flatMap(({ fetched, offset, commits: own }) => [
    ...own,
    ...commits
      .setbacksOn(fetched.partition)
      .flatMap(({ commit, from, to }) => (to <= offset && offset < from ? commit : [])),
  ]);
  return suspects.some(({ sent, isStale, stored }) => sent.api === 'end-txn' && isStale && stored);
}

/** A Fetch answer holds aborted records for every client, so only work that no committed one accounts for counts. */
function readDiscarded({ evidence, deliveries }: Trail): boolean {
  const { records } = evidence;
  const kept = deliveries.filter(({ offset }) => records.some((one) => one.offset === offset && isCopy(one)));
  return kept.length <= 1 && records.some((one) => !isCopy(one)) && deliveries.length > 0;
}

/** How the second copy came about, if not by a second delivery. */
function repeatOf(trail: Trail, topic: TopicRole): 'restart' | 'retry' | 'resend' | undefined {
  const [first, second] = trail.copiesIn(topic);
  if (!first || !second) return undefined;
  const { view, deliveries, stops } = trail;
  const isBetween = (event: RunEvent): boolean => trail.liesBetween(event, first, second);
  if (topic === 'output' && deliveries.some(({ fetched }) => isBetween(fetched))) return undefined;
  if (stops.some(isBetween)) return topic === 'input' ? 'restart' : undefined;
  const wasHeard = isAcknowledged(first) && view.timeline.precedes(first.trace.delivered, second.trace.sent);
  if (!wasHeard && metSetback(first)) return first.batch.producerId < 0 ? 'retry' : 'resend';
  if (topic === 'output' && deliveries.length > 1) return undefined;
  // Another write has failed, and the service has sent all of a page again.
  const hasFailed = view.requests.attempts.some(
    (other) => metSetback(other) && view.timeline.precedes(other.trace.sent, second.trace.sent),
  );
  return hasFailed ? 'resend' : undefined;
}

function repeatedBy(how: ReturnType<typeof repeatOf>): ServiceRule {
  return { explains: WRITTEN_AGAIN, shows: (trail, topic) => repeatOf(trail, topic) === how };
}

/**
 * Why a service loses or doubles a message: the first that shows. A cause stands for one mistake in its code, whichever
 * fault brought that out, and however few messages there are. Where the bank has the same cause, it has the same name.
 */
export const SERVICE_CAUSES = {
  'never-arrived': { explains: WRITE_LOST, shows: askedForNoAck },
  failover: { explains: WRITE_LOST, shows: diedWithLeader },
  'started-at-latest': { explains: NEVER_HANDLED, shows: (trail) => trail.startAtLatest !== undefined },
  'offset-store': { explains: ['ledger.lost'], shows: wasStoredEarly },
  skipped: { explains: ['ledger.lost'], shows: wasCutShort },
  'output-unflushed': { explains: ['output.lost'], shows: metMishap },
  'ack-not-awaited': { explains: ['log.lost'], shows: metMishap },
  'passed-over': { explains: NEVER_HANDLED, shows: ({ committed }) => committed !== undefined },
  zombie: { explains: ['output.duplicated'], shows: isZombiesWork },
  'successor-repeats': repeatedBy('restart'),
  'client-retry': repeatedBy('retry'),
  'resend-after-error': repeatedBy('resend'),
  'read-uncommitted': {
    explains: [...HANDLED_AGAIN, 'output.phantom', 'ledger.phantom'],
    shows: readDiscarded,
  },
  'read-again': { explains: HANDLED_AGAIN, shows: ({ deliveries }) => deliveries.length > 1 },
  'handled-twice': {
    explains: [...HANDLED_AGAIN, 'log.duplicated'],
    shows: (trail, topic) =>
      topic === 'input' ? trail.copiesIn(topic).length > 1 : trail.deliveries.length === 1,
  },
} satisfies Record<string, ServiceRule>;

export type ServiceCause = keyof typeof SERVICE_CAUSES;

const RULES = Object.entries(SERVICE_CAUSES) as [ServiceCause, ServiceRule][];

export function isServiceCause(cause: string): cause is ServiceCause {
  return cause in SERVICE_CAUSES;
}

/** The others, such as a failed send, have the same causes in every run. */
export function isServicesOwn(anomaly: Anomaly): boolean {
  return RULES.some(([, { explains }]) => explains.includes(anomaly));
}

export function serviceCauseOf(trail: Trail, anomaly: Anomaly): ServiceCause | 'unexplained' {
  const topic = anomaly.startsWith('log.') ? 'input' : 'output';
  const found = RULES.find(([, rule]) => rule.explains.includes(anomaly) && rule.shows(trail, topic));
  return found?.[0] ?? 'unexplained';
}
