import { type Asked, both, IDEMPOTENT, option, paced, type WrittenLesson } from './parts';

const FATE_OF_3 = {
  question: both('What becomes of transfer 3?', 'Was wird aus Überweisung 3?'),
  message: 3,
  measure: 'ledgerFate',
  options: [
    option('once', 'It is booked later', 'Sie wird später gebucht'),
    option('deadLettered', 'It is set aside', 'Sie wird beiseitegelegt'),
    option('lost', 'It is passed over', 'Sie wird übergangen'),
  ],
} satisfies Asked;

export const poison: WrittenLesson = {
  title: both('The poison message', 'Die Poison Message'),
  summary: both('Block, skip or set aside.', 'Blockieren, überspringen oder beiseitelegen.'),
  takeaway: both(
    'A transfer that cannot be booked either blocks its partition, or is left behind. If it is left behind, put it into a dead-letter topic that somebody watches.',
    'Eine Überweisung, die sich nicht buchen lässt, blockiert ihre Partition oder bleibt zurück. Bleibt sie zurück, gehört sie in ein Dead-Letter-Topic, das jemand überwacht.',
  ),
  settings: ['consumer.onError', 'commit'],
  steps: [
    {
      lead: both(
        'Booking transfer 3 throws 30 times, until the bug is fixed. The consumer keeps trying.',
        'Die Buchung von Überweisung 3 scheitert 30-mal, bis der Fehler behoben ist. Der Consumer versucht es weiter.',
      ),
      question: both(
        'How many of the three later ones are booked meanwhile?',
        'Wie viele der drei späteren werden inzwischen gebucht?',
      ),
      scenario: paced({
        producer: IDEMPOTENT,
        application: { messages: 6 },
        consumer: { onError: 'retry' },
        faults: [{ kind: 'fail-booking', message: 3, times: 30 }],
        expect: { log: {}, ledger: {} },
      }),
      message: 3,
      measure: 'overtakers',
      options: [option(0, 'None', 'Keine'), option(1, 'One', 'Eine'), option(3, 'All three', 'Alle drei')],
      claims: { overtakers: 0, failures: 30, mostLag: 4, bookings: 1 },
      picture: 'group',
      explanation: both(
        'A partition is read in order, so transfers 4 to 6 wait behind it, and the lag grows to four. Nothing is lost, but nothing moves until the booking succeeds.',
        'Eine Partition wird der Reihe nach gelesen. Die Überweisungen 4 bis 6 warten also dahinter, und der Lag wächst auf vier. Nichts geht verloren, aber bis die Buchung gelingt, bewegt sich nichts.',
      ),
      notes: both(
        'This is right for a database that is down, where the next transfer would fail too. For a transfer that can never be booked, it lasts until somebody steps in. Alert on lag.',
        'Das ist richtig, wenn die Datenbank ausgefallen ist und auch die nächste Überweisung scheitern würde. Lässt sich eine Überweisung nie buchen, dauert es, bis jemand eingreift. Auf den Lag gehört ein Alarm.',
      ),
    },
    {
      ...FATE_OF_3,
      lead: both(
        'After three attempts the consumer logs the error and goes on.',
        'Nach drei Versuchen protokolliert der Consumer den Fehler und macht weiter.',
      ),
      change: { consumer: { onError: 'skip' }, expect: { log: {}, ledger: { lost: [3] } } },
      claims: { ledgerFate: 'lost', failures: 3, overtakers: 3, copies: 1 },
      picture: 'group',
      explanation: both(
        'The commit moves past transfer 3, and Kafka does not deliver it to this group again. The lag is back at zero and all looks healthy, with 100 EUR missing.',
        'Der Commit rückt hinter Überweisung 3, und Kafka stellt sie dieser Gruppe nicht erneut zu. Der Lag ist wieder null, alles sieht gesund aus, und es fehlen 100 EUR.',
      ),
      notes: both(
        'A catch block that only logs does this. Ask what the room’s frameworks do when a handler keeps throwing, and who reads that log.',
        'Das tut jeder catch-Block, der nur protokolliert. Fragen, was die eigenen Frameworks tun, wenn ein Handler immer wieder scheitert, und wer dieses Protokoll liest.',
      ),
    },
    {
      ...FATE_OF_3,
      lead: both(
        'After three attempts it writes the transfer to a dead-letter topic, and goes on.',
        'Nach drei Versuchen schreibt er die Überweisung in ein Dead-Letter-Topic und macht weiter.',
      ),
      change: { consumer: { onError: 'dead-letter' }, expect: { log: {}, ledger: { deadLettered: [3] } } },
      claims: { ledgerFate: 'deadLettered', deadLetters: 1, bookings: 0, overtakers: 3 },
      picture: 'group',
      explanation: both(
        'The account still lacks 100 EUR, but the transfer waits where it can be found. Nothing books it from there by itself, and transfers 4 to 6 have overtaken it.',
        'Auf dem Konto fehlen weiterhin 100 EUR, aber die Überweisung wartet, wo man sie findet. Von selbst bucht sie dort niemand, und die Überweisungen 4 bis 6 haben sie überholt.',
      ),
      notes: both(
        'The dead letter is written before the commit. A crash between the two writes it twice, so whoever replays it needs the business id too.',
        'Der Dead Letter wird vor dem Commit geschrieben. Ein Absturz dazwischen schreibt ihn zweimal, auch das Nachbuchen braucht also die fachliche ID.',
      ),
    },
  ],
};
