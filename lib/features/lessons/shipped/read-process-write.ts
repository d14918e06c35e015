import { both, CONSUMER_CRASH_AT_4, HOW_OFTEN, paced, type WrittenLesson } from './parts';

const OUTPUT_OF_4 = {
  question: both('How often is shipment 4 in the output?', 'Wie oft steht Lieferung 4 im Output?'),
  message: 4,
  measure: 'outputCopies',
  options: HOW_OFTEN,
} as const;

export const readProcessWrite: WrittenLesson = {
  title: both('Read, process, write', 'Lesen, verarbeiten, schreiben'),
  summary: both(
    'A warehouse passes its shipments on to a second topic.',
    'Ein Lager meldet seine Lieferungen an ein zweites Topic.',
  ),
  takeaway: both(
    'When output and offset share one transaction, each input takes effect once inside Kafka. That is what Kafka means by exactly-once.',
    'Werden Output und Offset in einer Transaktion committet, wirkt jede Eingabe innerhalb von Kafka einmal. Das meint Kafka mit Exactly-once.',
  ),
  subject: 'stock',
  steps: [
    {
      ...OUTPUT_OF_4,
      lead: both(
        'The stock service books and reports shipment 4, and crashes before its commit.',
        'Der Lagerdienst bucht Lieferung 4, meldet sie weiter und stürzt vor dem Commit ab.',
      ),
      scenario: paced({
        ...CONSUMER_CRASH_AT_4,
        application: { messages: 4 },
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
