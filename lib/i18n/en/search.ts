export const search = {
  cause: {
    'never-arrived': 'never arrived',
    forgotten: 'only in memory',
    failover: 'at failover',
    skipped: 'skipped',
    'client-retry': 'by the retry',
    'successor-repeats': 'after a restart',
    'resend-after-error': 'app resends',
    zombie: 'by a zombie',
    'read-again': 'read again',
    'read-uncommitted': 'read uncommitted',
    overtaken: 'overtaken',
    'outcome-unknown': 'no ack came',
    unexplained: 'cause unknown',
    'kafkajs-sequence-reused': 'KafkaJS reuses a sequence',
    'kafkajs-aborted-sequence-reused': 'KafkaJS reuses an aborted sequence',
    'kafkajs-message-never-sent': 'KafkaJS skips a broker',
    'kafkajs-sequence-changed': 'KafkaJS changes the sequence',
    'kafkajs-repartitioned-retry': 'KafkaJS changes the partition',
    'kafkajs-idempotent-reorders': 'KafkaJS ignores the order',
    'kafkajs-one-in-flight-reorders': 'KafkaJS lets sends overtake',
    'kafkajs-commit-not-retried': 'KafkaJS gives up the commit',
    'kafkajs-aborted-record-delivered': 'KafkaJS delivers an aborted record',
  },
  why: {
    'never-arrived':
      'The request never reached a broker. With acks=0 nobody notices, so nobody sends it again.',
    forgotten:
      'The transfer was accepted but lived only in the producer’s memory, so its successor knows nothing of it.',
    failover: 'The leader died before another replica had the record, and the new leader never got it.',
    skipped:
      'The consumer had committed the offset before it booked, so its successor began behind that record.',
    'client-retry':
      'The client could not know that the first write had succeeded, and the broker took the retry for a new record.',
    'successor-repeats':
      'The producer died before it had noted the success. Its successor sends the transfer again, and to Kafka that is a new record.',
    'resend-after-error':
      'The write had succeeded despite the error. The application sends it again, and to Kafka that is a new record.',
    zombie: 'A successor had taken over, and nothing fenced the old producer off when it woke and sent too.',
    'read-again':
      'The consumer died after its work and before the commit, so its successor did the work for that record again.',
    'read-uncommitted': 'The consumer booked a record that was aborted, or that the log later lost.',
    overtaken: 'Later messages were stored before this one’s retry or repeat arrived.',
    'outcome-unknown':
      'The write succeeded, but no ack said so. An error does not mean that nothing was stored.',
    unexplained: 'The run’s events do not show why.',
  },
  tried: '{tried, number} of {planned, plural, one {# fault plan} other {# fault plans}} tried',
  unfired: 'In {count, number} of them a fault never met its moment.',
  budget: 'Budget: {plans, plural, one {# plan} other {# plans}}, {seconds, number} s.',
  size: '{faults, plural, =0 {no fault} one {# fault} other {# faults}}, {messages, plural, one {# transfer} other {# transfers}}',
  none: 'None of them broke these settings. That is no proof for other faults.',
  unrepeatable: 'It hangs on timing: not every further run showed it.',
  notCovered: 'Not covered',
  gap: {
    budget:
      '{left, plural, one {# plan} other {# plans}} beyond the budget of {plans, plural, one {# plan} other {# plans}} and {seconds, number} s',
    'not-judged': '{notJudged, plural, one {# plan} other {# plans}} that got no verdict',
    'needs-ack': 'faults that hit an ack: with acks=0 there is none',
    'needs-transaction': 'faults in transactions: this producer uses none',
    'needs-consumer': 'the consumer: these settings have none',
    'needs-followers': 'faults of followers: the topic has none',
    'no-broker-faults': 'broker faults: acklab does not stop this cluster’s brokers',
    'too-slow': 'delays past request.timeout.ms: it is too long to wait for',
    'retries-outlast': 'retries that run out: they last too long to wait for',
    'smaller-units': 'batches and transactions of more than 10 messages',
    'shorter-pauses': 'pauses of more than 200 ms between sends',
    changes: 'changes of settings during the run',
    'three-faults': 'three or more faults together, and pairs with a delay, an error code or a zombie',
    'not-modelled':
      'failover between data centres and power loss before a flush, which acklab does not model',
  },
} as const;
