import type { EnglishWords } from '../words';

export const cause = ({ transfer }: EnglishWords) =>
  ({
    name: {
      'never-arrived': 'never arrived',
      'refused-unheard': 'refused unheard',
      forgotten: 'only in memory',
      failover: 'at failover',
      'unclean-election': 'unclean election',
      skipped: 'skipped',
      'client-retry': 'by the retry',
      'successor-repeats': 'after a restart',
      'resend-after-error': 'app resends',
      zombie: 'by a zombie',
      'read-again': 'read again',
      'commit-ahead': 'commit ran ahead',
      'offset-store': 'offset stored early',
      'attempts-ran-out': 'given up on',
      'started-at-latest': 'started at latest',
      'dead-letter': 'set aside',
      'slow-handler': 'handler too slow',
      'consumer-stuck': 'always too slow',
      'frozen-member': 'member woke',
      'offset-moved-back': 'offset went back',
      'commit-refused': 'commit refused',
      rebalance: 'at a rebalance',
      'read-uncommitted': 'read uncommitted',
      overtaken: 'overtaken',
      'outcome-unknown': 'no ack came',
      'late-commit': 'a late commit',
      'late-write': 'a late write',
      'transaction-timed-out': 'transaction timed out',
      'too-few-brokers': 'too few brokers',
      'commit-failed': 'the commit failed',
      refused: 'refused for good',
      'deadline-passed': 'time ran out',
      'retries-ran-out': 'retries ran out',
      'abort-chosen': 'on purpose',
      'output-unflushed': 'commit before the flush',
      'ack-not-awaited': 'no flush or wait for the ack',
      'passed-over': 'passed over',
      'handled-twice': 'done twice',
      unexplained: 'cause unknown',
      'kafkajs-sequence-reused': 'KafkaJS reuses a sequence',
      'kafkajs-aborted-sequence-reused': 'KafkaJS reuses an aborted sequence',
      'kafkajs-message-never-sent': 'KafkaJS skips a broker',
      'kafkajs-sequence-changed': 'KafkaJS changes the sequence',
      'kafkajs-repartitioned-retry': 'KafkaJS changes the partition',
      'kafkajs-idempotent-reorders': 'KafkaJS ignores the order',
      'kafkajs-wrong-broker': 'KafkaJS mixes up its brokers',
      'kafkajs-sends-swapped': 'KafkaJS swaps sends',
      'kafkajs-one-in-flight-reorders': 'KafkaJS lets sends overtake',
      'kafkajs-commit-not-retried': 'KafkaJS gives up the commit',
      'kafkajs-aborted-record-delivered': 'KafkaJS delivers an aborted record',
      'kafkajs-zombie-not-fenced': 'KafkaJS lets a zombie commit',
      'kafkajs-resend-deduplicated': 'KafkaJS takes a resend for a retry',
      'librdkafka-epoch-changed': 'librdkafka changes the epoch',
      'librdkafka-close-skips-records': 'librdkafka skips it when closed',
      'client-sequence-reused': 'the client reuses a sequence',
    },
    why: {
      'refused-unheard':
        'The broker did not take the write, as when it no longer leads the partition. With acks=0 it has no way to say so.',
      'never-arrived':
        'The request never reached a broker. With acks=0 nobody notices, so nobody sends it again.',
      forgotten: `The ${transfer} was accepted but lived only in the producer’s memory, so its successor knows nothing of it.`,
      failover: 'The leader died before another replica had the record, and the new leader never got it.',
      'unclean-election':
        'A replica that was behind became leader. It lacked the commit marker or the output record, or it held this record at an offset that the consumer had passed already.',
      skipped:
        'The consumer had committed the offset before it booked, so its successor began behind that record.',
      'client-retry':
        'The client could not know that the first write had succeeded, and the broker took the retry for a new record.',
      'successor-repeats': `The producer died before it had noted the success. Its successor sends the ${transfer} again, and to Kafka that is a new record.`,
      'resend-after-error':
        'The write had succeeded despite the error. The application sends it again, and to Kafka that is a new record.',
      zombie:
        'A successor had taken over, and nothing fenced the old producer off when it woke and sent too.',
      'read-again':
        'The consumer died after its work and before the commit, so its successor did the work for that record again.',
      'commit-ahead':
        'The offset was committed while the record was still with the workers. It died with their process, and the successor began behind it.',
      'offset-store':
        'The client marks a record as done when it hands it over, as librdkafka does with enable.auto.offset.store. Auto-commit saved that before the booking, and the consumer died.',
      'attempts-ran-out':
        'The booking failed at every attempt, so the consumer skipped the record. Nothing keeps it for later.',
      'started-at-latest':
        'The group had no committed offset for the partition, so with auto.offset.reset=latest its member began at the end of the log, behind that record.',
      'dead-letter':
        'The booking failed at every attempt, so the consumer put the record into the dead-letter topic.',
      'slow-handler':
        'Booking took longer than the group waits for a member. It lost the partition with its work uncommitted, and the record was read again.',
      'consumer-stuck':
        'Even the usual bookings take longer than the group waits for a member. It loses the partition before it has committed, and reads the same records again.',
      'frozen-member':
        'A member stood still until the group dropped it, and the record was read anew. When it woke, it went on with what it held: nothing fences a booking.',
      'offset-moved-back':
        'The record was committed, but a late commit of a lower offset replaced that. Kafka keeps the last commit, not the highest.',
      'commit-refused':
        'The work was done, but its commit was refused, as happens once the group has moved on. So the record was read again.',
      rebalance:
        'The partition was handed out anew before the work was committed, and its next owner began at the last commit.',
      'read-uncommitted': 'The consumer booked a record that was aborted, or that the log later lost.',
      overtaken:
        'Later messages were stored first: before this one’s retry or repeat arrived, or by a newer producer.',
      'outcome-unknown':
        'The write succeeded, but no ack said so. An error does not mean that nothing was stored.',
      'late-commit': 'The delayed commit of an earlier transaction ended this one.',
      'late-write':
        'Its write arrived after its transaction had been aborted, and was committed with the next one.',
      'transaction-timed-out':
        'The transaction stayed open beyond transaction.timeout.ms, so the coordinator aborted it.',
      'too-few-brokers': 'Too few brokers were left to take the write.',
      'commit-failed': 'The records were written, but the transaction was not committed.',
      refused: 'The answer was an error that no retry gets past.',
      'deadline-passed':
        'No ack came within delivery.timeout.ms, so the client gave up, whatever retries it had left.',
      'retries-ran-out': 'The client gave up before the fault had passed.',
      'abort-chosen': 'The application chose to abort.',
      unexplained: 'The run’s events do not show why.',
    },
  }) as const;
