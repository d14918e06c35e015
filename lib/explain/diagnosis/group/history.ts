import { getOrAdd } from '@/lib/collections';
import { groupTimesOf } from '@/lib/core/clients/group';
import type { EventOf, RunEvent } from '@/lib/core/events/types';
import type { Scenario } from '@/lib/core/scenario/types';
import type { RunView } from '@/lib/core/view/run-view';
import { Commits } from './commits';
import { Silences } from './silences';
import { type Tenure, Tenures } from './tenures';

/** What befell one process of the group. */
export interface MemberHistory {
  place: number;
  silences: Silences;
  thrown: EventOf<'commit-thrown'>[];
  wakings: EventOf<'consumer-woke'>[];
  gaveUp: EventOf<'consumer-gave-up'>[];
  crashed?: EventOf<'consumer-crashed'>;
  stopping?: EventOf<'consumer-stopping'>;
}

/** What the events show of the consumer group, as far as it explains a message. */
export class GroupHistory {
  readonly tenures: Tenures = new Tenures((consumer) => this.member(consumer).silences);
  readonly commits: Commits = new Commits(
    (consumer, partition) => this.tenures.latest(consumer, partition)?.end !== undefined,
  );
  stuck: EventOf<'consumer-stuck'> | undefined;
  private readonly members = new Map<number, MemberHistory>();
  private readonly takenUnder = new Map<RunEvent, Tenure | undefined>();
  private readonly starts = new Map<Tenure, number>();
  private eventsRead = 0;

  constructor(private readonly scenario: Scenario) {}

  /** `events` may only have grown since the last call. */
  catchUp(events: RunEvent[]): void {
    for (const event of events.slice(this.eventsRead)) this.add(event);
    this.eventsRead = events.length;
  }

  member(consumer: number): MemberHistory {
    const { client, consumer: settings } = this.scenario;
    return getOrAdd(this.members, consumer, () => ({
      place: 1,
      silences: new Silences(groupTimesOf(client, settings), (settings?.workers ?? 1) > 1),
      thrown: [],
      wakings: [],
      gaveUp: [],
    }));
  }

  tenureOf(taken: EventOf<'taken'>): Tenure | undefined {
    return this.takenUnder.get(taken);
  }

  /** The first hold on the partition, after `since`, whose member began to read behind this offset. */
  firstBehind(partition: number, offset: number, since: Tenure | undefined): Tenure | undefined {
    const all = this.tenures.on(partition);
    return all
      .slice(since ? all.indexOf(since) + 1 : 0)
      .find((tenure) => (this.starts.get(tenure) ?? -1) > offset);
  }

  private noteStart({ consumer, partition, offset }: EventOf<'taken' | 'consumer-position'>): void {
    const tenure = this.tenures.latest(consumer, partition);
    if (tenure && !this.starts.has(tenure)) this.starts.set(tenure, offset);
  }

  private add(event: RunEvent): void {
    this.tenures.add(event);
    this.commits.add(event);
    if (event.type === 'commit-ended' && event.answer === null) {
      const sent = this.commits.get(event.commit)?.sent;
      // Only a commit that names its generation is checked against the group.
      if (sent && sent.generation >= 0) this.member(sent.consumer).silences.confirm(sent.t);
    }
    if (!('consumer' in event)) return;
    const member = this.member(event.consumer);
    member.silences.add(event);
    if (event.type === 'taken' || event.type === 'consumer-position') this.noteStart(event);
    if (event.type === 'consumer-started') member.place = event.member;
    else if (event.type === 'consumer-crashed') member.crashed = event;
    else if (event.type === 'consumer-stopping') member.stopping = event;
    else if (event.type === 'commit-thrown') member.thrown.push(event);
    else if (event.type === 'consumer-woke') member.wakings.push(event);
    else if (event.type === 'consumer-gave-up') member.gaveUp.push(event);
    else if (event.type === 'consumer-stuck') this.stuck = event;
    else if (event.type === 'taken')
      this.takenUnder.set(event, this.tenures.latest(event.consumer, event.partition));
  }
}

const histories = new WeakMap<RunView, GroupHistory>();

/** It is folded only once somebody asks, so a run that nobody wants explained does not pay for it. */
export function groupHistoryOf(view: RunView): GroupHistory {
  const history = histories.get(view) ?? new GroupHistory(view.scenario);
  histories.set(view, history);
  history.catchUp(view.timeline.events);
  return history;
}
