export const cost = {
  title: 'What it costs',
  messageSize: '{bytes, number}-byte messages',
  transaction: 'Transaction of {size, number}',
  conditions:
    '{roundTripMs, number} ms round trip, {sendsAtOnce, plural, one {# send} other {# sends}} at once, each with {batchSize, plural, one {# message} other {# messages}} of {bytes, number} bytes',
  control: { roundTripMs: 'Round trip, ms', batchSize: 'Batch', sendsAtOnce: 'Sends at once' },
  column: {
    ratio: 'Throughput',
    ratioNote: 'acks=all = 1; median and range',
    perSecond: 'Messages/s',
    latency: 'Latency, ms',
    latencyNote: 'p50 to p99',
    requests: 'Requests',
    bytes: 'Bytes',
    perMessageShort: '/msg',
  },
  origin: {
    measured:
      'Measured on {date}: {client}, {kafka}, {cores, number} cores of {cpu} ({platform}), load {load, number}, {rounds, number} rounds.',
    shipped:
      'Timings are shipped, not measured here: {client}, {kafka}, {cores, number} cores of {cpu} ({platform}), load {load, number}, {rounds, number} rounds on {date}.',
  },
  busy: 'That machine was overloaded, which distorts every figure.',
  localKafka: 'Apache Kafka {version} on the same machine',
  externalKafka: 'an external Kafka cluster',
  noTiming:
    'Timings come only from real Kafka: start acklab with --cluster local. Shipped ones exist for a round trip of {roundTripMs} ms, a batch of {batchSize} and {sendsAtOnce} sends at once.',
  counted: 'Requests and bytes were counted here ({cluster}).',
  notMeasured: 'No timings yet for these conditions.',
  ownClient:
    'They hold for this client only: with idempotence KafkaJS keeps one request in flight, Java five.',
  noAck: 'With acks=0, send() resolves before the broker has the message.',
  noAckShort: 'no ack',
  tooLong: 'one transaction would take too long',
  measure: 'Measure',
  cancel: 'Cancel',
  progress: '{round, plural, =0 {Warming up} other {Round # of {rounds, number}}}',
} as const;
