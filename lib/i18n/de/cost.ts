import type { cost as english } from '../en/cost';
import type { Texts } from '../texts';

export const cost: Texts<typeof english> = {
  title: 'Was es kostet',
  messageSize: '{bytes, number} Bytes je Nachricht',
  transaction: 'Transaktion zu {size, number}',
  conditions:
    '{roundTripMs, number} ms Roundtrip, {sendsAtOnce, number} × send() zugleich, je {batchSize, plural, one {# Nachricht} other {# Nachrichten}} zu {bytes, number} Bytes',
  control: { roundTripMs: 'Roundtrip, ms', batchSize: 'Batch', sendsAtOnce: 'send() zugleich' },
  column: {
    ratio: 'Durchsatz',
    ratioNote: 'acks=all = 1; Median und Spanne',
    perSecond: 'Nachr./s',
    latency: 'Latenz, ms',
    latencyNote: 'p50 bis p99',
    requests: 'Requests',
    bytes: 'Bytes',
    perMessageShort: '/Nachr.',
  },
  origin: {
    measured:
      'Gemessen am {date}: {client}, {kafka}, {cores, number} Kerne {cpu} ({platform}), Last {load, number}, {rounds, number} Runden.',
    shipped:
      'Zeiten mitgeliefert, nicht hier gemessen: {client}, {kafka}, {cores, number} Kerne {cpu} ({platform}), Last {load, number}, {rounds, number} Runden am {date}.',
  },
  busy: 'Der Rechner war überlastet, was jede Zahl verzerrt.',
  localKafka: 'Apache Kafka {version} auf demselben Rechner',
  externalKafka: 'ein externer Kafka-Cluster',
  noTiming:
    'Zeiten liefert nur echtes Kafka: acklab mit --cluster local starten. Mitgeliefert sind sie für {roundTripMs} ms Roundtrip, Batch {batchSize} und {sendsAtOnce} × send() zugleich.',
  counted: 'Requests und Bytes wurden hier gezählt ({cluster}).',
  notMeasured: 'Für diese Bedingungen ist noch nichts gemessen.',
  ownClient: 'Sie gelten nur für diesen Client: Mit Idempotenz hält KafkaJS einen Request offen, Java fünf.',
  noAck: 'Mit acks=0 kehrt send() zurück, bevor der Broker die Nachricht hat.',
  noAckShort: 'kein Ack',
  tooLong: 'eine Transaktion dauert zu lange',
  measure: 'Messen',
  cancel: 'Abbrechen',
  progress: '{round, plural, =0 {Aufwärmen} other {Runde # von {rounds, number}}}',
};
