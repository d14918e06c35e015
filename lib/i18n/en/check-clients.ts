// The keys are the public codes of Check's remarks on the Go and Python clients.

export const refusals = {
  needsOneOpenRequest: 'With Producer.Idempotent, Sarama needs Net.MaxOpenRequests = 1, but it is {detail}.',
  inFlightNeedsNoIdempotence:
    'franz-go takes MaxProduceRequestsInflightPerBroker only with DisableIdempotentWrite.',
  syncNeedsReturn: 'A SyncProducer needs Producer.Return.Successes and Producer.Return.Errors to be true.',
  versionTooOld:
    'Idempotence and transactions need Kafka {detail}, but the client is set to an older release.',
  deliveryTimeoutBelow: '{key} must be at least {detail}.',
  optionsExclude: '{key} cannot be given together with {detail}.',
  needsOption: '{key} needs the option {detail}.',
  unknownKeyword: 'The constructor has no keyword {key}, and stops at an unknown one.',
  notInThisRelease: '{detail} has no such setting as {key}.',
} as const;

export const notes = {
  writerAsksNoAck: 'A Writer asks for no ack unless RequiredAcks is set. Only NewWriter defaults to all.',
  zeroMeansAll: 'NewWriter takes a RequiredAcks of 0 as not set, and waits for all replicas.',
  noIdempotence:
    'This client has no idempotent producer, so at least once is the most that its settings give. Its consumers must drop repeats, by a business id.',
  errorsUnheard:
    'The code is not told of a write that fails for good: Async has no Completion, or Return.Errors is off.',
  switchesIdempotenceOff:
    '{key}={detail} switches off the idempotence that kafka-python has by default. It only logs a warning.',
  defaultsChanged:
    'This holds for kafka-python {detail}. Before 3.0 its default is acks=1 without idempotence, and before 2.2 also no retries. Choose the release that you run.',
  commitsMarks:
    'A timer commits only the records that the code has marked. It is assumed that it marks after the work; `acklab trial` tests that.',
  commitsEarlierPolls:
    'franz-go commits what a poll returned only once the next poll has begun. That is safe only while the work is done by then, and not on another goroutine. `acklab trial` tests the code.',
  commitsGreedily:
    'With GreedyAutoCommit a timer commits all that was polled, whether the work is done or not.',
  commitsInBackground:
    'aiokafka commits on a timer, in a task of its own, all that it has handed over. Wherever the work awaits, its record can be committed before it is done.',
  readCommitsFirst:
    'ReadMessage commits a message before it returns it. Use FetchMessage, and call CommitMessages after the work.',
  methodDecides:
    'With kafka-go the code decides: ReadMessage commits before the work, and FetchMessage leaves it to CommitMessages.',
  codeSendsOffsets:
    'The code commits its offsets in a transaction. It is assumed that this holds all of its output; `acklab trial` tests that. Readers of that output need read_committed.',
  sessionSendsOffsets:
    'The session commits the offsets in the transaction that holds the output. Readers of that output need read_committed.',
} as const;

export const undecided = {
  groupIsDrawn:
    'The group’s name seems to be new at each start. A restart then finds no committed offset to go on from.',
  notParsed: 'The code could not be parsed here, so a setting may have been missed.',
  noCommitInView:
    'Records are read here, but the call that commits them is not in this file. Without one, a restart begins where a new group would.',
  readsElsewhere:
    'The reader is used in other code. ReadMessage can lose there; FetchMessage with CommitMessages does not.',
  readsBothWays:
    'The code reads with ReadMessage, which can lose, and with FetchMessage. Which of them applies is not followed.',
  errorsLost:
    'A write that fails for good may be dropped without the code being told, so acks=all promises nothing here. Async needs a Completion, and Sarama needs Return.Errors.',
  whichWriter:
    'Without acks, the code decides: a kafka-go Writer asks for none, and one from NewWriter for all.',
  versionDecides:
    'With an api_version below 0.11 the client switches its idempotence off, and this one is not in the file.',
  earlierRelease:
    'Only earlier releases of the client have {key}, and their defaults may differ. Give the client’s version.',
  textForNumber: '{key} is a text, which the client cannot compare with a number once it has to.',
} as const;
