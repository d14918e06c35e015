import type { EnglishWords } from '../words';

export const cure = ({ transfers, transfer, ledger }: EnglishWords) =>
  ({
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
    cures: {
      awaitAck: {
        how: 'With acks=all, the producer notices a missing ack.',
        leavesOpen: 'Its retry may duplicate.',
      },
      acksAll: {
        how: 'With acks=all, the ack waits for the in-sync replicas, so a write that dies with the leader is not reported as stored.',
        leavesOpen: 'A retry may duplicate.',
      },
      minIsr: {
        how: 'With min.insync.replicas=2, a leader on its own refuses the write.',
        leavesOpen: `The price: ${transfers} fail while replicas are missing.`,
      },
      cleanElection: {
        how: 'Without unclean elections, only a replica that has everything becomes leader.',
        leavesOpen: `The price: ${transfers} wait or fail until such a replica is back.`,
      },
      outbox: {
        how: `The ${transfer} is then saved before it is confirmed, and a successor sends it.`,
        leavesOpen: 'That may duplicate.',
      },
      newProducer: {
        how: 'After an error a new producer takes over, so KafkaJS cannot reuse a sequence number.',
        leavesOpen: 'Its resend may duplicate.',
      },
      carefulSending: {
        how: 'KafkaJS retries correctly only with one send at a time, each to one fixed partition.',
        leavesOpen: 'That costs throughput.',
      },
      idempotence: {
        how: 'With idempotence, the broker drops a retry by its sequence number.',
        leavesOpen: 'What the application sends anew is stored again.',
      },
      businessId: {
        how: `With a business id, the ${ledger} ignores a ${transfer} number that it has booked.`,
        leavesOpen: 'Kafka may still deliver it twice.',
      },
      transaction: {
        how: 'A transaction aborts the first copy if the crash precedes its commit.',
        leavesOpen: 'A later crash still duplicates.',
      },
      fencing: {
        how: 'The successor then raises the epoch, and the broker refuses the zombie.',
        leavesOpen: 'The code must send in transactions.',
      },
      retries: {
        how: 'The client then keeps trying for longer than the fault lasts.',
        leavesOpen: 'Errors are reported later, and without idempotence a retry may duplicate.',
      },
      safeRetries: {
        how: 'The client then asks until it has an answer, and the broker drops the repeat.',
        leavesOpen: 'A longer fault still leaves the outcome unknown.',
      },
      repeatTransaction: {
        how: 'A new producer then repeats the transaction.',
        leavesOpen: `A failed commit may have succeeded, so the ${ledger} must check the ${transfer} number.`,
      },
      keepOrder: {
        how: 'The broker then refuses a batch that would overtake a retry.',
        leavesOpen: 'That holds within one partition. KafkaJS alone must also await each send.',
      },
      awaitEachSend: {
        how: 'No later send can then overtake a retry.',
        leavesOpen: 'That costs throughput; the Java client keeps the order with idempotence alone.',
      },
      commitAfter: {
        how: `A crash then repeats the ${transfer} instead of skipping it, and the ${ledger} ignores a repeat.`,
        leavesOpen: 'An output topic may get it twice.',
      },
      commitWhenDone: {
        how: `The commit then waits until the workers have finished all before it, and the ${ledger} ignores what a crash repeats.`,
        leavesOpen: 'One slow booking holds up the commit, and an output topic may get a repeat.',
      },
      deadLetter: {
        how: 'A record that cannot be booked then goes to a dead-letter topic, and its partition moves on.',
        leavesOpen: 'It is kept, but not booked: somebody must look at it and send it again.',
      },
      earliest: {
        how: 'Without a committed offset, a member then begins at the oldest record.',
        leavesOpen:
          'A new group reads all that the topic still holds, and what was not committed comes again.',
      },
      moreTime: {
        how: 'The group then waits for longer than these bookings take.',
        leavesOpen: 'A member that hangs is noticed later, and a slower booking or a crash still repeats.',
      },
      moreTimeAndId: {
        how: `The group then waits for longer than the usual bookings take, and the ${ledger} ignores what the other faults repeat.`,
        leavesOpen: 'A member that hangs is noticed later, and Kafka may still deliver twice.',
      },
      consumerTransaction: {
        how: 'Output and offset are then committed together.',
        leavesOpen: `That does not cover the ${ledger}.`,
      },
      readCommitted: {
        how: 'With read_committed, the consumer waits for the transaction’s end, and skips aborted records.',
        leavesOpen: 'Every other consumer of this topic needs it too.',
      },
    },
    none: {
      absorbed: `The ${ledger} already ignores the repeat. Every other reader of this topic needs the same check.`,
      intended: 'The application chose to abort, and Kafka did as asked.',
      unavailable: `Too few brokers were left. An error is the safe answer here: the application must keep the ${transfer}, and send it again later under its business id.`,
      lasting: `Retries do not get past this fault. The application must keep the ${transfer} and deal with the error.`,
      commitUnknown: `No setting tells how a failed commit ended. Repeating the transaction is safe only if the ${ledger} checks the ${transfer} number.`,
      resend:
        'Idempotence does not cover what is sent anew. Give each message a business id, and let its readers ignore one that they know.',
      transactionTimeout:
        'Keep a transaction shorter than transaction.timeout.ms, or raise that. While it is open, read_committed consumers wait behind it.',
      lateCommit:
        'In the classic transaction protocol, a delayed commit or write can hit the next transaction. Version 2 gives each transaction its own epoch; it needs Kafka 4 and a client that speaks it, such as Java’s.',
      setAside: `The ${transfer} is kept in the dead-letter topic. Somebody must mend what failed and send it again; later ${transfers} do not wait for it.`,
      notFenced:
        'A transaction is not sure to keep the output exact under these faults, because KafkaJS commits it even for a member that has lost its partition. With the Java client or librdkafka, the broker refuses that.',
      clientDefect: 'The settings are right; the client is at fault.',
      stalled: 'The machine froze here, so there is nothing to learn from it.',
      unknown: 'acklab knows no change of settings that is sure to cure this under these faults.',
    },
  }) as const;
