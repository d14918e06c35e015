import { both, HOW_OFTEN, howOftenBooked, IDEMPOTENT, numbers, paced, type WrittenLesson } from './parts';

const CRASH_AT_4 = {
  producer: IDEMPOTENT,
  application: { messages: 6 },
  faults: [{ kind: 'crash-consumer', message: 4 }],
};
const BOOKINGS_OF_4 = {
  question: howOftenBooked(4),
  message: 4,
  measure: 'bookings',
  options: HOW_OFTEN,
} as const;
const OUTPUT_OF_4 = {
  question: both('How often is shipment 4 in the output?', 'Wie oft steht Lieferung 4 im Output?'),
  message: 4,
  measure: 'outputCopies',
  options: HOW_OFTEN,
} as const;

export const consumerCommit: WrittenLesson = {
  title: both('When the consumer commits', 'Wann der Consumer committet'),
  summary: both(
    'The log is perfect, and the account is still wrong.',
    'Das Log ist fehlerfrei, das Konto trotzdem falsch.',
  ),
  takeaway: both(
    'Booking and committing are two steps, and a crash can fall between them. Commit first and risk a loss, or book first and risk a duplicate.',
    'Buchen und Committen sind zwei Schritte, und ein Absturz kann dazwischenfallen. Erst committen riskiert einen Verlust, erst buchen ein Duplikat.',
  ),
  steps: [
    {
      ...BOOKINGS_OF_4,
      lead: both(
        'The consumer commits transfer 4, then crashes.',
        'Der Consumer committet Überweisung 4 und stürzt ab.',
      ),
      scenario: paced({
        ...CRASH_AT_4,
        consumer: { commit: 'before' },
        expect: { log: {}, ledger: { lost: [4] } },
      }),
      claims: { bookings: 0, copies: 1, offset: 3 },
      picture: 'flow',
      explanation: both(
        'The committed offset says where a successor begins. It already points past transfer 4, so nobody books it, although it is safe in the log.',
        'Der committete Offset sagt, wo ein Nachfolger beginnt. Er zeigt schon hinter Überweisung 4. Niemand bucht sie, obwohl sie sicher im Log steht.',
      ),
      notes: both(
        'This is at-most-once. What is committed is the next offset to read: transfer 4 lies at offset 3, and the commit says 4.',
        'Das ist At-most-once. Committet wird der nächste zu lesende Offset: Überweisung 4 liegt bei Offset 3, der Commit lautet 4.',
      ),
    },
    {
      ...BOOKINGS_OF_4,
      lead: both(
        'It books transfer 4 and crashes before the commit.',
        'Er bucht Überweisung 4 und stürzt vor dem Commit ab.',
      ),
      change: { consumer: { commit: 'after' }, expect: { log: {}, ledger: { duplicated: [4] } } },
      claims: { bookings: 2, copies: 1 },
      picture: 'flow',
      explanation: both(
        'Kafka does not know of the booking. The successor starts at the last commit, reads transfer 4 again and books it again. The idempotent producer has no say in this.',
        'Kafka weiß nichts von der Buchung. Der Nachfolger beginnt beim letzten Commit, liest Überweisung 4 erneut und bucht sie erneut. Der idempotente Producer ändert daran nichts.',
      ),
      notes: both(
        'This is at-least-once. A rebalance at the wrong moment has the same effect as the crash.',
        'Das ist At-least-once. Ein Rebalancing im falschen Moment wirkt wie der Absturz.',
      ),
    },
    {
      lead: both(
        'With auto-commit it fetches all six, books four and crashes.',
        'Mit Auto-Commit holt er alle sechs, bucht vier und stürzt ab.',
      ),
      question: both('How many bookings are there at the end?', 'Wie viele Buchungen gibt es am Ende?'),
      change: {
        consumer: { commit: 'auto', start: 'after-producer' },
        expect: { log: {}, ledger: { duplicated: [1, 2, 3, 4] } },
      },
      message: 4,
      measure: 'allBookings',
      options: numbers('# bookings', '# Buchungen', 4, 7, 10),
      claims: { allBookings: 10, allCopies: 6 },
      picture: 'flow',
      explanation: both(
        'Auto-commit commits only between batches, so nothing was committed yet. The successor starts from the beginning, and transfers 1 to 4 are booked twice.',
        'Auto-Commit committet erst zwischen zwei Batches, also war noch nichts committet. Der Nachfolger beginnt von vorn, die Überweisungen 1 bis 4 werden doppelt gebucht.',
      ),
      notes: both(
        'A synchronous Java poll loop is at-least-once too. Auto-commit can lose messages when the work goes to another thread, or with librdkafka’s default offset store.',
        'Auch eine synchrone Poll-Schleife in Java ist At-least-once. Verlieren kann Auto-Commit, wenn ein anderer Thread die Arbeit macht, oder mit dem Standard-Offset-Store von librdkafka.',
      ),
    },
  ],
};

export const readProcessWrite: WrittenLesson = {
  title: both('Read, process, write', 'Lesen, verarbeiten, schreiben'),
  summary: both(
    'A warehouse passes its shipments on to a second topic.',
    'Ein Lager meldet seine Lieferungen an ein zweites Topic.',
  ),
  takeaway: both(
    'When output and offset share one transaction, each input takes effect once inside Kafka. That is what Kafka means by exactly-once.',
    'Teilen sich Output und Offset eine Transaktion, wirkt jede Eingabe innerhalb von Kafka einmal. Das meint Kafka mit Exactly-once.',
  ),
  subject: 'stock',
  steps: [
    {
      ...OUTPUT_OF_4,
      lead: both(
        'The stock service reports shipment 4 and crashes before its commit.',
        'Der Lagerdienst meldet Lieferung 4 weiter und stürzt vor dem Commit ab.',
      ),
      scenario: paced({
        ...CRASH_AT_4,
        consumer: { output: true, deduplicate: false },
        expect: { log: {}, output: { duplicated: [4] }, ledger: { duplicated: [4] } },
      }),
      claims: { outputCopies: 2, copies: 1 },
      explanation: both(
        'The successor reads shipment 4 again and reports it again. The shop that reads the output now offers 100 units that are not on the shelf.',
        'Der Nachfolger liest Lieferung 4 erneut und meldet sie erneut. Der Shop, der den Output liest, bietet nun 100 Stück an, die nicht im Regal liegen.',
      ),
      notes: both(
        'An idempotent producer for the output does not help: the successor’s write is a new message.',
        'Ein idempotenter Producer für den Output hilft nicht: Was der Nachfolger schreibt, ist eine neue Nachricht.',
      ),
    },
    {
      ...OUTPUT_OF_4,
      lead: both(
        'Same crash at shipment 4, with report and offset in one transaction.',
        'Derselbe Absturz bei Lieferung 4, Meldung und Offset in einer Transaktion.',
      ),
      change: {
        consumer: { commit: 'transaction' },
        expect: { log: {}, output: {}, ledger: { duplicated: [4] } },
      },
      claims: { outputCopies: 1, bookings: 2 },
      explanation: both(
        'The first report is aborted with its transaction, so a read_committed reader gets only the second. But the service’s own stock book, outside Kafka, counted shipment 4 twice.',
        'Die erste Meldung wird mit ihrer Transaktion abgebrochen, mit read_committed ist nur die zweite zu sehen. Das eigene Lagerbuch des Dienstes, außerhalb von Kafka, zählt Lieferung 4 aber doppelt.',
      ),
      notes: both(
        'Kafka Streams does this with processing.guarantee=exactly_once_v2. The processing ran twice; only its result in Kafka counts once.',
        'Kafka Streams tut das mit processing.guarantee=exactly_once_v2. Die Verarbeitung lief zweimal; nur ihr Ergebnis in Kafka zählt einmal.',
      ),
    },
  ],
};

export const database: WrittenLesson = {
  title: both('The database outside', 'Die Datenbank außerhalb'),
  summary: both('Exactly-once ends where Kafka ends.', 'Exactly-once endet, wo Kafka endet.'),
  takeaway: both(
    'A Kafka transaction covers records and offsets. A booking, an e-mail or a REST call needs a business id that makes a repeat harmless.',
    'Eine Kafka-Transaktion umfasst Nachrichten und Offsets. Eine Buchung, eine E-Mail oder ein REST-Aufruf braucht eine fachliche ID, die Wiederholungen harmlos macht.',
  ),
  steps: [
    {
      ...BOOKINGS_OF_4,
      lead: both(
        'Inside a Kafka transaction, the consumer books transfer 4 and crashes.',
        'In einer Kafka-Transaktion bucht der Consumer Überweisung 4 und stürzt ab.',
      ),
      scenario: paced({
        ...CRASH_AT_4,
        consumer: { commit: 'transaction' },
        expect: { log: {}, output: {}, ledger: { duplicated: [4] } },
      }),
      claims: { bookings: 2, outputCopies: 1, copies: 1 },
      picture: 'flow',
      explanation: both(
        'Kafka aborts its own part: the output and the offset. The booking in the database stays, and the successor books again. Both topics are exact, and the account is 100 EUR off.',
        'Kafka bricht seinen Teil ab: Output und Offset. Die Buchung in der Datenbank bleibt, und der Nachfolger bucht erneut. Beide Topics stimmen, das Konto liegt 100 EUR daneben.',
      ),
      notes: both(
        'Give three answers, never one: producer to log, log to output, and the effect outside.',
        'Immer drei Antworten geben, nie eine: Producer zum Log, Log zum Output und die Wirkung außerhalb.',
      ),
    },
    {
      ...BOOKINGS_OF_4,
      lead: both(
        'Same crash, but the ledger saves the number of transfer 4.',
        'Derselbe Absturz, aber das Kontobuch speichert die Nummer von Überweisung 4.',
      ),
      change: { consumer: { deduplicate: true }, expect: { log: {}, output: {}, ledger: {} } },
      claims: { bookings: 1, outputCopies: 1 },
      picture: 'flow',
      explanation: both(
        'Transfer 4 is still delivered twice. The second time the ledger knows its number and books nothing.',
        'Überweisung 4 wird weiterhin zweimal zugestellt. Beim zweiten Mal kennt das Kontobuch ihre Nummer und bucht nichts.',
      ),
      notes: both(
        'Number and booking must be saved in one database transaction, for instance under a unique key. The cure works without a Kafka transaction too.',
        'Nummer und Buchung müssen in einer Datenbanktransaktion gespeichert werden, etwa mit einem Unique Key. Das hilft auch ohne Kafka-Transaktion.',
      ),
    },
  ],
};
