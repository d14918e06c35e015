import { both, numbers, paced, TRANSACTIONAL, type WrittenLesson } from './parts';

const ALL_BOOKINGS = {
  question: both('How many of the six are booked?', 'Wie viele der sechs werden gebucht?'),
  message: 2,
  measure: 'allBookings',
  options: numbers('# transfers', '# Überweisungen', 3, 5, 6),
} as const;

export const transactions: WrittenLesson = {
  title: both('Transactions', 'Transaktionen'),
  summary: both(
    'All or nothing across partitions, if the consumer plays along.',
    'Alles oder nichts über Partitionen hinweg, sofern der Consumer mitspielt.',
  ),
  takeaway: both(
    'An abort deletes nothing. A marker in each partition says how the transaction ended, and only a read_committed consumer heeds it.',
    'Ein Abbruch löscht nichts. Ein Marker in jeder Partition sagt, wie die Transaktion endete, und nur ein Consumer mit read_committed beachtet ihn.',
  ),
  settings: ['transactionSize', 'partitions', 'isolation.level'],
  steps: [
    {
      ...ALL_BOOKINGS,
      lead: both(
        'Two transactions write three transfers each, to two partitions. The first is aborted.',
        'Zwei Transaktionen schreiben je drei Überweisungen in zwei Partitionen. Die erste wird abgebrochen.',
      ),
      scenario: paced({
        topic: { partitions: 2 },
        producer: TRANSACTIONAL,
        application: { messages: 6, transactionSize: 3, keys: 0 },
        consumer: {},
        faults: [{ kind: 'abort-transaction', message: 2 }],
        expect: { log: { aborted: [1, 2, 3] }, ledger: {} },
      }),
      claims: { allBookings: 3, allOffsets: 10, allMarkers: 4 },
      explanation: both(
        'All six were written, but only three count. Each partition got an abort marker, and a read_committed consumer skips transfers 1 to 3, wherever they lie.',
        'Alle sechs wurden geschrieben, nur drei zählen. Jede Partition hat einen Abort-Marker erhalten, und mit read_committed überspringt der Consumer die Überweisungen 1 bis 3, wo immer sie liegen.',
      ),
      notes: both(
        'Switch the isolation level above the log to show both readers. While a transaction is open, read_committed waits at the last stable offset.',
        'Über dem Log das Isolation Level umschalten, um beide Sichten zu zeigen. Solange eine Transaktion offen ist, wartet read_committed am Last Stable Offset.',
      ),
    },
    {
      ...ALL_BOOKINGS,
      lead: both(
        'The same abort, read with read_uncommitted.',
        'Derselbe Abbruch, gelesen mit read_uncommitted.',
      ),
      change: {
        consumer: { 'isolation.level': 'read_uncommitted' },
        expect: { log: { aborted: [1, 2, 3] }, ledger: { phantom: [1, 2, 3] } },
      },
      claims: { allBookings: 6, allCopies: 3 },
      explanation: both(
        'This consumer gets every record, aborted or not, and books 300 EUR that were never committed. read_uncommitted is the Java consumer’s default.',
        'Dieser Consumer erhält jede Nachricht, ob abgebrochen oder nicht, und bucht 300 EUR, die nie committet wurden. read_uncommitted ist der Default des Java-Consumers.',
      ),
      notes: both(
        'The producer’s team cannot enforce this setting. librdkafka and KafkaJS default to read_committed.',
        'Das Team des Producers kann diese Einstellung nicht erzwingen. librdkafka und KafkaJS nutzen standardmäßig read_committed.',
      ),
    },
    {
      lead: both(
        'Two transactions of three transfers each commit, in a single partition.',
        'Zwei Transaktionen mit je drei Überweisungen werden committet, in nur einer Partition.',
      ),
      question: both('Which offset does transfer 4 get?', 'Welchen Offset bekommt Überweisung 4?'),
      change: { topic: { partitions: 1 }, faults: [], expect: { log: {}, ledger: {} } },
      message: 4,
      measure: 'offset',
      options: numbers('Offset #', 'Offset #', 3, 4, 5),
      claims: { offset: 4, allMarkers: 2, allOffsets: 8 },
      explanation: both(
        'Transfers 1 to 3 take offsets 0 to 2, and their commit marker takes 3. No application gets a marker, so its offsets skip. A gap is not a loss.',
        'Die Überweisungen 1 bis 3 belegen die Offsets 0 bis 2, ihr Commit-Marker die 3. Marker erreichen keine Anwendung, deshalb springen die Offsets. Eine Lücke ist kein Verlust.',
      ),
      notes: both(
        'Markers are also why some tools show a lag of 1 that never goes away.',
        'Wegen der Marker zeigen manche Werkzeuge auch einen Lag von 1, der nie verschwindet.',
      ),
    },
  ],
};
