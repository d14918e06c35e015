import type { Topics } from '@/server/wire/topics';
import type { TopicNames } from '../topic-names';

type Assignment = Topics<number> | undefined;

/** An assignment names its topics by id, and librdkafka asks for their names only once it has one. */
export class UnnamedAssignments {
  private readonly byMember = new Map<string, { topics: Assignment; forget(): void }>();

  /** Tells it at once, or else as soon as its names are known. */
  whenNamed(member: string, topics: Assignment, names: TopicNames, tell: (named: Assignment) => void): void {
    const attempt = (): void => {
      const named = topics && names.fill(topics);
      if (named?.some(({ name }) => name === '')) return;
      this.take(member);
      tell(named);
    };
    names.listeners.add(attempt);
    this.byMember.set(member, { topics, forget: () => names.listeners.delete(attempt) });
    attempt();
  }

  /** Gives the one that still waits, which is then never told. */
  take(member: string): Assignment {
    const waiting = this.byMember.get(member);
    waiting?.forget();
    this.byMember.delete(member);
    return waiting?.topics;
  }
}
