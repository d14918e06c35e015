import { bookingsOf, both, CONSUMER_CRASH_AT_4, numbers, paced, type WrittenLesson } from './parts';

export const consumerCommit: WrittenLesson = {
  title: both('When the consumer commits', 'Wann der Consumer committet'),
  summary: both(
    'The log is perfect, and the account is still wrong.',
    'Das Log ist fehlerfrei, das Konto trotzdem falsch.',
  ),
  takeaway: both(
    'Booking and committing are two steps, and a crash can fall between them. Commit first and risk a loss, or book first and risk a duplicate.',
    'Buchen und Committen sind zwei Schritte, und dazwischen kann der Consumer abstürzen. Wer zuerst committet, riskiert einen Verlust; wer zuerst bucht, eine Doppelbuchung.',
  ),
  settings: ['enable.idempotence', 'commit'],
  steps: [
    {
      ...bookingsOf(4),
      lead: both(
        'The consumer commits transfer 4 as read and crashes before booking it.',
        'Der Consumer committet Überweisung 4 als gelesen und stürzt vor der Buchung ab.',
      ),
      scenario: paced({
        ...CONSUMER_CRASH_AT_4,
        consumer: { commit: 'before', start: 'after-producer' },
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
      ...bookingsOf(4),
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
        consumer: { commit: 'auto' },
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
        'A synchronous Java poll loop is at-least-once only if it finishes each batch before the next poll() or close(): both can commit all that was fetched, so a close() in a finally block after an exception loses the rest. Auto-commit can also lose messages when the work goes to another thread, or with librdkafka’s default offset store.',
        'Eine synchrone Poll-Schleife in Java ist nur dann At-least-once, wenn sie jeden Batch vor dem nächsten poll() oder close() abschließt: Beide können alles Geholte committen, ein close() im finally-Block nach einer Exception verliert also den Rest. Verluste drohen mit Auto-Commit auch, wenn ein anderer Thread die Arbeit macht oder librdkafka die Offsets wie voreingestellt speichert.',
      ),
    },
  ],
};
