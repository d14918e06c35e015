import { both, numbers, paced, type WrittenLesson } from './parts';

export const firstRun: WrittenLesson = {
  title: both('Ten transfers', 'Zehn Überweisungen'),
  summary: both(
    'A run without a fault, to learn the pictures.',
    'Ein Lauf ohne Störung, um die Bilder kennenzulernen.',
  ),
  takeaway: both(
    'Without a fault, every guarantee looks the same. They differ only when something breaks.',
    'Ohne Störung sehen alle Garantien gleich aus. Der Unterschied zeigt sich erst, wenn etwas ausfällt.',
  ),
  steps: [
    {
      lead: both(
        'Ten transfers of 100 EUR go into an empty partition.',
        'Zehn Überweisungen zu je 100 EUR gehen in eine leere Partition.',
      ),
      question: both('Which offset does transfer 3 get?', 'Welchen Offset bekommt Überweisung 3?'),
      scenario: paced({ consumer: {}, expect: { log: {}, ledger: {} } }),
      message: 3,
      measure: 'offset',
      options: numbers('Offset #', 'Offset #', 0, 2, 3),
      claims: { offset: 2, allCopies: 10, allBookings: 10 },
      explanation: both(
        'Offsets count from 0. The leader appends each transfer, the followers copy it, and an ack goes back. The consumer books all ten: 1,000 EUR, as it should be.',
        'Offsets zählen ab 0. Der Leader hängt jede Überweisung an, die Follower kopieren sie, ein Ack geht zurück. Der Consumer bucht alle zehn: 1.000 EUR, wie es sein soll.',
      ),
      notes: both(
        'Name the lanes once: producer, network, broker, consumer. Nothing is animated from a script: a real client sends, and the pictures are drawn from the wire and the log.',
        'Die Bahnen einmal benennen: Producer, Netzwerk, Broker, Consumer. Nichts folgt einem Drehbuch: Ein echter Client sendet, die Bilder entstehen aus Netzverkehr und Log.',
      ),
    },
  ],
};
