import { type Asked, bookingsOf, both, IDEMPOTENT, option, paced, type WrittenLesson } from './parts';

const ALL_BOOKINGS = {
  question: both('How many of the six are booked?', 'Wie viele der sechs werden gebucht?'),
  message: 1,
  measure: 'allBookings',
  options: [
    option(0, 'None', 'Keine'),
    option(1, 'Only the last', 'Nur die letzte'),
    option(6, 'All six', 'Alle sechs'),
  ],
} satisfies Asked;

export const latest: WrittenLesson = {
  title: both('Starting at latest', 'Start bei latest'),
  summary: both(
    'Where a group begins while it has no commit.',
    'Wo eine Gruppe beginnt, solange sie keinen Commit hat.',
  ),
  takeaway: both(
    'auto.offset.reset decides whenever a partition has no committed offset, also after a crash before the first commit. Where every transfer counts, set earliest.',
    'auto.offset.reset entscheidet, solange eine Partition keinen committeten Offset hat, auch nach einem Absturz vor dem ersten Commit. Wo jede Überweisung zählt, gehört earliest hin.',
  ),
  settings: ['auto.offset.reset', 'start', 'commit'],
  steps: [
    {
      ...ALL_BOOKINGS,
      lead: both(
        'Six transfers are in the log. Then a new consumer group starts, at latest.',
        'Sechs Überweisungen stehen im Log. Dann startet eine neue Consumer Group, bei latest.',
      ),
      // Three to a batch, so that some are waiting at a crash however soon the successor is in.
      scenario: paced({
        producer: IDEMPOTENT,
        application: { messages: 6, batchSize: 3, intervalMs: 1200 },
        consumer: { 'auto.offset.reset': 'latest', start: 'after-producer', bookingMs: 300 },
        expect: { log: {}, ledger: { lost: [1, 2, 3, 4, 5, 6] } },
      }),
      claims: { allBookings: 0, allCopies: 6 },
      picture: 'group',
      explanation: both(
        'The group has no committed offset, so it begins at the end of the log and waits for the next transfer. All six are safe in Kafka, and nobody gets an error.',
        'Die Gruppe hat keinen committeten Offset, beginnt also am Ende des Logs und wartet auf die nächste Überweisung. Alle sechs liegen sicher in Kafka, und niemand erhält einen Fehler.',
      ),
      notes: both(
        'latest is the default of the Java client, librdkafka and KafkaJS, where it is called fromBeginning: false. A renamed group.id is a new group too.',
        'latest ist der Default im Java-Client, in librdkafka und in KafkaJS, wo es fromBeginning: false heißt. Auch eine umbenannte group.id ist eine neue Gruppe.',
      ),
    },
    {
      ...ALL_BOOKINGS,
      lead: both(
        'The group is up before the first transfer is sent.',
        'Die Gruppe läuft schon, bevor die erste Überweisung gesendet wird.',
      ),
      change: { consumer: { start: 'live' }, expect: { log: {}, ledger: {} } },
      claims: { allBookings: 6, allUnbooked: 0 },
      picture: 'group',
      explanation: both(
        'The log was empty, so its end was also its beginning. This is why latest passes most tests: the consumer is started first.',
        'Das Log war leer, sein Ende also auch sein Anfang. Darum besteht latest die meisten Tests: Der Consumer wird zuerst gestartet.',
      ),
      notes: both(
        'Here the producer waits until the consumer is fetching. A process that has started, but has no partition yet, is not enough.',
        'Hier wartet der Producer, bis der Consumer liest. Ein Prozess, der gestartet ist, aber noch keine Partition hat, genügt nicht.',
      ),
    },
    {
      ...bookingsOf(3),
      lead: both(
        'The consumer books and commits transfer 1. It books transfer 2, and crashes before that commit.',
        'Der Consumer bucht und committet Überweisung 1. Er bucht Überweisung 2 und stürzt vor deren Commit ab.',
      ),
      change: {
        faults: [{ kind: 'crash-consumer', message: 2, when: 'before-commit' }],
        expect: { log: {}, ledger: { duplicated: [2] } },
      },
      claims: { bookings: 1, allUnbooked: 0 },
      picture: 'group',
      explanation: both(
        'There is a committed offset, so latest plays no part. The successor begins at transfer 2, books it a second time, and goes on with transfer 3.',
        'Es gibt einen committeten Offset, latest spielt also keine Rolle. Der Nachfolger beginnt bei Überweisung 2, bucht sie ein zweites Mal und fährt mit Überweisung 3 fort.',
      ),
      notes: both(
        'Many expect latest to jump to the end at every start. The long gap on the simulated clock is session.timeout.ms: the group waits 30 s for a dead KafkaJS member.',
        'Viele erwarten, dass latest bei jedem Start ans Ende springt. Die lange Lücke auf der simulierten Uhr ist session.timeout.ms: Auf ein totes KafkaJS-Mitglied wartet die Gruppe 30 s.',
      ),
    },
    {
      ...bookingsOf(3),
      lead: both(
        'It crashes one transfer earlier: before its very first commit.',
        'Er stürzt eine Überweisung früher ab: vor seinem allerersten Commit.',
      ),
      change: {
        faults: [{ kind: 'crash-consumer', message: 1, when: 'before-commit' }],
        expect: { log: {}, ledger: { lost: 'any' } },
      },
      claims: { bookings: 0, copies: 1 },
      picture: 'group',
      explanation: both(
        'Kafka never learnt where the first member began. Its successor finds no commit either, and starts at what is the end by then. Everything in between is never booked.',
        'Kafka hat nie erfahren, wo das erste Mitglied begann. Auch sein Nachfolger findet keinen Commit und beginnt dort, wo inzwischen das Ende ist. Alles dazwischen wird nie gebucht.',
      ),
      notes: both(
        'The consumer was up first and commits after booking, and still it loses. Offsets are kept for each partition, so a quiet one can stay open to this for a long time.',
        'Der Consumer lief zuerst und committet nach der Buchung, und trotzdem verliert er. Offsets gelten je Partition, eine ruhige kann dafür also lange anfällig bleiben.',
      ),
    },
    {
      ...bookingsOf(3),
      lead: both('The same crash, with earliest.', 'Derselbe Absturz, mit earliest.'),
      change: {
        consumer: { 'auto.offset.reset': 'earliest' },
        expect: { log: {}, ledger: { duplicated: [1] } },
      },
      claims: { bookings: 1, allUnbooked: 0 },
      picture: 'group',
      explanation: both(
        'Without a commit the successor starts at the beginning of the log. Nothing is lost. Transfer 1 is booked twice, as after any crash between booking and commit.',
        'Ohne Commit beginnt der Nachfolger am Anfang des Logs. Nichts geht verloren. Überweisung 1 wird doppelt gebucht, wie nach jedem Absturz zwischen Buchung und Commit.',
      ),
      notes: both(
        'The price: a new group reads all that the topic still holds. A business id makes that harmless.',
        'Der Preis: Eine neue Gruppe liest alles, was das Topic noch enthält. Eine fachliche ID macht das harmlos.',
      ),
    },
  ],
};
