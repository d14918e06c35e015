import { type Asked, bookingsOf, both, IDEMPOTENT, option, type WrittenLesson } from './parts';

const PROGRESS = {
  question: both('Does the consumer get through?', 'Kommt der Consumer durch?'),
  message: 1,
  measure: 'progress',
  options: [
    option('done', 'Yes', 'Ja'),
    option('stuck', 'No, it keeps starting over', 'Nein, er beginnt immer neu'),
  ],
} satisfies Asked;

export const slowHandler: WrittenLesson = {
  title: both('The slow handler', 'Der langsame Handler'),
  summary: both(
    'Nothing crashes, and transfers are booked again and again.',
    'Nichts stürzt ab, und doch wird immer wieder gebucht.',
  ),
  takeaway: both(
    'All that one poll returns must be handled within max.poll.interval.ms. Poll fewer records or allow more time, and keep a business id for the one booking that hangs.',
    'Alles, was ein Poll liefert, muss innerhalb von max.poll.interval.ms erledigt sein. Also weniger holen oder mehr Zeit geben, und für die eine Buchung, die hängt, eine fachliche ID führen.',
  ),
  settings: ['max.poll.interval.ms', 'max.poll.records', 'bookingMs'],
  steps: [
    {
      ...PROGRESS,
      lead: both(
        'One poll of the Java client returns six transfers. Each booking takes 0.4 s, then comes the commit. The next poll is due in 1.5 s.',
        'Ein Poll des Java-Clients liefert sechs Überweisungen. Jede Buchung dauert 0,4 s, dann folgt der Commit. Der nächste Poll ist in 1,5 s fällig.',
      ),
      scenario: {
        client: 'java',
        producer: IDEMPOTENT,
        application: { messages: 6 },
        consumer: {
          commit: 'batch',
          start: 'after-producer',
          bookingMs: 400,
          'max.poll.interval.ms': 1500,
          'max.poll.records': 500,
        },
        expect: { log: {}, ledger: { duplicated: [1, 2, 3, 4, 5, 6] } },
      },
      claims: { progress: 'stuck', refusedCommits: 3 },
      picture: 'group',
      explanation: both(
        'After 1.5 s the client leaves the group, while the handler books on. Its commit then throws, it joins again, and gets the same six. After three rounds acklab makes the bookings instant, or it would never end.',
        'Nach 1,5 s verlässt der Client die Gruppe, der Handler bucht weiter. Sein Commit scheitert, er tritt neu bei und erhält dieselben sechs. Nach drei Runden nimmt acklab den Buchungen die Dauer, sonst endete es nie.',
      ),
      notes: both(
        'The error is CommitFailedException. The defaults are 500 records and five minutes, so 0.6 s a booking is enough, and it takes a backlog to fill a poll. Heartbeats do not help: they come from another thread. KafkaJS has no such setting.',
        'Der Fehler heißt CommitFailedException. Die Defaults sind 500 Nachrichten und fünf Minuten, es genügen also 0,6 s je Buchung, und erst ein Rückstau füllt einen Poll. Heartbeats helfen nicht: Sie kommen aus einem anderen Thread. KafkaJS hat diese Einstellung nicht.',
      ),
    },
    {
      ...PROGRESS,
      lead: both(
        'The bookings are as slow as before, but a poll returns one transfer.',
        'Die Buchungen sind so langsam wie zuvor, aber ein Poll liefert nur eine Überweisung.',
      ),
      change: { consumer: { 'max.poll.records': 1 }, expect: { log: {}, ledger: {} } },
      claims: { progress: 'done', refusedCommits: 0, rebalances: 0, allBookings: 6 },
      picture: 'group',
      explanation: both(
        'The limit is on the time between two polls, not on the whole work. That is now 0.4 s, so the member stays in the group, and every commit counts.',
        'Die Frist gilt zwischen zwei Polls, nicht für die ganze Arbeit. Das sind jetzt 0,4 s. Das Mitglied bleibt also in der Gruppe, und jeder Commit zählt.',
      ),
      notes: both(
        'The rule: max.poll.records times the slowest booking must stay below max.poll.interval.ms.',
        'Die Regel: max.poll.records mal die langsamste Buchung muss unter max.poll.interval.ms bleiben.',
      ),
    },
    {
      ...bookingsOf(4),
      lead: both(
        'The database hangs once: booking transfer 4 takes 2.5 s.',
        'Die Datenbank hängt einmal: Die Buchung von Überweisung 4 dauert 2,5 s.',
      ),
      change: {
        faults: [{ kind: 'slow-booking', message: 4, ms: 2500 }],
        expect: { log: {}, ledger: { duplicated: [4] } },
      },
      claims: { bookings: 2, refusedCommits: 1, rebalances: 1 },
      picture: 'group',
      explanation: both(
        'The member left the group in mid-booking, and nothing stopped the handler. The booking went through, the commit did not, and transfer 4 came again.',
        'Das Mitglied verließ die Gruppe mitten in der Buchung, und nichts hielt den Handler an. Die Buchung gelang, der Commit nicht, und Überweisung 4 kam erneut.',
      ),
      notes: both(
        'Open it in the Lab, and try a longer max.poll.interval.ms, then deduplicate. The first holds until a booking is slower still; the second holds for any.',
        'Im Labor öffnen und erst ein längeres max.poll.interval.ms probieren, dann deduplicate. Das erste hält, bis eine Buchung noch langsamer ist; das zweite hält bei jeder.',
      ),
    },
  ],
};
