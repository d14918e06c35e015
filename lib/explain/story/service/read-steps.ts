import type { Commit } from '@/lib/explain/diagnosis/group/commits';
import { groupHistoryOf } from '@/lib/explain/diagnosis/group/history';
import { instanceOf } from '@/lib/explain/diagnosis/service/instances';
import type { Delivery, Trail } from '@/lib/explain/diagnosis/service/trail';
import type { Facts, Telling } from '../telling';
import { tell } from './tell';

function offsetFacts({ view }: Telling, { sent }: Commit, { fetched }: Delivery): Facts {
  const own = sent.offsets.find(({ partition }) => partition === fetched.partition);
  const firstOffset = view.judge.ownClient?.partitions[fetched.partition]?.firstOffset ?? 0;
  return { 'committed offset': own && firstOffset + own.offset };
}

function tellCommit(telling: Telling, commit: Commit, delivery: Delivery): void {
  const { sent, ended, stored, isStale } = commit;
  const error = ended?.heard ?? ended?.answer;
  if (stored) {
    const tone = telling.isPassedOver ? 'lost' : undefined;
    const isZombie = isStale && sent.api === 'end-txn';
    const facts = offsetFacts(telling, commit, delivery);
    tell(telling, isZombie ? 'committedLate' : 'committed', sent, delivery, { tone, facts });
  } else if (error) tell(telling, 'commitRefused', sent, delivery, { facts: { error } });
  // Offsets in a transaction count only with its end, which has its own step.
  else if (ended && ended.answer === undefined) tell(telling, 'commitLost', sent, delivery);
}

function tellRedelivery(telling: Telling, delivery: Delivery, earlier: Delivery[]): void {
  const { view } = telling;
  const { fetched, offset } = delivery;
  const stored = earlier
    .flatMap(({ commits }) => commits)
    .findLast((commit) => view.timeline.precedes(commit.stored, fetched))?.stored;
  const setback = groupHistoryOf(view)
    .commits.setbacksOn(fetched.partition)
    .findLast(
      ({ event, from, to }) =>
        to <= offset &&
        offset < from &&
        view.timeline.precedes(stored, event) &&
        view.timeline.precedes(event, fetched),
    );
  if (setback) {
    const { commit } = setback;
    const instance = instanceOf(view, commit.sent.consumer);
    tell(telling, 'movedBack', commit.sent, { instance }, { facts: offsetFacts(telling, commit, delivery) });
  }
  tell(telling, stored && !setback ? 'fetchedDespiteCommit' : 'fetchedAgain', fetched, delivery, {
    facts: { offset },
  });
}

/** Where the instance lives on, nothing else says why another gets the message. */
function tellRelease(telling: Telling, trail: Trail, delivery: Delivery, next: Delivery | undefined): void {
  const { timeline } = telling.view;
  const sign = delivery.tenure?.end?.sign;
  const hasStopped = trail.stops.some(
    (stop) => stop.instance === delivery.instance && timeline.precedes(stop, next?.fetched),
  );
  if (sign && next && !hasStopped && timeline.precedes(sign, next.fetched))
    tell(telling, 'released', sign, delivery);
}

function tellTakeover(telling: Telling, trail: Trail): void {
  const { committed } = trail;
  const hold = committed ? trail.holdAfter(committed.commit.sent) : trail.startAtLatest;
  if (!hold) return;
  const instance = instanceOf(telling.view, hold.assigned.consumer);
  if (trail.deliveries.some(({ tenure }) => tenure === hold) || instance === committed?.delivery.instance)
    return;
  tell(telling, committed ? 'resumesBehind' : 'startsAtEnd', hold.assigned, { instance }, { tone: 'lost' });
}

/** Who was delivered the message, and what became of their commits. */
export function tellDeliveries(telling: Telling, trail: Trail): void {
  const { deliveries } = trail;
  for (const [index, delivery] of deliveries.entries()) {
    const { fetched, offset, commits } = delivery;
    const earlier = deliveries.slice(0, index).filter((one) => one.offset === offset);
    if (earlier.length > 0) tellRedelivery(telling, delivery, earlier);
    else tell(telling, 'fetched', fetched, delivery, { facts: { offset }, routine: true });
    const storedAt = commits.findIndex(({ stored }) => stored);
    for (const commit of storedAt < 0 ? commits : commits.slice(0, storedAt + 1))
      tellCommit(telling, commit, delivery);
    tellRelease(telling, trail, delivery, deliveries[index + 1]);
  }
  if (telling.isPassedOver) tellTakeover(telling, trail);
}
