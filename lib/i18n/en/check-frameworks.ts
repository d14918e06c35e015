// The keys are the public codes of Check's remarks on frameworks.

export const refusals = {
  beginsNoTransaction:
    'The framework begins no transaction here, so a producer with a transactional.id cannot send.',
  quotedKey: 'Alpakka does not find a key that stands in quotes, and stops at {key}.',
  workerLacksExactlyOnce:
    'The connector is not accepted: {key}=required needs exactly.once.source.support=enabled for its target cluster.',
} as const;

export const ignored = {
  needsExactlyOnce: '{key} does nothing without DeliveryGuarantee.EXACTLY_ONCE.',
} as const;

export const notes = {
  alpakkaCode:
    'The code can override these settings, and a Transactional flow makes the producer transactional. It is assumed that it does neither.',
  streamCommits:
    'The stream commits. It is assumed that it does so after the work, as with committableSource and a Committer. atMostOnceSource commits before it, and plainSource never does. `acklab trial` tests the code.',
  debeziumRepeats:
    'Debezium Server stores its position after the writes. After a crash it sends the changes since then again.',
  mirrorStoresPosition: 'MirrorMaker stores its position in the source only after the copy has been written.',
  mirrorNeedsRest:
    'With more than one MirrorMaker process, this also needs dedicated.mode.enable.internal.rest=true.',
  nestAnswersErrors:
    'When a @MessagePattern handler throws, Nest sends the error as the reply and goes on, unless it is a KafkaRetriableException.',
  needsCheckpoints:
    'This holds only with checkpoints, which this file does not switch on. It is assumed that the job or its cluster does.',
  unalignedCheckpoints:
    'With CheckpointingMode.AT_LEAST_ONCE, a restart can process a record again, and a later transaction then holds it again.',
  transactionTooLong:
    '{key} is above the 15 minutes that a broker allows by default. Unless its transaction.max.timeout.ms is raised, the sink does not start.',
  flinkBundlesClient:
    'Up to Flink 1.15 the connector brings a client from before 3.0, whose default is acks=1. For such a job, give the client’s version.',
} as const;

export const undecided = {
  unseenInclude:
    'An included file can add to these settings. To judge the file without it, set include to nothing.',
  unseenBlock: '{key} is built on a block that this file does not hold.',
  mayFallBack: 'The answer depends on whether the code joins {key} with the library’s own block.',
  whichSink: '{key} takes its value from a variable, so the sink may not be Kafka.',
  flinkPrefix:
    'EXACTLY_ONCE without setTransactionalIdPrefix: some releases of the connector refuse that, and others use an id that all such jobs share.',
  flinkCheckpoints: 'The code can switch checkpoints off, and without them the sink gives no guarantee.',
} as const;
