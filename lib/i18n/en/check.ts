export const check = {
  lead: 'What does this configuration really guarantee?',
  intro: 'Paste a producer’s settings to get its guarantee, a run that breaks it, and the fix.',
  file: 'Configuration',
  placeholder:
    'Paste or drop a file here.\n\nBest of all is the “ProducerConfig values:” block of the start-up log, because the framework has already merged everything.',
  choose: 'Choose a file',
  clear: 'Clear',
  samples: 'Or start from a sample',
  reads: 'Also reads Micronaut, librdkafka, .env, Compose, Kubernetes and Java source.',
  privacy: 'Read in this browser, with secrets masked. A proof sends only delivery settings.',
  noProducer: 'No Kafka producer was found in this file.',
  onlyConsumer: 'This file configures a consumer, but no producer.',
  noProducerHint:
    'The settings may stand in another file or profile. The application’s start-up log always shows them.',
  unreadable: 'This file cannot be read',
  error: {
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
    kafkajs: 'Source code',
  },
  client: {
    java: 'Java client',
    librdkafka: 'librdkafka',
    kafkajs: 'KafkaJS',
  },
  guarantee: {
    'at-most-once': 'At most once',
    'no-guarantee': 'No guarantee',
    'at-least-once': 'At least once',
    idempotent: 'Idempotent',
    transactional: 'Transactional',
    refused: 'Refused',
    unknown: 'Unknown',
  },
  headline: {
    unconfirmed: 'A transfer can vanish without anyone noticing',
    noRetries: 'One network error and a transfer is not delivered',
    'no-guarantee': 'A transfer can be lost, and it can be stored twice',
    'at-least-once': 'A retry can store a transfer twice',
    idempotent: 'Retries are safe; a restart can still store a transfer twice',
    transactional: 'All or nothing inside Kafka; a booking outside can repeat',
    refused: 'The client refuses these settings',
    unknown: 'The answer depends on a value that is not in the file',
  },
  part: {
    log: 'Producer to log',
    output: 'Log to output topic',
    effect: 'Effect outside Kafka',
  },
  log: {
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
      'min.insync.replicas={minimum, number}: the topic has fewer replicas than that, so it cannot keep so many copies.',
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
    skipsOrRepeats:
      'A timer can commit the offset before the booking, so a crash can skip a booking or repeat it.',
    depends: 'The code decides: a commit before the booking can skip it, one after it can book twice.',
    readsAborted: 'With read_uncommitted, aborted transfers are booked too.',
  },
  minutes: '{value, number}\u00a0min',
  seconds: '{value, number}\u00a0s',
  outage: {
    question: 'Kafka is away for three minutes',
    unnoticed: 'No outage is survived: with acks=0, what is under way is lost unnoticed.',
    none: 'No outage is survived: without retries, a send under way fails at once.',
    fails: 'Sends fail: the longest outage survived is about {time} ({key}).',
    survives:
      'Sends wait, while there is room for them: the longest outage survived is about {time} ({key}).',
    endless: 'Sends wait without a deadline, while there is room for them.',
    refusing: 'If brokers answer with errors instead, the retries last only about {time}.',
  },
  settings: 'Deciding settings',
  moreSettings: 'Timeouts and back-off',
  consumer: 'Consumer',
  consumerAssumed: 'Consumer, not in this file',
  topic: 'Topic',
  origin: {
    written: 'written',
    'framework-default': 'framework default',
    'client-default': 'client default',
    assumed: 'assumed',
  },
  line: 'line {line, number}',
  generated: 'generated',
  oneOrTwo: '1 or 2',
  ignored: 'Keys that do nothing',
  notes: 'Worth knowing',
  refusals: 'Why it is refused',
  missing: 'Values that are needed',
  notRun: 'Settings that the real client refuses are not run.',
  use: 'Use',
  onlyThisFile: 'Other files, variables or code can still override this file.',
  field: {
    producer: 'Producer',
    profile: 'Profile',
    noProfile: 'default',
    client: 'Client',
    version: 'Version',
  },
  finding: {
    missing: '{key} takes its value from {detail}.',
    badValue: 'The client does not accept “{detail}” for {key}.',
    quotedValue: 'The quotes are part of the value, so {key} is {detail}. It needs to stand without them.',
    trailingComment: 'The comment is part of the value, so {key} is “{detail}”. It needs a line of its own.',
    idempotenceNeedsAcks: 'Idempotence and transactions need acks=all, but acks is {detail}.',
    idempotenceNeedsRetries: 'Idempotence and transactions need retries above 0.',
    tooManyInFlight:
      '{key} is {detail}, but idempotence allows at most 5. From Java client 4.0 on, only enable.idempotence=false lifts that.',
    transactionNeedsIdempotence: 'A transactional.id needs idempotence, but enable.idempotence is false.',
    deliveryTimeoutTooShort: '{key} must be at least {detail}, the sum of linger.ms and request.timeout.ms.',
    deliveryTimeoutBelowLinger: '{key} must be above linger.ms, which is {detail}.',
    deliveryTimeoutAboveTransaction: '{key} may not exceed transaction.timeout.ms, which is {detail}.',
    transactionNeedsExactlyOnce:
      'Kafka Streams begins no transaction while {key} is at_least_once, so a producer with a transactional.id cannot send.',
    removedValue: 'Kafka Streams 4.0 removed {key}={detail}.',
    unknownProperty: 'librdkafka does not know {key}, and stops at an unknown key.',
    notRead: '{key} never reaches the client. The key that does is {detail}.',
    otherClient: '{key} is librdkafka’s name. This client reads {detail}.',
    topicSetting: '{key} belongs on the topic or the broker. A producer ignores it.',
    overridden: '{key} is overridden by line {detail}.',
    forced: '{key} is overruled: the framework sets it itself ({detail}).',
    behindBom:
      '{key} follows a byte order mark, which Java reads as part of the key. Save the file without one.',
    noTransaction: '{key} covers only sends on a transaction(), and this file begins none.',
    idempotenceSilentlyOff: '{key}={detail} silently switches off the idempotence that Java has by default.',
    idempotenceBug: 'In {detail}, a bug leaves the default idempotence off.',
    frameworkAcks: 'This framework sets acks=1 unless told otherwise, whatever Kafka’s default.',
    frameworkIdempotenceOff: 'Kafka Connect switches idempotence off unless told otherwise.',
    canReorder: 'With several requests in flight and no idempotence, a retry can also change the order.',
    kafkajsIdempotence:
      'In KafkaJS, idempotence holds only if each send() is awaited, goes to one fixed partition, and a new producer follows any error.',
    matchedByEnding:
      'These are the application’s own keys, matched by their endings. It is assumed that its code passes them on.',
    transactionNeedsCode:
      'The code must send inside transactions, each instance with an id of its own. A crash just after a commit can still repeat one.',
    workerMustAgree:
      'The connector is accepted only if it supports this and the workers have exactly.once.source.support=enabled.',
    frameworkResends: 'The connector may send a failed message anew; idempotence does not cover that.',
  },
  fix: {
    title: 'Smallest fix',
    gives: 'Gives: {guarantee}',
    apply: 'Apply and check again',
  },
  proof: {
    title: 'Proof',
    run: 'Run the proof',
    again: 'Run again',
    configured: 'As configured',
    fixed: 'With the fix',
    clock: '{title}: {real} away, run as {run}',
    waiting: 'Not run yet',
    standIn:
      'The runs use KafkaJS with equivalent settings. A clean run shows only that this fault was survived.',
    noEquivalent: 'No equivalent: {keys}.',
    shortened: 'Set by the lab, to keep runs short: {keys}.',
    kind: {
      producer: 'Smallest fault',
      replicas: 'One replica left',
      aborted: 'Aborted transaction',
      consumer: 'Consumer crash',
      outage: 'Outage',
    },
    fault: {
      unconfirmed: 'One request is lost on its way to the broker.',
      noRetries: 'One request is lost on its way to the broker.',
      leaderOnly: 'The leader crashes after a write, before its followers have it.',
      retryDuplicates: 'The broker stores a transfer, and its ack is lost.',
      restartDuplicates: 'The producer crashes after a write, and its successor sends that transfer again.',
      replicas:
        'With min.insync.replicas=1 the followers stop, then the leader is lost. An unclean election stands for its lost disk.',
      aborted: 'The application aborts a transaction whose records are already in the log.',
      consumer: 'The consumer crashes after a booking, before its commit.',
      outage:
        'No broker can be reached. The clock is scaled so that the client’s limit falls where the run’s producer gives up.',
    },
    cure: {
      producer:
        'With acks=all and idempotence, the client can retry safely. The price: each ack waits for the followers.',
      transaction: 'In a transaction the first copy is aborted, and read_committed readers never see it.',
      replicas:
        'On the topic: replication.factor=3 and min.insync.replicas=2. The price: writes stop while two of three brokers are down.',
      aborted: 'Every consumer of this topic needs isolation.level=read_committed.',
      consumer:
        'No setting cures this. In the code: store the transfer’s id with the booking, and skip an id that is there.',
      outage:
        'Let the client keep trying for longer than the outage. The price: errors are reported later, and unsent messages pile up.',
      patient: 'Three minutes need no change.',
    },
  },
  report: {
    title: 'Configuration check',
    export: 'Export report',
    value: 'Value',
    origin: 'Origin',
  },
} as const;
