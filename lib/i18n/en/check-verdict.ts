import { reading } from './check-consumers';
import { remarks } from './check-remarks';

export const checkVerdict = {
  noProducer: 'No Kafka producer or consumer was found in this file.',
  onlyConsumer: 'This file configures a consumer, but no producer.',
  seeTheWire:
    'Run the application behind `acklab proxy`, which sees on the wire what its client really does.',
  release: {
    before: 'Before {before}: {guarantee}',
    between: 'From {from}, before {before}: {guarantee}',
    from: 'From {from}: {guarantee}',
  },
  reading,
  consumerHeadline: {
    newGroup: 'Each restart skips what was not done by then',
    'can-lose': 'A crash can skip a transfer for good',
    'at-least-once': 'A crash can book a transfer twice',
    transactional: 'Once inside Kafka; a booking outside can repeat',
  },
  shortfall: {
    unnamed: 'the producer',
    weaker: '{name} is {guarantee}, not {required}',
    oneReplica:
      '{name} is not {required} with a replication factor of 1: one lost disk loses what was acknowledged',
  },
  error: {
    unknownProfile:
      'Nothing names the profile “{detail}”. {count, plural, =0 {There are no profiles.} one {There is only {known}.} other {There are {known}.}}',
    binary: 'This is a binary file, or text that is not saved as UTF-8.',
    tooLarge: 'A configuration may be at most {megabytes, number} MB.',
    tooDeep: 'Line {line, number}: the file is nested deeper than {levels, number} levels.',
    tooMany:
      'The file holds more than {producers, number} producers or {keys, number} keys, or its YAML expands too far. Check a part of it.',
    syntax: 'Line {line, number} is not valid {detail}.',
    noBreakSpace:
      'Line {line, number} has a no-break space, as text copied from a web page does. Replace it with a plain space.',
    duplicateKey: 'Line {line, number} repeats a key of the same YAML map, which is not allowed.',
  },
  readAs: '{dialect}, assuming {client} {version}',
  readAsUnmodelled: '{dialect}, {client}',
  dialect: {
    plain: 'Client settings',
    dotnet: '.NET',
    'startup-log': 'Start-up log',
    'spring-boot': 'Spring Boot',
    'cloud-stream': 'Spring Cloud Stream',
    quarkus: 'Quarkus',
    micronaut: 'Micronaut',
    streams: 'Kafka Streams',
    connect: 'Kafka Connect',
    camel: 'Apache Camel',
    nestjs: 'NestJS',
    flink: 'Apache Flink',
    alpakka: 'Alpakka / Pekko',
    'debezium-server': 'Debezium Server',
    'mirror-maker': 'MirrorMaker 2',
    'perf-test': 'kafka-producer-perf-test',
    unread: 'Settings not read',
    kafkajs: 'Source code',
    calls: 'Source code',
  },
  client: {
    java: 'Java client',
    librdkafka: 'librdkafka',
    kafkajs: 'KafkaJS',
    sarama: 'Sarama',
    'kafka-go': 'kafka-go',
    'franz-go': 'franz-go',
    'kafka-python': 'kafka-python',
    aiokafka: 'aiokafka',
    other: 'another client',
  },
  guarantee: {
    'can-lose': 'Can lose',
    'at-most-once': 'At most once',
    'no-guarantee': 'No guarantee',
    'at-least-once': 'At least once',
    idempotent: 'Idempotent',
    transactional: 'Transactional',
    refused: 'Refused',
    unknown: 'Unknown',
  },
  headline: {
    unflushed: 'A crash of the job can lose a transfer, or store it twice',
    unconfirmed: 'A transfer can vanish without anyone noticing',
    noRetries: 'One network error and a transfer is not delivered',
    'no-guarantee': 'A transfer can be lost, and it can be stored twice',
    'at-least-once': 'A retry can store a transfer twice',
    idempotent: 'Retries are safe; a restart can still store a transfer twice',
    transactional: 'All or nothing inside Kafka; a booking outside can repeat',
    refused: 'The client refuses these settings',
    unknown: 'The answer depends on a value that is not in the file',
    undecided: 'This file alone does not give the answer',
  },
  log: {
    unflushed:
      'With NONE, a checkpoint does not wait for the producer. A crash loses what was unsent, and repeats what came after the checkpoint.',
    unconfirmed: 'Nothing is acknowledged, so a lost request goes unnoticed.',
    noRetries: 'A failed send is reported but never repeated, and it may have been stored all the same.',
    'no-guarantee': 'The leader acknowledges before replicating, and a lost ack makes the retry a duplicate.',
    'at-least-once':
      'All in-sync replicas hold what is acknowledged, but a lost ack makes the retry a duplicate.',
    idempotent:
      'The broker drops the client’s own retries. A resend by the application or after a restart is new to it.',
    transactional:
      'A transaction counts whole or not at all. Repeating one that had committed stores it twice.',
  },
  durability: {
    unconfirmed: 'Whatever min.insync.replicas is, it does not protect acks=0.',
    leaderOnly: 'Whatever min.insync.replicas is, it does not protect acks=1.',
    oneCopy: 'min.insync.replicas=1: an ack can mean a single copy, lost with that broker’s disk.',
    replicated:
      'min.insync.replicas={minimum, number}: an ack survives a broker; with fewer in sync, writes stop.',
    neverWritable:
      'min.insync.replicas={minimum, number}: the topic has fewer replicas than that. Kafka 4 then asks only for those that there are, and older brokers can refuse every write.',
  },
  output: {
    once: 'Once for read_committed readers: the offsets are committed in the same transaction.',
    onceWithOffsets:
      'Once only if the code commits its offsets in the transaction and readers use read_committed.',
    repeats:
      'Can repeat: a crash redoes all since the last commit. Can be missing if that commit did not wait for the ack.',
    skipsOrRepeats:
      'Can be missing or repeat: an offset can be committed although its output is not safely stored.',
    depends: 'The code decides: a commit before the write can lose, one after it can repeat.',
  },
  effect: {
    repeats:
      'A crash between booking and commit books twice. No Kafka setting prevents that; a unique transfer id does.',
    skipsOrRepeats: 'The offset can move on before the booking, so a crash can skip a booking or repeat it.',
    depends: 'The code decides: a commit before the booking can skip it, one after it can book twice.',
    skipsFailed: 'A transfer whose handler keeps failing is skipped, and never booked.',
    readsAborted: 'With read_uncommitted, aborted transfers are booked too.',
  },
  outage: {
    question: 'Kafka is away for three minutes',
    noFigure: 'For this client, the longest outage survived is not calculated.',
    unnoticed: 'No outage is survived: with acks=0, what is under way is lost unnoticed.',
    none: 'No outage is survived: without retries, a send under way fails at once.',
    fails: 'Sends fail: the longest outage survived is about {time} ({key}).',
    survives:
      'Sends wait, while there is room for them: the longest outage survived is about {time} ({key}).',
    endless: 'Sends wait without a deadline, while there is room for them.',
    newSends: 'A new send fails after {time} (max.block.ms) if the client has no metadata for its topic.',
    metadataDropped: 'The client also drops its metadata, so new sends fail from about {time} at the latest.',
    refusing: 'If brokers answer with errors instead, the retries last only about {time}.',
  },
  remark: remarks,
} as const;
