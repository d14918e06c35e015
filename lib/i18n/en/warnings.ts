export const warnings = {
  title: 'Notes on this run',
  all: 'All {count} notes',
  messages: '{count, plural, one {Message} other {Messages}} {list}',
  kind: { defect: 'KafkaJS defect, not Kafka', habit: 'KafkaJS habit, not Kafka' },
  sessionsEnded:
    'acklab ended {count, plural, one {the session of a silent member} other {the sessions of # silent members}} early. In production the group waits for session.timeout.ms.',
  code: {
    'fault-not-fired': 'This fault never fired, so the run says nothing about it.',
    'fault-needs-ack': 'This fault never fired: with acks=0 there is no answer to hit.',
    'unexplained-retry':
      'The client retried although no fault caused it: request.timeout.ms is too short for this network, or the cluster was slow.',
    'machine-stalled':
      'This machine froze for long enough to have changed a timeout, so what happened here says nothing about Kafka.',
    'transaction-torn': 'A read_committed reader sees only a part of the transaction that these belong to.',
    'consumer-stuck':
      'The group read this again and again without any fault, because its bookings outlast the time that a member is given. In production that never ends; here the later bookings were made instant.',
    'command-failed':
      'The program did not end well, so what it still had to send was not tested. It ended with',
    'service-restarted':
      'The service ended by itself after a fault, and was started again, as it would be in production. Restarts:',
    'never-connected':
      'The service never connected to acklab. If it wrote to another cluster, this verdict is wrong: it must take its address from',
    'equal-records':
      'These have equal keys and values, and each counts as a message of its own. A resend after a success would look the same: --id-header, --id-key or --id-field would judge them.',
    'retry-or-new-record':
      'A fault fired, and the bytes cannot tell a retry of these from a new message with an equal key and value. --id-header, --id-key or --id-field would judge them.',
    'id-missing': 'These lack the id, so they were judged as without one.',
    'request-refused':
      'A request of the client was refused, so it may have behaved otherwise than in production.',
    'topic-setting-refused':
      'The cluster refused a topic or its settings, so the client may have gone on with others.',
    'key-ignored': 'The proxy ignores a key of the file:',
    'application-resend':
      'The second copy is no ordinary retry: it came under another producer id or sequence number, or after a success. Either the application sent it again, two records look alike, or the client renumbered a retry.',
    'client-sequence-reused':
      'A defect of the client, not of Kafka: it used one sequence number for different messages, so the broker dropped or refused the later one. KafkaJS is known to do this.',
    'kafkajs-sequence-reused':
      'It used one sequence number for different messages, so the broker dropped or refused the later one. The Java client never gives a sequence number to other records under the same epoch.',
    'kafkajs-sequence-changed':
      'It retried under a new sequence number, so the broker could not see the repeat. The Java client keeps the sequence number, and the message is stored once.',
    'kafkajs-aborted-sequence-reused':
      'The new transaction reused a sequence number of the aborted one, so the only record is the aborted one. The Java client raises its epoch after such an abort, and stores the message.',
    'kafkajs-resend-deduplicated':
      'It took the sequence number back after the error, so the application’s resend passed for a retry and was dropped. With the Java client a second send() is a new record, and is stored twice.',
    'kafkajs-repartitioned-retry':
      'It chose the partition anew for a retry, where the broker cannot see the repeat. The Java client keeps a batch in its partition.',
    'kafkajs-message-never-sent':
      'send() resolved although no broker acknowledged the message, because a retry skips each broker that has answered once. The Java client tracks every batch.',
    'kafkajs-commit-not-retried':
      'It never retries a commit, so the application got an error and the outcome stayed unknown. The Java client asks again until it has the answer or max.block.ms has passed.',
    'kafkajs-one-in-flight-reorders':
      'One request in flight does not keep the order, because later sends go out during the back-off. With the Java client this setting keeps the order.',
    'kafkajs-idempotent-reorders':
      'Later sends overtook a retry despite idempotence. The Java client keeps the order with up to five requests in flight.',
    'kafkajs-wrong-broker':
      'It sent a write to a broker that never led that partition. If a connection is cut while it loads metadata, it can take one broker for another, and no retry mends that.',
    'kafkajs-sends-swapped':
      'Overlapping sends left in another order than the application made them, because each waits for its connections by itself. The Java client has one queue for each partition.',
    'kafkajs-zombie-not-fenced':
      'A member that had lost its partition committed a transaction, because KafkaJS sends its offsets without member id and generation. The broker refuses the Java client and librdkafka there.',
    'librdkafka-epoch-changed':
      'A defect of librdkafka, not of Kafka: it began a new epoch, as it does when any message times out, and retried a stored message under it. The broker cannot recognise such a repeat.',
    'librdkafka-close-skips-records':
      'A defect of librdkafka, not of Kafka: while it closed, it stored the offset of a transaction marker that it had fetched ahead. So it committed past records that it never handed over.',
    'kafkajs-aborted-record-delivered':
      'Its read_committed consumer delivered an aborted record. The Java client filters it out.',
  },
} as const;
