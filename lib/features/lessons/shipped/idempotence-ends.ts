import { bookingsOf, both, copiesOf, IDEMPOTENT, paced, type WrittenLesson } from './parts';

export const idempotenceEnds: WrittenLesson = {
  title: both('Where idempotence ends', 'Wo Idempotenz endet'),
  summary: both(
    'A restart or the application’s own resend gets past it.',
    'Gegen einen Neustart oder erneutes Senden durch die Anwendung hilft sie nicht.',
  ),
  takeaway: both(
    'Idempotence removes the client’s own retries. Whatever the application sends again is a new message, and only a business id can expose it.',
    'Idempotenz fängt nur die Retries des Clients ab. Was die Anwendung erneut sendet, ist für Kafka eine neue Nachricht. Dieses Duplikat verrät nur eine fachliche ID.',
  ),
  settings: ['enable.idempotence', 'retries', 'deduplicate'],
  steps: [
    {
      ...copiesOf(3),
      lead: both(
        'The producer crashes before the ack for transfer 3. Its successor sends it again.',
        'Der Producer stürzt vor dem Ack für Überweisung 3 ab. Sein Nachfolger sendet sie erneut.',
      ),
      scenario: paced({
        producer: { ...IDEMPOTENT, retries: 1 },
        application: { messages: 6, onError: 'restart' },
        consumer: {},
        faults: [{ kind: 'crash-producer', message: 3 }],
        expect: { log: { duplicated: [3] }, ledger: { duplicated: [3] } },
      }),
      claims: { copies: 2, producerIds: 2, sequence: 0 },
      picture: 'memory',
      explanation: both(
        'The successor gets a new producer id and counts from 0. To the broker this is another producer’s first message, so it is stored.',
        'Der Nachfolger erhält eine neue Producer-ID und zählt ab 0. Für den Broker ist das die erste Nachricht eines anderen Producers, also speichert er sie.',
      ),
      notes: both(
        'Any killed pod can do this, if a send is under way at that moment.',
        'Das kann jedem hart beendeten Pod passieren, wenn gerade ein send() unterwegs ist.',
      ),
    },
    {
      ...copiesOf(3),
      lead: both(
        'The retries for transfer 3 run out. The application sends it with a new producer.',
        'Die Retries für Überweisung 3 sind erschöpft. Die Anwendung sendet sie mit neuem Producer.',
      ),
      change: {
        faults: [{ kind: 'lose-ack', message: 3, times: 2 }],
        expect: { log: { duplicated: [3] }, ledger: { duplicated: [3] } },
      },
      claims: { copies: 2, attempts: 3, producerIds: 2 },
      explanation: both(
        'Three attempts, two copies. The broker dropped the client’s retry, but the application’s own resend is a new message to it.',
        'Drei Versuche, zwei Kopien. Den Retry des Clients hat der Broker verworfen, doch was die Anwendung erneut sendet, ist für ihn eine neue Nachricht.',
      ),
      notes: both(
        'In Java a second send() on the same producer duplicates too. Let the client retry until delivery.timeout.ms instead of wrapping it in a loop.',
        'In Java verdoppelt auch ein zweites send() auf demselben Producer. Besser den Client bis delivery.timeout.ms wiederholen lassen, als eine Schleife darum zu bauen.',
      ),
    },
    {
      ...bookingsOf(3),
      lead: both(
        'Now the ledger remembers each transfer’s number.',
        'Nun merkt sich das Kontobuch jede Überweisungsnummer.',
      ),
      change: { consumer: { deduplicate: true }, expect: { log: { duplicated: [3] }, ledger: {} } },
      claims: { bookings: 1, copies: 2 },
      picture: 'flow',
      explanation: both(
        'The log still holds two copies. The consumer knows the second by its transfer number and books nothing. That number outlives every restart.',
        'Im Log stehen weiter zwei Kopien. Der Consumer erkennt die zweite an ihrer Überweisungsnummer und bucht nichts. Diese Nummer überlebt jeden Neustart.',
      ),
      notes: both(
        'The id must be made where the transfer is made, not when it is sent.',
        'Die ID muss dort entstehen, wo die Überweisung entsteht, nicht erst beim Senden.',
      ),
    },
  ],
};
