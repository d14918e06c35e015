import { both, IDEMPOTENT, numbers, option, TRANSACTIONAL, type WrittenLesson } from './parts';

// Kafka itself takes five either way, so this asks about the client by name.
const IN_FLIGHT = {
  question: both(
    'How many requests does KafkaJS keep in flight at once?',
    'Wie viele Requests hält KafkaJS gleichzeitig offen?',
  ),
  message: 3,
  measure: 'mostInFlight',
  options: [option(1, 'Only one', 'Nur einen'), option(2, 'Two', 'Zwei'), option(5, 'All five', 'Alle fünf')],
  picture: 'flow',
} as const;

const OFFSETS = {
  question: both(
    'How many offsets do the ten transfers take?',
    'Wie viele Offsets belegen die zehn Überweisungen?',
  ),
  message: 3,
  measure: 'allOffsets',
  options: numbers('# offsets', '# Offsets', 10, 11, 20),
} as const;

export const price: WrittenLesson = {
  title: both('“Idempotence is nearly free”', '„Idempotenz ist fast gratis“'),
  summary: both(
    'What each guarantee costs, counted on the wire.',
    'Was jede Garantie kostet, im Netzverkehr gezählt.',
  ),
  takeaway: both(
    'Idempotence adds no request to a send, but KafkaJS then keeps only one in flight for each broker. Transactions cost for each commit, so their price depends on their size.',
    'Idempotenz braucht beim Senden keinen zusätzlichen Request, aber KafkaJS hält dann je Broker nur einen offen. Transaktionen kosten je Commit, ihr Preis hängt also von ihrer Größe ab.',
  ),
  settings: ['enable.idempotence', 'transactional.id', 'transactionSize'],
  steps: [
    {
      ...IN_FLIGHT,
      lead: both(
        'Five sends start together, on a slow network.',
        'Fünf send()-Aufrufe starten zugleich, das Netz ist langsam.',
      ),
      scenario: {
        network: { latencyMs: 300 },
        producer: { 'request.timeout.ms': 10_000 },
        application: { messages: 5, awaitEachSend: false },
        expect: { log: {} },
      },
      claims: { mostInFlight: 5, allCopies: 5 },
      explanation: both(
        'Even with acks=all the producer does not wait for one ack before it sends the next request. All five share one round trip.',
        'Auch mit acks=all wartet der Producer nicht auf ein Ack, bevor er den nächsten Request sendet. Alle fünf teilen sich einen Roundtrip.',
      ),
      notes: both(
        'This lesson counts and does not time: the embedded cluster says nothing about speed. Timings from Apache Kafka are on the What-if page.',
        'Diese Lektion zählt nur, sie misst keine Zeit: Der eingebettete Cluster sagt nichts über Tempo. Zeiten von Apache Kafka stehen auf der Seite „Was wäre wenn“.',
      ),
    },
    {
      ...IN_FLIGHT,
      lead: both(
        'The same five sends, from idempotent KafkaJS.',
        'Dieselben fünf Aufrufe, nun mit Idempotenz in KafkaJS.',
      ),
      change: { producer: IDEMPOTENT, expect: { log: {} } },
      claims: { mostInFlight: 1, attempts: 1, allCopies: 5 },
      explanation: both(
        'That is a lock in KafkaJS, not a rule of Kafka: five round trips instead of one, with no extra request. Kafka allows five idempotent requests in flight, and the Java client uses them.',
        'Das ist eine Sperre in KafkaJS, keine Regel von Kafka: fünf Roundtrips statt einem, ohne zusätzlichen Request. Kafka erlaubt mit Idempotenz fünf offene Requests, und der Java-Client nutzt sie.',
      ),
      notes: both(
        'An application that awaits each send pays nothing here. Never quote this price for a Java service.',
        'Wer jedes send() abwartet, zahlt hier nichts. Dieser Preis gilt nie für einen Java-Dienst.',
      ),
    },
    {
      ...OFFSETS,
      lead: both(
        'Each transfer gets a transaction of its own.',
        'Jede Überweisung erhält eine eigene Transaktion.',
      ),
      scenario: {
        network: { latencyMs: 20 },
        producer: TRANSACTIONAL,
        application: { transactionSize: 1 },
        expect: { log: {} },
      },
      claims: { allOffsets: 20, allMarkers: 10 },
      picture: 'flow',
      explanation: both(
        'Every commit writes a marker into the partition. KafkaJS also tells the coordinator of the partition, and asks it to commit: several round trips for each transfer. With transaction protocol 2, the Java client leaves the telling to the broker.',
        'Jeder Commit schreibt einen Marker in die Partition. Zudem meldet KafkaJS dem Koordinator die Partition und bittet um den Commit: mehrere Roundtrips je Überweisung. Mit Transaktionsprotokoll 2 überlässt der Java-Client die Meldung dem Broker.',
      ),
      notes: both(
        'Where transactions are said to be slow, look at their size first.',
        'Wo Transaktionen als langsam gelten, lohnt zuerst der Blick auf ihre Größe.',
      ),
    },
    {
      ...OFFSETS,
      lead: both('Now all ten share one transaction.', 'Nun teilen sich alle zehn eine Transaktion.'),
      change: { application: { transactionSize: 10 }, expect: { log: {} } },
      claims: { allOffsets: 11, allMarkers: 1 },
      explanation: both(
        'One marker and one commit serve all ten. The larger the transaction, the less it costs for each transfer, and the longer a read_committed consumer waits for the first.',
        'Ein Marker und ein Commit genügen für alle zehn. Je größer die Transaktion, desto weniger kostet sie je Überweisung, und desto länger wartet ein Consumer mit read_committed auf die erste.',
      ),
      notes: both(
        'No single percentage is honest for transactions. Ask how many messages share a commit.',
        'Für Transaktionen gibt es keinen ehrlichen Prozentwert. Entscheidend ist, wie viele Nachrichten sich einen Commit teilen.',
      ),
    },
  ],
};
