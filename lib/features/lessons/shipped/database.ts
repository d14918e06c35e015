import { bookingsOf, both, CONSUMER_CRASH_AT_4, paced, type WrittenLesson } from './parts';

export const database: WrittenLesson = {
  title: both('The database outside', 'Die externe Datenbank'),
  summary: both('Exactly-once ends where Kafka ends.', 'Exactly-once endet, wo Kafka endet.'),
  takeaway: both(
    'A Kafka transaction covers records and offsets. A booking, an e-mail or a REST call needs a business id that makes a repeat harmless.',
    'Eine Kafka-Transaktion umfasst Nachrichten und Offsets. Eine Buchung, eine E-Mail oder ein REST-Aufruf braucht eine fachliche ID, die Wiederholungen harmlos macht.',
  ),
  steps: [
    {
      ...bookingsOf(4),
      lead: both(
        'Inside a Kafka transaction, the consumer books transfer 4 and crashes.',
        'In einer Kafka-Transaktion bucht der Consumer Überweisung 4 und stürzt ab.',
      ),
      scenario: paced({
        ...CONSUMER_CRASH_AT_4,
        consumer: { commit: 'transaction' },
        expect: { log: {}, output: {}, ledger: { duplicated: [4] } },
      }),
      claims: { bookings: 2, outputCopies: 1, copies: 1 },
      picture: 'flow',
      explanation: both(
        'Kafka aborts its own part: the output and the offset. The booking in the database stays, and the successor books again. Both topics are exact, and the account is 100 EUR off.',
        'Kafka bricht seinen Teil ab: Output und Offset. Die Buchung in der Datenbank bleibt, und der Nachfolger bucht erneut. Beide Topics stimmen, auf dem Konto sind 100 EUR zu viel.',
      ),
      notes: both(
        'Give three answers, never one: producer to log, log to output, and the effect outside.',
        'Immer drei Antworten geben, nie eine: vom Producer zum Log, vom Log zum Output und zur Wirkung außerhalb von Kafka.',
      ),
    },
    {
      ...bookingsOf(4),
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
