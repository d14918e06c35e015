import {
  both,
  HOW_OFTEN,
  IDEMPOTENT,
  IN_THE_LOG,
  numbers,
  option,
  paced,
  TRANSACTIONAL,
  type WrittenLesson,
} from './parts';

const ALL_BOOKINGS = {
  question: both('How many of the six are booked?', 'Wie viele der sechs werden gebucht?'),
  message: 2,
  measure: 'allBookings',
  options: numbers('# transfers', '# Überweisungen', 3, 5, 6),
} as const;

export const transactions: WrittenLesson = {
  title: both('Transactions', 'Transaktionen'),
  summary: both(
    'All or nothing across partitions, for those who ask for it.',
    'Alles oder nichts über Partitionen hinweg, wenn man danach fragt.',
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
        'Zwei Transaktionen schreiben je drei Überweisungen in zwei Partitionen. Die erste bricht ab.',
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
        'Both transactions commit, in a single partition.',
        'Beide Transaktionen committen, in nur einer Partition.',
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

export const zombies: WrittenLesson = {
  title: both('Zombies and fencing', 'Zombies und Fencing'),
  summary: both(
    'A producer that was given up for dead wakes again.',
    'Ein totgeglaubter Producer wacht wieder auf.',
  ),
  takeaway: both(
    'A successor with the same transactional.id raises the epoch, and the broker turns the old instance away. So the id must survive a restart, and no two live instances may share it.',
    'Ein Nachfolger mit derselben transactional.id erhöht die Epoch, und der Broker weist die alte Instanz ab. Die ID muss also den Neustart überdauern, und zwei aktive Instanzen dürfen sie nicht teilen.',
  ),
  settings: ['enable.idempotence', 'transactional.id'],
  steps: [
    {
      lead: both(
        'The producer freezes before transfer 3. A successor sends it, then the old one wakes.',
        'Der Producer friert vor Überweisung 3 ein. Ein Nachfolger sendet sie, dann erwacht der alte.',
      ),
      question: IN_THE_LOG,
      scenario: paced({
        producer: IDEMPOTENT,
        application: { messages: 6, transactionSize: 3 },
        faults: [{ kind: 'zombie-producer', message: 3 }],
        expect: { log: { duplicated: [3] } },
      }),
      message: 3,
      measure: 'copies',
      options: HOW_OFTEN,
      claims: { copies: 2, producerIds: 2, zombie: 'wrote' },
      picture: 'memory',
      explanation: both(
        'Both are idempotent, each under its own producer id. Nothing tells the broker that one replaces the other, so it takes both writes.',
        'Beide sind idempotent, jeder unter seiner eigenen Producer-ID. Nichts sagt dem Broker, dass einer den anderen ersetzt, also nimmt er beides an.',
      ),
      notes: both(
        'A long garbage collection or a paused virtual machine makes such a zombie.',
        'Eine lange Garbage Collection oder eine angehaltene virtuelle Maschine erzeugt einen solchen Zombie.',
      ),
    },
    {
      lead: both('Now both use the same transactional.id.', 'Nun nutzen beide dieselbe transactional.id.'),
      question: both('What happens when the old one wakes?', 'Was geschieht, wenn der alte erwacht?'),
      change: { producer: TRANSACTIONAL, expect: { log: {} } },
      message: 3,
      measure: 'zombie',
      options: [
        option('wrote', 'It writes a duplicate', 'Er schreibt ein Duplikat'),
        option('fenced', 'It is turned away', 'Er wird abgewiesen'),
      ],
      claims: { zombie: 'fenced', copies: 1, allCopies: 6 },
      explanation: both(
        'When the successor starts, Kafka aborts the open transaction and raises the epoch. The zombie still has the old epoch, so its write is refused. Each transfer is committed once.',
        'Beim Start des Nachfolgers bricht Kafka die offene Transaktion ab und erhöht die Epoch. Der Zombie hat noch die alte, sein Schreiben wird abgelehnt. Jede Überweisung ist einmal committet.',
      ),
      notes: both(
        'A random id at each start switches this fencing off. In read-process-write, clients since Kafka 2.5 can fence through the consumer group instead.',
        'Eine zufällige ID bei jedem Start schaltet dieses Fencing ab. Bei Read-Process-Write können Clients seit Kafka 2.5 stattdessen über die Consumer Group fencen.',
      ),
    },
  ],
};
