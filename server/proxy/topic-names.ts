import { NO_TOPIC_ID, type Topics, withNames } from '@/server/wire/topics';

/** Newer requests name a topic by its id (KIP-516). A client learns ids from Metadata, and so does its proxy. */
export class TopicNames {
  private readonly byId = new Map<string, string>();

  /** Each is called whenever names have been learnt. */
  readonly listeners = new Set<() => void>();

  learn(topics: { name: string | null; topicId: string }[]): void {
    for (const { name, topicId } of topics) if (name && topicId !== NO_TOPIC_ID) this.byId.set(topicId, name);
    for (const listener of [...this.listeners]) listener();
  }

  fill<Row>(topics: Topics<Row>): Topics<Row> {
    return withNames(topics, (id) => this.byId.get(id));
  }
}
