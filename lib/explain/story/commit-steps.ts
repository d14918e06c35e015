import { isRefusalByGroup } from '@/lib/core/kafka/errors';
import type { Commit } from '@/lib/explain/diagnosis/group/commits';
import { isUnfenced, type Reading, refusalOf, setbackOf } from '@/lib/explain/diagnosis/group/readings';
import type { Messages } from '@/lib/i18n';
import type { Facts, Telling } from './telling';

type Ahead = keyof Messages['story']['ahead'];

function commitFacts({ sent }: Commit, { taken }: Reading): Facts {
  return { 'committed offset': sent.offsets.find(({ partition }) => partition === taken.partition)?.offset };
}

function refusalText({ t }: Telling, error: string): string {
  if (error === 'REBALANCE_IN_PROGRESS') return t('story.group.refusedRebalancing');
  return t(isRefusalByGroup(error) ? 'story.group.refusedMovedOn' : 'story.group.refusedOther');
}

/** Whether the offset passed the record while the work on it was still to be done. */
function aheadBy(telling: Telling, { booked, taken }: Reading, { sent }: Commit): Ahead | undefined {
  const { timeline, scenario } = telling.view;
  const gaveUp = telling.evidence
    .all('booking-failed')
    .find(({ consumer, next }) => consumer === taken.consumer && next !== 'retry');
  if (timeline.precedes(booked, sent) || timeline.precedes(gaveUp, sent)) return undefined;
  const { commit, workers = 1 } = scenario.consumer ?? {};
  const isThrown = telling.evidence.all('commit-thrown').some(({ consumer }) => consumer === taken.consumer);
  if (commit === 'before') return isThrown && !booked ? 'beforeUnheard' : 'before';
  if (workers > 1) return commit === 'auto' ? 'autoPool' : 'laterWorker';
  // What a new client reads again is not booked again, and so has no booking to come after.
  return commit === 'auto' && !timeline.precedes(telling.evidence.all('booked')[0], sent)
    ? 'store'
    : undefined;
}

function tellStored(telling: Telling, reading: Reading, commit: Commit): void {
  const { t, view } = telling;
  const { sent, ended, stored } = commit;
  if (!stored) return;
  const { consumer } = sent;
  const facts = commitFacts(commit, reading);
  // A fault may put the answer, or a crash, after the moment that counts.
  const event = ended && !commit.fault ? ended : stored;
  const tone = telling.isPassedOver ? 'lost' : undefined;
  const ahead = aheadBy(telling, reading, commit);
  if (isUnfenced(view, commit)) {
    const more = { consumer, tone: 'duplicated', facts: { ...facts, generation: null } } as const;
    telling.add('zombieCommits', event, t('story.group.zombieCommits'), more);
  } else if (commit.isSuperseded)
    telling.add('offsetCommitted', event, t('story.group.superseded'), { consumer, facts });
  else if (ahead) telling.add('commitAhead', event, t(`story.ahead.${ahead}`), { consumer, tone, facts });
  else if (tone) telling.add('offsetPassed', event, t('story.text.offsetPassed'), { tone, facts });
  else {
    const isHeard = !ended || ended.heard === null;
    const text = t(isHeard ? 'story.group.committed' : 'story.group.committedUnheard');
    telling.add('offsetCommitted', event, text, { consumer, facts, routine: isHeard });
  }
}

function tellCommit(telling: Telling, reading: Reading, commit: Commit): void {
  const { t, view } = telling;
  const { sent, ended, fault, stored } = commit;
  const { consumer } = sent;
  const error = ended?.heard ?? ended?.answer;
  if (fault?.kind === 'delay-request' || fault?.kind === 'delay-ack') {
    const planned = view.scenario.faults[fault.fault];
    const facts = { ms: planned && 'ms' in planned ? planned.ms : undefined };
    telling.add('offsetCommitDelayed', sent, t(`story.group.${fault.kind}`), { consumer, facts });
  }
  if (stored) tellStored(telling, reading, commit);
  else if (ended && error) {
    const text = ended.answer ? refusalText(telling, error) : t('story.group.refusedByProxy');
    const facts = { error, generation: sent.generation < 0 ? undefined : sent.generation };
    telling.add('offsetRefused', ended, text, { consumer, facts });
  } else if (ended && ended.answer === undefined && fault) {
    const facts = commitFacts(commit, reading);
    telling.add('offsetCommitLost', ended, t('story.group.commitLost'), { consumer, facts });
  }
}

function tellSetback(telling: Telling, reading: Reading): void {
  const { t, view } = telling;
  const setback = reading.next && setbackOf(view, reading);
  if (!setback) return;
  const { commit, from, to } = setback;
  const how = isUnfenced(view, commit) ? 'movedBackByZombie' : 'movedBack';
  telling.add('offsetMovedBack', commit.ended ?? setback.event, t(`story.group.${how}`), {
    consumer: commit.sent.consumer,
    facts: { 'committed offset': `${from} → ${to}` },
  });
}

/** What became of the offset after one reading. */
export function tellCommits(telling: Telling, reading: Reading): void {
  const { commits } = reading;
  // A repeat of what is stored changes nothing.
  const told = commits.slice(0, commits.findIndex(({ stored }) => stored) + 1 || commits.length);
  for (const commit of told) tellCommit(telling, reading, commit);
  const refusal = reading.next && refusalOf(telling.view, reading);
  if (refusal?.type === 'commit-thrown') {
    const { consumer, error } = refusal;
    telling.add('offsetRefused', refusal, refusalText(telling, error), { consumer, facts: { error } });
  }
  tellSetback(telling, reading);
}
