import { EndTxn } from '@/server/wire/generated/end-txn';
import { decodeRequest, decodeResponse, encodeResponse } from '@/server/wire/messages';
import type { MessageSource, Reader, Sender } from './reader';

export function endTxnReader(source: MessageSource): Reader {
  /** By the transaction's first message. */
  const attempts = new Map<number | undefined, number>();
  return {
    api: EndTxn,
    request: ({ frame, header, origin }) => {
      const { producerId, producerEpoch: epoch, transactionalId, commit } = decodeRequest(EndTxn, frame);
      const sender: Sender = { ...origin, producerId, epoch, transactionalId, acks: 'all' };
      const producer = source.producerOf(sender, []);
      const messages = source.transactionOf(producer, sender);
      const attempt = (attempts.get(messages[0]) ?? 0) + 1;
      attempts.set(messages[0], attempt);
      return {
        facts: { producer, api: 'end-txn', messages, batches: [], commit },
        attempts: messages.map(() => attempt),
        topics: [],
        readAnswer: (answer) => ({ ...decodeResponse(EndTxn, header.version, answer), partitions: [] }),
        refusal: (errorCode) => encodeResponse(EndTxn, header, { errorCode }),
      };
    },
  };
}
