import { getOrAdd } from '@/lib/collections';
import type { AdoptedRole, EventBody } from '@/lib/core/events/types';
import type { Sender, WireBatch } from '@/server/proxy/readers/reader';
import { type Identity, MessageIds } from './message-ids';
import type { RecordNumbers } from './record-numbers';

const MOST_UNKNOWN_IDS = 5;

/** What a service writes because of a message, such as its output. Such a record stands for the message with its id. */
export class DerivedRecords {
  /** These two of the output topic: how its records fail to match the input. */
  readonly outputIds: MessageIds;
  readonly unknownIds = new Set<string>();
  private readonly otherIds: MessageIds;
  /** By producer: the messages in its open transaction. */
  private readonly open = new Map<number, { epoch: number; messages: Set<number> }>();
  /** The producer of each EndTxn under way. */
  private readonly endings = new Map<number, number>();

  constructor(
    identity: Identity,
    private readonly numbers: RecordNumbers,
  ) {
    this.outputIds = new MessageIds(identity);
    this.otherIds = new MessageIds(identity);
  }

  /** 0 for a record that stands for no message. */
  messagesIn({ topic, records }: WireBatch, role: AdoptedRole): number[] {
    const ids = role === 'output' ? this.outputIds : this.otherIds;
    return records.map((record) => {
      const id = role === 'output' || ids.appliesTo(topic) ? ids.of(record)?.text : undefined;
      const [message = 0] = id === undefined ? [] : this.numbers.withId(id);
      if (id && message === 0 && role === 'output' && this.unknownIds.size < MOST_UNKNOWN_IDS)
        this.unknownIds.add(id);
      return message;
    });
  }

  /** Takes a request with only its derived batches. */
  add(event: EventBody): void {
    if (event.type === 'delivered' && event.error === null)
      this.open.delete(this.endings.get(event.request) ?? 0);
    if (event.type === 'delivered' || event.type === 'dropped') this.endings.delete(event.request);
    if (event.type !== 'request') return;
    if (event.api === 'end-txn') this.endings.set(event.request, event.producer);
    for (const { epoch, messages } of event.batches.filter(({ transactional }) => transactional)) {
      if (this.open.get(event.producer)?.epoch !== epoch) this.open.delete(event.producer);
      const transaction = getOrAdd(this.open, event.producer, () => ({ epoch, messages: new Set<number>() }));
      for (const message of messages) if (message > 0) transaction.messages.add(message);
    }
  }

  transactionOf(producer: number, { epoch }: Sender): Iterable<number> {
    const transaction = this.open.get(producer);
    return transaction?.epoch === epoch ? transaction.messages : [];
  }
}
