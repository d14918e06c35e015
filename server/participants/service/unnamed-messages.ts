import { ascending, firstIndex, getOrAdd } from '@/lib/collections';
import type { EventOf } from '@/lib/core/events/types';
import { range } from '@/lib/range';
import type { Sender } from '@/server/proxy/readers/reader';
import type { BatchHeader } from '@/server/wire/record-batch';
import type { Failure } from './failures';

/** One record without an id, as the wire shows it. */
export interface Sighting {
  /** Stands for its topic, key and value. */
  content: string;
  timestamp: number;
  /** Stands for the values of its headers. */
  headers: string;
  /** Its partition, producer id and epoch, within which sequence numbers count. Null without idempotence. */
  stream: string | null;
  sequence: number;
  batch: Pick<BatchHeader, 'baseSequence' | 'recordCount'>;
}

interface Client {
  /** By content: the messages that it may send again, oldest first. */
  failed: Map<string, Message[]>;
  /** The newest message of the run when something last went wrong for this client. */
  lastSetback: number;
  newest?: Message;
  /** It has sent a new message while another still waited for its answer. */
  overlaps: boolean;
  varies: boolean;
}

interface Message {
  /** Its latest record. */
  seen: Sighting;
  number: number;
  client: Client;
  failure?: Failure;
  /** Its client has given its sequence number to another record, so an answer that still comes goes unheard. */
  givenUp: boolean;
}

const newClient = (): Client => ({ failed: new Map(), lastSetback: 0, overlaps: false, varies: false });

/**
 * Tells a retry from a new message where records have no id. Each is a message of its own, unless its sequence number
 * or a failure before it says otherwise. It keeps account of how sure that is.
 */
export class UnnamedMessages {
  private readonly messages: Message[] = [];
  private readonly clients = new Map<string | null, Client>();
  private readonly streams = new Map<string, Map<number, Message>>();
  private readonly newestOfContent = new Map<string, Message>();
  private readonly equal = new Set<number>();
  private readonly renewed = new Set<number>();
  private readonly paired = new Map<Message, Failure>();
  /** Failed messages that an equal record passed by. Only their own retry shows that it was a new one. */
  private readonly passedBy = new Set<number>();
  private readonly doubtful = new Set<number>();

  constructor(
    private readonly nextNumber: () => number,
    private readonly isAwaited: (message: number) => boolean,
  ) {}

  numberOf(seen: Sighting, sender: Sender): number {
    const client = getOrAdd(this.clients, sender.clientId, newClient);
    const message = this.bySequence(seen) ?? this.byFailure(seen, client) ?? this.begin(seen, client, sender);
    message.givenUp = false;
    this.succeeded(message.number);
    message.seen = seen;
    if (seen.stream !== null) {
      const stream = getOrAdd(this.streams, seen.stream, () => new Map());
      const holder = stream.get(seen.sequence);
      if (holder && holder !== message && !holder.givenUp) this.giveUp(holder.seen.batch, stream);
      stream.set(seen.sequence, message);
    }
    return message.number;
  }

  failed(number: number, failure: Failure): void {
    const message = this.messages[number];
    if (!message) return;
    const { client } = message;
    const { content } = message.seen;
    client.lastSetback = this.messages.length - 1;
    if (!message.failure) {
      const queue = getOrAdd(client.failed, content, () => []);
      const place = firstIndex(queue, (other) => other.number > number);
      queue.splice(place, 0, message);
    }
    message.failure = failure;
  }

  succeeded(number: number): void {
    const message = this.messages[number];
    if (!message?.failure || message.givenUp) return;
    const queue = message.client.failed.get(message.seen.content) ?? [];
    queue.splice(queue.indexOf(message), 1);
    message.failure = undefined;
  }

  conclusion(): Omit<EventOf<'identified'>, 't'> {
    const unsure = [...this.paired].flatMap(([{ number, client }, failure]) =>
      this.equal.has(number) || (failure === 'time-out' && (client.overlaps || !client.varies)) ? number : [],
    );
    const unresolved = [...this.passedBy].filter((number) => this.messages[number]?.failure);
    const paired = [...this.paired.keys()].map(({ number }) => number);
    return {
      type: 'identified',
      equal: ascending(this.equal),
      assumed: ascending(this.renewed, paired),
      doubtful: ascending(unsure, unresolved, this.doubtful),
    };
  }

  private giveUp(batch: Sighting['batch'], stream: Map<number, Message>): void {
    for (const sequence of range(batch.baseSequence, batch.baseSequence + batch.recordCount - 1)) {
      const message = stream.get(sequence);
      if (message?.seen.batch !== batch || !(message.failure || this.isAwaited(message.number))) continue;
      this.failed(message.number, message.failure === 'transaction' ? 'transaction' : 'send');
      message.givenUp = true;
    }
  }

  private bySequence({ stream, sequence, content, timestamp, headers }: Sighting): Message | undefined {
    const message = this.streams.get(stream ?? '')?.get(sequence);
    if (message?.seen.content !== content) return undefined;
    // KafkaJS builds each attempt anew, and also hands a failed sequence number to the next message.
    if (message.seen.timestamp !== timestamp) this.renewed.add(message.number);
    if (message.seen.headers !== headers) this.doubtful.add(message.number);
    return message;
  }

  private byFailure(seen: Sighting, client: Client): Message | undefined {
    for (const message of client.failed.get(seen.content) ?? []) {
      if (this.keepsSequence(message, seen)) this.passedBy.add(message.number);
      else {
        if (this.paired.get(message) !== 'time-out') this.paired.set(message, message.failure ?? 'send');
        return message;
      }
    }
    return undefined;
  }

  /** While a failed send holds its sequence number, its retry comes under that number, and any other is new. */
  private keepsSequence(message: Message, { stream }: Sighting): boolean {
    return (
      stream !== null &&
      message.seen.stream === stream &&
      message.failure !== 'transaction' &&
      !message.givenUp
    );
  }

  private begin(seen: Sighting, client: Client, { acks }: Sender): Message {
    const message: Message = {
      seen,
      number: this.nextNumber(),
      client,
      failure: undefined,
      givenUp: false,
    };
    const twin = this.newestOfContent.get(seen.content);
    if (twin) this.equal.add(twin.number).add(message.number);
    // A client may repeat a success that came too late, or that shared a send with a failure.
    if (twin?.client === client && twin.number <= client.lastSetback && seen.stream === null && acks !== 0)
      this.doubtful.add(twin.number).add(message.number);
    if (client.newest) {
      client.varies ||= client.newest.seen.content !== seen.content;
      client.overlaps ||= this.isAwaited(client.newest.number);
    }
    client.newest = message;
    this.messages[message.number] = message;
    this.newestOfContent.set(seen.content, message);
    return message;
  }
}
