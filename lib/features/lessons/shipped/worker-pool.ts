import { bookingsOf, both, IDEMPOTENT, paced, type WrittenLesson } from './parts';

export const workerPool: WrittenLesson = {
  title: both('The worker pool', 'Der Worker-Pool'),
  summary: both(
    'More workers, and the commit runs ahead of the work.',
    'Mehr Worker, und der Commit läuft der Arbeit davon.',
  ),
  takeaway: both(
    'A commit covers every offset before it. With a worker pool, switch auto-commit off, and commit only up to where all the work is done.',
    'Ein Commit gilt für alle Offsets davor. Mit einem Worker-Pool gehört Auto-Commit ausgeschaltet: Committet wird nur bis dahin, wo alle Arbeit getan ist.',
  ),
  settings: ['commit', 'workers'],
  steps: [
    {
      ...bookingsOf(3),
      lead: both(
        'Auto-commit is on. Booking transfer 3 takes three seconds, and the consumer crashes after booking transfer 5.',
        'Auto-Commit ist an. Die Buchung von Überweisung 3 dauert drei Sekunden, nach der von Überweisung 5 stürzt der Consumer ab.',
      ),
      scenario: paced({
        producer: IDEMPOTENT,
        application: { messages: 5 },
        consumer: { commit: 'auto', bookingMs: 150 },
        faults: [
          { kind: 'slow-booking', message: 3, ms: 3000 },
          { kind: 'crash-consumer', message: 5 },
        ],
        expect: { log: {}, ledger: { duplicated: [4, 5] } },
      }),
      claims: { bookings: 1, overtakers: 0, allUnbooked: 0 },
      picture: 'group',
      explanation: both(
        'KafkaJS commits a batch once the handler has returned from all of it, so only what is booked. Transfers 4 and 5 had to wait, came as one batch, and are repeated. Nothing is lost.',
        'KafkaJS committet einen Batch, wenn der Handler mit allem fertig ist, also nur Gebuchtes. Die Überweisungen 4 und 5 mussten warten, kamen als ein Batch und werden wiederholt. Nichts geht verloren.',
      ),
      notes: both(
        'Ask how the room would stop one slow booking from holding up the others. Someone will propose a thread pool.',
        'Fragen, wie sich verhindern ließe, dass eine langsame Buchung die anderen aufhält. Jemand wird einen Thread-Pool vorschlagen.',
      ),
    },
    {
      ...bookingsOf(3),
      lead: both(
        'The handler hands each transfer to one of two workers, and returns at once.',
        'Der Handler gibt jede Überweisung an einen von zwei Workern und kehrt sofort zurück.',
      ),
      change: { consumer: { workers: 2 }, expect: { log: {}, ledger: { lost: [3], duplicated: 'any' } } },
      claims: { bookings: 0, copies: 1 },
      picture: 'group',
      explanation: both(
        'For the client, handed over means done, so it committed transfer 3 while a worker was still at it. That worker died with the process, and the successor starts behind it.',
        'Für den Client heißt übergeben erledigt. Er committete Überweisung 3, während ein Worker noch daran saß. Der starb mit dem Prozess, und der Nachfolger beginnt dahinter.',
      ),
      notes: both(
        'No Kafka setting changed, and at-least-once is gone. A forgotten await in the handler does the same.',
        'Keine Kafka-Einstellung hat sich geändert, und At-least-once ist dahin. Ein vergessenes await im Handler wirkt genauso.',
      ),
    },
    {
      ...bookingsOf(3),
      lead: both(
        'Auto-commit is off. Each worker commits its own transfer, after booking it.',
        'Auto-Commit ist aus. Jeder Worker committet seine eigene Überweisung, nach der Buchung.',
      ),
      change: {
        consumer: { commit: 'after' },
        expect: { log: {}, ledger: { lost: [3], duplicated: [5] } },
      },
      claims: { bookings: 0, copies: 1 },
      picture: 'group',
      explanation: both(
        'Kafka keeps one offset for each partition, not a tick for each transfer. The other worker finished transfer 4 and committed it, and that commit covers transfer 3 as well. The sum is right only because 5 is booked twice.',
        'Kafka merkt sich einen Offset je Partition, keinen Haken je Überweisung. Der andere Worker war mit Überweisung 4 fertig und committete sie, und dieser Commit gilt auch für 3. Die Summe stimmt nur, weil 5 doppelt gebucht wird.',
      ),
      notes: both(
        'This is the fix that most people try first. It is the habit of a queue, where each message is acknowledged by itself.',
        'Diese Korrektur versuchen die meisten zuerst. Es ist die Gewohnheit aus einer Queue, in der jede Nachricht einzeln bestätigt wird.',
      ),
    },
    {
      ...bookingsOf(3),
      lead: both(
        'Each commit waits until the workers have finished everything before it.',
        'Jeder Commit wartet, bis die Worker mit allem davor fertig sind.',
      ),
      change: { consumer: { commit: 'batch' }, expect: { log: {}, ledger: { duplicated: [4, 5] } } },
      claims: { bookings: 1, overtakers: 2, allUnbooked: 0 },
      picture: 'group',
      explanation: both(
        'The committed offset stayed at transfer 3, so the successor begins there. Transfers 4 and 5 had overtaken it, and are booked again. A business id would catch those.',
        'Der committete Offset blieb bei Überweisung 3, dort beginnt also der Nachfolger. Die Überweisungen 4 und 5 hatten sie überholt und werden erneut gebucht. Eine fachliche ID finge das ab.',
      ),
      notes: both(
        'The pool also gives up the order: 4 and 5 were booked before 3. Where order matters, use more partitions and members.',
        'Der Pool gibt auch die Reihenfolge auf: 4 und 5 wurden vor 3 gebucht. Wo sie zählt, helfen mehr Partitionen und Mitglieder.',
      ),
    },
  ],
};
