import { getOrAdd } from '@/lib/collections';
import type { Sender } from '@/server/proxy/readers/reader';

interface PlainProducer {
  number: number;
  /** By broker. */
  connections: Map<number, number>;
}

/**
 * Numbers the producers of a user's program. Without a producer id only connections tell them apart, since several
 * may go by their library's default client id. A producer has one connection to a broker at a time.
 */
export class Producers {
  count = 0;
  private readonly known = new Map<string, number>();
  private readonly plain = new Map<string | null, PlainProducer[]>();

  constructor(private readonly isClosed: (connection: number) => boolean) {}

  /** `retrying` is the connection that last carried this request's first message, if any did. */
  numberOf(sender: Sender, retrying: number | undefined): number {
    const { clientId, producerId, connection } = sender;
    const key = `${producerId < 0 ? `on ${connection}` : producerId} ${clientId}`;
    return getOrAdd(this.known, key, () => (producerId < 0 ? this.connect(sender, retrying) : ++this.count));
  }

  private connect({ clientId, connection, broker }: Sender, retrying: number | undefined): number {
    const namesakes = getOrAdd(this.plain, clientId, () => []);
    const likely =
      retrying === undefined
        ? namesakes.length === 1
          ? namesakes[0]
          : undefined
        : namesakes.find(({ connections }) => [...connections.values()].includes(retrying));
    const earlier = likely?.connections.get(broker);
    const isFree = likely && (earlier === undefined || this.isClosed(earlier));
    const producer = isFree ? likely : { number: ++this.count, connections: new Map() };
    if (!isFree) namesakes.push(producer);
    producer.connections.set(broker, connection);
    return producer.number;
  }
}
