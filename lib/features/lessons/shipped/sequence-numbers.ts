import { both, IDEMPOTENT, numbers, paced, type WrittenLesson } from './parts';

export const sequenceNumbers: WrittenLesson = {
  title: both('Producer id and sequence', 'Producer-ID und Sequenz'),
  summary: both('How the broker knows a repeat.', 'Woran der Broker eine Wiederholung erkennt.'),
  takeaway: both(
    'The broker compares producer id, epoch and sequence numbers with that producer’s last five batches in the partition. It never compares the content.',
    'Der Broker vergleicht Producer-ID, Epoch und Sequenznummern mit den letzten fünf Batches dieses Producers in der Partition. Den Inhalt vergleicht er nie.',
  ),
  settings: ['enable.idempotence', 'batchSize', 'partitions'],
  steps: [
    {
      lead: both(
        'Transfer 3 has sequence 2. Its ack is lost.',
        'Überweisung 3 hat die Sequenznummer 2. Ihr Ack geht verloren.',
      ),
      question: both('Which sequence does the retry carry?', 'Welche Nummer trägt der Retry?'),
      scenario: paced({
        producer: IDEMPOTENT,
        application: { messages: 6, keys: 0 },
        faults: [{ kind: 'lose-ack', message: 3 }],
        expect: { log: {} },
      }),
      message: 3,
      measure: 'sequence',
      options: numbers('Sequence #', 'Sequenz #', 0, 2, 3),
      claims: { sequence: 2, attempts: 2, copies: 1, offset: 2 },
      picture: 'memory',
      explanation: both(
        'A retry keeps its number. The broker finds sequence 2 among the batches that it remembers for this producer id, and answers with success and the first offset.',
        'Ein Retry behält seine Nummer. Der Broker findet Sequenz 2 unter den Batches, die er sich für diese Producer-ID gemerkt hat, und antwortet mit Erfolg und dem ersten Offset.',
      ),
      notes: both(
        'The producer gets its id from a broker when it starts. A deduplicated retry is no error: the client cannot tell it from a first write.',
        'Seine ID erhält der Producer beim Start von einem Broker. Ein deduplizierter Retry ist kein Fehler: Der Client kann ihn nicht von einem ersten Schreiben unterscheiden.',
      ),
    },
    {
      lead: both(
        'Three transfers now share one batch.',
        'Nun teilen sich je drei Überweisungen einen Batch.',
      ),
      question: both('At which sequence does batch two begin?', 'Mit welcher Sequenz beginnt Batch 2?'),
      change: { application: { batchSize: 3 }, expect: { log: {} } },
      message: 4,
      measure: 'sequence',
      options: numbers('Sequence #', 'Sequenz #', 1, 3, 4),
      claims: { sequence: 3, allCopies: 6 },
      picture: 'memory',
      explanation: both(
        'Sequences count records, not requests. The first batch covers 0 to 2, so the second begins at 3. A batch is retried and recognised as a whole.',
        'Sequenznummern zählen Nachrichten, nicht Requests. Der erste Batch umfasst 0 bis 2, der zweite beginnt also bei 3. Ein Batch wird als Ganzes wiederholt und erkannt.',
      ),
      notes: both(
        'Without idempotence, the same lost ack would duplicate all three transfers of the batch.',
        'Ohne Idempotenz würde dasselbe verlorene Ack alle drei Überweisungen des Batches verdoppeln.',
      ),
    },
    {
      lead: both(
        'Now the transfers go to three partitions in turn.',
        'Nun gehen die Überweisungen reihum an drei Partitionen.',
      ),
      question: both('Which sequence does transfer 6 carry?', 'Welche Sequenz trägt Überweisung 6?'),
      change: {
        topic: { partitions: 3 },

        expect: { log: {} },
      },
      message: 6,
      measure: 'sequence',
      options: numbers('Sequence #', 'Sequenz #', 0, 1, 5),
      claims: { sequence: 1, offset: 1 },
      explanation: both(
        'Each partition has a count of its own. Transfer 6 is the second in its partition, so it carries 1. No broker knows what the producer wrote to another partition.',
        'Jede Partition zählt für sich. Überweisung 6 ist die zweite in ihrer Partition und trägt deshalb die 1. Was der Producer in andere Partitionen schreibt, spielt dabei keine Rolle.',
      ),
      notes: both(
        'This is why idempotence says nothing across partitions. That takes a transaction.',
        'Deshalb sagt Idempotenz nichts über mehrere Partitionen hinweg. Dafür braucht es eine Transaktion.',
      ),
    },
  ],
};
