import { bookingsOf, both, copiesOf, IDEMPOTENT, paced, type WrittenLesson } from './parts';

export const outbox: WrittenLesson = {
  title: both('The dual write and the outbox', 'Dual Write und Outbox'),
  summary: both(
    'The database has the transfer. Does Kafka?',
    'Die Datenbank hat die Überweisung. Kafka auch?',
  ),
  takeaway: both(
    'An outbox turns a possible loss into a possible duplicate. A business id at the consumer then removes the duplicate.',
    'Eine Outbox macht aus einem möglichen Verlust ein mögliches Duplikat. Eine fachliche ID beim Consumer beseitigt dann das Duplikat.',
  ),
  steps: [
    {
      ...copiesOf(3),
      lead: both(
        'Transfer 3 is accepted. The service crashes before it sends it.',
        'Überweisung 3 ist angenommen. Der Dienst stürzt ab, bevor er sie sendet.',
      ),
      scenario: paced({
        producer: IDEMPOTENT,
        application: { source: 'memory', messages: 6 },
        consumer: {},
        faults: [{ kind: 'crash-producer', message: 3, when: 'before-send' }],
        expect: { log: { lost: [3] }, ledger: { lost: [3] } },
      }),
      claims: { copies: 0, attempts: 0 },
      explanation: both(
        'The customer has a confirmation, but the duty to send lived only in memory. No producer setting helps with a message that never left the process.',
        'Die Bestätigung ist erteilt, doch der Auftrag zum Senden stand nur im Arbeitsspeicher. Keine Producer-Einstellung hilft einer Nachricht, die den Prozess nie verlassen hat.',
      ),
      notes: both(
        'This is the dual write: commit to the database, then send. An unflushed producer buffer loses messages in the same way.',
        'Das ist der Dual Write: erst in die Datenbank, dann senden. Ein nicht geleerter Producer-Puffer verliert Nachrichten auf dieselbe Weise.',
      ),
    },
    {
      ...copiesOf(3),
      lead: both(
        'Same crash, but transfer 3 waits in an outbox.',
        'Derselbe Absturz, aber Überweisung 3 liegt in einer Outbox.',
      ),
      change: { application: { source: 'outbox' }, expect: { log: {}, ledger: {} } },
      claims: { copies: 1, attempts: 1 },
      explanation: both(
        'The outbox row is saved together with the transfer, in one database transaction. The successor finds it unsent and sends it.',
        'Die Zeile der Outbox wird mit der Überweisung in einer Datenbanktransaktion gespeichert. Der Nachfolger findet sie ungesendet vor und sendet sie.',
      ),
      notes: both(
        'acklab stands in for the outbox table with a list that survives the crash; no database runs.',
        'acklab ersetzt die Outbox-Tabelle durch eine Liste, die den Absturz überlebt; eine Datenbank läuft nicht.',
      ),
    },
    {
      ...bookingsOf(3),
      lead: both(
        'The service crashes after the ack, before it marks transfer 3 as sent.',
        'Der Dienst stürzt nach dem Ack ab, bevor er Überweisung 3 als gesendet markiert.',
      ),
      change: {
        faults: [{ kind: 'crash-producer', message: 3, when: 'after-success' }],
        expect: { log: { duplicated: [3] }, ledger: { duplicated: [3] } },
      },
      claims: { bookings: 2, copies: 2, producerIds: 2 },
      explanation: both(
        'Sending and marking are two writes again. The successor finds the row unmarked and sends it under a new producer id. An outbox is at-least-once.',
        'Senden und Markieren sind wieder zwei Schreibvorgänge. Der Nachfolger findet die Zeile unmarkiert und sendet sie unter neuer Producer-ID. Eine Outbox ist At-least-once.',
      ),
      notes: both(
        'Ask whether a Kafka transaction would help. It would not: the mark is outside Kafka.',
        'Fragen, ob eine Kafka-Transaktion helfen würde. Nein: Die Markierung liegt außerhalb von Kafka.',
      ),
    },
    {
      ...bookingsOf(3),
      lead: both(
        'The ledger remembers the number of transfer 3.',
        'Das Kontobuch merkt sich die Nummer von Überweisung 3.',
      ),
      change: { consumer: { deduplicate: true }, expect: { log: { duplicated: [3] }, ledger: {} } },
      claims: { bookings: 1, copies: 2 },
      picture: 'flow',
      explanation: both(
        'The outbox sees to at least one copy, and the consumer to at most one booking. Together they book the transfer once.',
        'Die Outbox sorgt für mindestens eine Kopie, der Consumer für höchstens eine Buchung. Zusammen buchen sie die Überweisung einmal.',
      ),
      notes: both(
        'The consumer’s half is also known as the inbox pattern.',
        'Der Teil beim Consumer heißt auch Inbox Pattern.',
      ),
    },
  ],
};
