import { both, copiesOf, IDEMPOTENT, paced, type WrittenLesson } from './parts';

export const lostAck: WrittenLesson = {
  title: both('The lost ack', 'Das verlorene Ack'),
  summary: both(
    'One fault, three producers: no retry, retry, idempotence.',
    'Eine Störung, drei Producer: ohne Retry, mit Retry, idempotent.',
  ),
  takeaway: both(
    'A producer cannot tell a lost request from a lost ack. Without a retry it risks a gap, with one a duplicate. Idempotence makes the retry safe.',
    'Ein Producer kann einen verlorenen Request nicht von einem verlorenen Ack unterscheiden. Ohne Retry droht eine Lücke, mit Retry ein Duplikat. Idempotenz macht den Retry sicher.',
  ),
  steps: [
    {
      ...copiesOf(3),
      lead: both('The ack for transfer 3 is lost.', 'Das Ack für Überweisung 3 geht verloren.'),
      scenario: paced({
        producer: { retries: 0 },
        consumer: {},
        faults: [{ kind: 'lose-ack', message: 3 }],
        expect: { log: { writtenDespiteError: [3] }, ledger: {} },
      }),
      claims: { copies: 1, told: 'error', attempts: 1, bookings: 1 },
      explanation: both(
        'The broker had stored the transfer before its ack was lost. The application gets an error and tells the customer that it failed. The consumer books it all the same.',
        'Der Broker hatte die Überweisung gespeichert, bevor das Ack verloren ging. Die Anwendung erhält einen Fehler und meldet „nicht ausgeführt“. Der Consumer bucht trotzdem.',
      ),
      notes: both(
        'Point at retries=0 before the vote. Afterwards ask what the customer does on seeing the error: most send the transfer again.',
        'Vor der Abstimmung auf retries=0 zeigen. Danach fragen, was die Kundschaft bei dieser Fehlermeldung tut: Die meisten überweisen noch einmal.',
      ),
    },
    {
      ...copiesOf(3),
      lead: both('Same lost ack, but the producer retries.', 'Wieder fehlt das Ack, nun mit Retry.'),
      change: { producer: { retries: 5 }, expect: { log: { duplicated: [3] }, ledger: { duplicated: [3] } } },
      claims: { copies: 2, attempts: 2, told: 'success', bookings: 2 },
      explanation: both(
        'The producer gets no ack and sends transfer 3 again. Nothing in the request marks it as a repeat, so the broker stores it a second time. Nobody sees an error, and 100 EUR too much are booked.',
        'Der Producer erhält kein Ack und sendet Überweisung 3 erneut. Nichts im Request weist sie als Wiederholung aus, also speichert der Broker sie noch einmal. Niemand sieht einen Fehler, doch 100 EUR sind zu viel gebucht.',
      ),
      notes: both(
        'This is at-least-once. The retry happens inside the client: the application called send() once and saw one success.',
        'Das ist At-least-once. Der Retry geschieht im Client: Die Anwendung hat send() einmal aufgerufen und einen Erfolg gesehen.',
      ),
    },
    {
      ...copiesOf(3),
      lead: both('Same lost ack, with an idempotent producer.', 'Wieder fehlt das Ack, nun mit Idempotenz.'),
      change: { producer: IDEMPOTENT, expect: { log: {}, ledger: {} } },
      claims: { copies: 1, attempts: 2, told: 'success', bookings: 1 },
      explanation: both(
        'The producer still sends twice. Both requests carry the same producer id and sequence number, so the broker knows the repeat, stores nothing and acknowledges the first copy.',
        'Der Producer sendet weiterhin zweimal. Beide Requests tragen dieselbe Producer-ID und Sequenznummer. Der Broker erkennt die Wiederholung, speichert nichts und bestätigt die erste Kopie.',
      ),
      notes: both(
        'Do not say exactly-once yet. This covers the client’s own retries, in one producer session and one partition.',
        'Noch nicht von Exactly-once sprechen. Abgedeckt sind die eigenen Retries des Clients, in einer Producer-Sitzung und einer Partition.',
      ),
    },
  ],
};
