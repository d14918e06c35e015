import { both, placeOf, type WrittenLesson } from './parts';

export const ordering: WrittenLesson = {
  title: both('Order', 'Die Reihenfolge'),
  summary: both(
    'A retry falls behind the sends that came after it.',
    'Ein Retry fällt hinter spätere Nachrichten zurück.',
  ),
  takeaway: both(
    'Kafka keeps the order in which messages reach a partition, and retries can change that order. Wait for each send, or use a client whose idempotence keeps it, such as Java’s.',
    'Kafka bewahrt die Reihenfolge, in der Nachrichten eine Partition erreichen, und Retries können sie ändern. Abhilfe: jedes send() abwarten oder einen Client nutzen, dessen Idempotenz die Reihenfolge wahrt, etwa den Java-Client.',
  ),
  settings: ['awaitEachSend', 'retries', 'enable.idempotence'],
  steps: [
    {
      ...placeOf(2),
      lead: both(
        'Sends overlap, and the request for transfer 2 is lost.',
        'Die Anwendung sendet, ohne auf Acks zu warten. Der Request für Überweisung 2 geht verloren.',
      ),
      scenario: {
        producer: { 'retry.backoff.ms': 1000 },
        application: { messages: 5, intervalMs: 300, awaitEachSend: false },
        faults: [{ kind: 'lose-request', message: 2 }],
        expect: { log: { reordered: [2] } },
      },
      claims: { fate: 'reordered', attempts: 2, allCopies: 5 },
      explanation: both(
        'While transfer 2 waits for its retry, later ones go through. Nothing is lost or doubled, but a withdrawal can now come before the deposit that covers it.',
        'Während Überweisung 2 auf ihren Retry wartet, gehen spätere durch. Nichts fehlt, nichts ist doppelt, aber eine Abbuchung kann nun vor der Einzahlung stehen, die sie deckt.',
      ),
      notes: both(
        'In Java this needs idempotence off and more than one request in flight. Order exists only within a partition, so related transfers need the same key.',
        'In Java setzt das voraus, dass Idempotenz aus ist und mehr als ein Request unterwegs sein darf. Eine Reihenfolge gibt es nur je Partition: Zusammengehöriges braucht denselben Key.',
      ),
    },
    {
      ...placeOf(2),
      lead: both(
        'Same loss, but each send is awaited.',
        'Derselbe Verlust, aber jedes send() wird abgewartet.',
      ),
      change: { application: { awaitEachSend: true }, expect: { log: {} } },
      claims: { fate: 'once', attempts: 2, offset: 1 },
      explanation: both(
        'Transfer 3 is not sent until 2 is acknowledged, so nothing can overtake. The price is one round trip for each send.',
        'Überweisung 3 wird erst gesendet, wenn 2 bestätigt ist, also kann nichts überholen. Der Preis ist ein Roundtrip je send().',
      ),
      notes: both(
        'The Java client needs no waiting: with idempotence it keeps the order with up to five requests in flight. KafkaJS, which runs here, keeps it neither with idempotence nor with one request in flight. That is the client’s doing, not Kafka’s.',
        'Der Java-Client muss nicht warten: Mit Idempotenz hält er die Reihenfolge bei bis zu fünf offenen Requests. KafkaJS, das hier läuft, hält sie weder mit Idempotenz noch mit nur einem offenen Request. Das liegt am Client, nicht an Kafka.',
      ),
    },
  ],
};
