export const code = {
  open: 'Code',
  title: 'These settings as code',
  client: 'Client',
  differences: 'Where the clients differ',
  note: {
    jsAcks:
      'acks belongs to each send(); on producer() it is ignored. There is no buffer and no overall deadline.',
    jsIdempotence:
      'Idempotence holds only if each send() is awaited, goes to one fixed partition, and a new producer follows any error. Java and librdkafka need no such care.',
    jsOrder: 'Overlapping sends can change order, above all on a retry, and even with one request in flight.',
    jsCommit: 'KafkaJS never retries a commit, so its outcome can stay unknown.',
    outbox: 'The outbox is not shown: it is a table in the application’s own database.',
    altered: 'This client refuses a value of the settings, so the nearest that it takes stands here.',
    javaIdempotence:
      'Current Java clients turn idempotence on by default, so it must be switched off explicitly.',
    rdIdempotence: 'Unlike Java, librdkafka leaves idempotence off unless it is set.',
    javaRetries:
      'By default Java retries until delivery.timeout.ms (two minutes) has passed. A small number only gives up sooner.',
    rdRetries:
      'By default librdkafka retries until message.timeout.ms (five minutes) has passed. A small number only gives up sooner.',
    rdTimeout:
      'The client waits for socket.timeout.ms. Its request.timeout.ms only tells the broker how long to wait.',
    rdPartitioner:
      'Its default partitioner hashes keys differently; murmur2_random matches Java and KafkaJS.',
    buffer:
      'Sending only fills a buffer. The result comes later and must be checked, with a flush before exit.',
    commitRetried: 'Unlike KafkaJS, this client repeats a commit whose answer is missing.',
    javaIsolation: 'Java’s default is read_uncommitted, unlike that of KafkaJS and librdkafka.',
    rdAutoCommit:
      'By default it marks a message for commit when it hands it over, before it is processed. A crash can lose it.',
    rdBatch: 'Its poll returns one message, so a commit after each poll is a commit after each message.',
    jsZombie:
      'KafkaJS sends a transaction’s offsets without its generation, so a member that has lost its partition can still commit.',
    consumerAltered:
      'This client lacks a setting of the consumer, or refuses its value, so its group behaves otherwise.',
    members: 'Start the consumer once for each member.',
    ownIds: 'Each member needs an id of its own in place of ledger-1, and its successor the same one.',
    pool: 'A commit can pass a record that still waits in the pool, and a crash then loses it. A commit after each poll waits for the pool.',
    inCode: 'The producer’s resending and its outbox are code, not properties.',
  },
} as const;
