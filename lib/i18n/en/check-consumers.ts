// The keys are the public codes of Check's remarks on consumers.

export const refusals = {
  notADeserializer: '{key} names a serializer, so the consumer cannot be built.',
  producerRefused: 'It commits only together with the application’s producer, and that does not start.',
  heartbeatTooSlow: 'heartbeat.interval.ms must be below session.timeout.ms.',
  pollIntervalBelowSession: '{key} must be at least session.timeout.ms, which is {detail}.',
  notWithConsumerProtocol: 'With group.protocol=consumer the broker sets {key}, and the client refuses it.',
} as const;

export const notes = {
  commitsInPoll:
    'Auto-commit happens in poll() and close(), for all that earlier polls returned. That is safe only while each record’s work is done before the next of these calls: not on another thread, in a buffer, or cut short by an exception. `acklab trial` tests the code.',
  storesOnDelivery:
    'librdkafka stores a record’s offset as it hands the record over, and a timer commits it, whether the work is done or not.',
  commitsAfterHandler:
    'KafkaJS commits a message once its handler has returned. It is assumed that the handler awaits its work, and throws if that fails. `acklab trial` tests the code.',
  manualCommit: 'The code commits. It is assumed that it does so after the work; `acklab trial` tests that.',
  manualStore:
    'The code stores each offset, and a timer commits it. It is assumed that it stores after the work; `acklab trial` tests that.',
  manualAck:
    'The listener acknowledges each record itself. It is assumed that it does so after the work; `acklab trial` tests that.',
  commitsAfterListener:
    'The container commits only records for which the listener has returned. Work that the listener hands to another thread is not waited for.',
  commitsAfterFlush: 'The framework commits offsets only after it has flushed what came of their records.',
  commitsAcknowledged:
    'The connector commits what the application has acknowledged. It is assumed that this follows the work; `acklab trial` tests that.',
  offsetsInTransaction:
    'The framework commits the offsets in the transaction that holds the output. Readers of that output need read_committed.',
  codeSendsOffsets:
    'The code commits its offsets in a transaction, with {key}. It is assumed that all output goes into the same one; `acklab trial` tests that.',
  pollsAhead:
    'The connector polls ahead of the work, and with {key}=true the client commits all that was polled, done or not.',
  sinkBuffers:
    'With {key}=true the client commits all that the task was given, also what the task has not yet written.',
  commitsLatest:
    'The connector commits the highest offset that was acknowledged. It is assumed that records are finished in their order; otherwise a commit can pass one that is not. `acklab trial` tests the code.',
  commitsFirst: '{key} commits the records before they are worked on. Commit after the work instead.',
  newGroupAtEachStart:
    'It names no group, or a random one, so each start joins a new group, at the end of the topic. All that was not done by then is skipped. Give it a fixed group.',
  javaAssumed:
    'No key shows the client, so Java’s is assumed. With librdkafka or one of its bindings, these same settings can lose.',
  annotationDecides: '@KafkaListener can choose another offset strategy, error strategy and starting point.',
  startsAtLatest:
    'With auto.offset.reset=latest, a group with no committed offset starts at the end. It skips what came before: at its first start, on a new partition, and once its offsets have expired.',
  readsAborted: 'With read_uncommitted, it also gets the records of aborted transactions.',
} as const;

export const undecided = {
  handsOver:
    'Auto-commit is safe only if the work is done before the next poll, and {key} passes it to another thread. `acklab trial` tests whether that loses.',
  commitsHandedOver:
    '{key} passes the work on, and the code then commits with no sign that it has waited for that work. `acklab trial` tests whether that loses.',
  handlerDoesNotWait:
    'KafkaJS commits once the handler has returned, and the handler does not wait for {key}. `acklab trial` tests whether that loses.',
  noGroup:
    'This consumer has no group, so it commits nothing. Its code decides where it goes on after a crash.',
  commitLeftToCode:
    'These are the application’s own keys, and none of them says how it commits. That is in its code.',
  consumerNotModelled: 'When this client commits its offsets is not modelled.',
  ownValue: 'The client does not take this value for {key}, so the code decides what it means.',
} as const;

export const reading = {
  tryIt: 'Run the service under `acklab trial`, which crashes it and counts what it lost or did twice.',
  timers: 'Timers',
  sample: 'Consumer in Python',
  commits: 'When it commits',
  time: 'Time for one record',
  timeShared:
    '{time} on average, as a poll can return {records, number} and {key} allows {whole}. After that the group drops the member, and another repeats what was not committed.',
  timeAlone:
    '{time} ({key}). After that the group can drop the member, and another repeats what was not committed.',
  needsStore:
    'This needs code too: store each offset after its work, with store_offsets() or StoreOffset(). Without that call, nothing is ever committed.',
  needsCommit: 'This needs code too: commit after the work. Without that call, nothing is ever committed.',
  standIn: 'KafkaJS stands in, and commits as this consumer does.',
  timerStandIn: 'It has no such timer, so it commits just before the booking.',
  ownHandler: 'The handler is acklab’s, not the application’s.',
  kind: {
    crash: 'Crash',
    failing: 'Failing record',
    newGroup: 'New group',
    slow: 'Slow record',
    abort: 'Aborted transaction',
  },
  fault: {
    commitsFirst: 'The consumer crashes after a commit, before its booking.',
    commitsWhileBusy: 'The offset is committed before its booking is done, and the consumer crashes.',
    commitsQueue: 'The timer commits what still waits for a worker, and the consumer crashes.',
    readsAgain: 'The consumer crashes after a booking, before its commit.',
    skipsFailed: 'One booking fails at each attempt.',
    startsAtLatest: 'Ten transfers are in the topic before the group first starts.',
    tooSlow: 'One booking takes twice the time that the group allows.',
    readsAborted: 'A producer aborts a transaction whose records are already in the log.',
  },
} as const;
