export const cure = {
  title: 'Change one thing',
  several: 'The smallest change',
  noneTitle: 'No setting to change',
  rerun: 'Rerun with the same faults',
  before: 'Before',
  after: 'After',
  changed: 'Changed',
  back: 'Back to the run before',
  notCured: 'That did not cure message {message} in this run.',
  notFired: 'Not every fault fired this time.',
  why: {
    idempotence: 'The retry then carries the same sequence number, and the broker drops it.',
    businessId:
      'The ledger keeps each transfer number with its booking, and ignores one that it knows. Kafka may still deliver it twice.',
    fencing: 'The successor then raises the epoch, and the broker refuses the zombie.',
    awaitAck: 'The producer then notices a missing ack. Its retry may duplicate.',
    acksAll:
      'The ack then waits for the in-sync replicas, so a write that dies with the leader is not reported as stored.',
    minIsr:
      'A leader on its own then refuses the write. The price: transfers fail while replicas are missing.',
    outbox:
      'The transfer is then saved before it is confirmed, and a successor sends it. That may duplicate.',
    newProducer:
      'After an error a new producer takes over, so KafkaJS cannot reuse a sequence number. Its resend may duplicate.',
    carefulSending: 'KafkaJS retries correctly only with one send at a time, each to one fixed partition.',
    retries: 'The client then outlasts these faults. Without idempotence a retry may duplicate.',
    safeRetries: 'The client then asks until it has an answer, and the broker drops the repeat.',
    repeatTransaction:
      'A new producer then repeats the transaction. A failed commit may have succeeded, so the ledger must check the transfer number.',
    readCommitted: 'The consumer then waits for the transaction’s end, and skips aborted records.',
    commitAfter: 'A crash then repeats the transfer instead of skipping it, and the ledger ignores a repeat.',
    consumerTransaction: 'Output and offset are then committed together. That does not cover the ledger.',
    awaitEachSend:
      'No later send can then overtake a retry. The Java client keeps the order with idempotence alone.',
  },
  none: {
    absorbed: 'The ledger already ignores the repeat. Every other reader of this topic needs the same check.',
    intended: 'The application chose to abort, and Kafka did as asked.',
    unavailable:
      'Too few brokers were left. An error is the safe answer here: the application must keep the transfer, and send it again later under its business id.',
    lasting:
      'Retries do not get past this fault. The application must keep the transfer and deal with the error.',
    commitUnknown:
      'No KafkaJS setting tells how a failed commit ended. Repeating the transaction is safe only if the ledger checks the transfer number.',
    clientDefect: 'The settings are right; the client is at fault.',
    stalled: 'The machine froze here, so there is nothing to learn from it.',
    unknown: 'acklab knows no change of settings that is sure to cure this under these faults.',
  },
} as const;
