import { both, HOW_OFTEN, IDEMPOTENT, IN_THE_LOG, numbers, paced, type WrittenLesson } from './parts';

export const firstRun: WrittenLesson = {
  title: both('Ten transfers', 'Zehn Überweisungen'),
  summary: both(
    'A run without a fault, to learn the pictures.',
    'Ein Lauf ohne Störung, um die Bilder kennenzulernen.',
  ),
  takeaway: both(
    'Without a fault, every guarantee looks the same. They differ only when something breaks.',
    'Ohne Störung sieht jede Garantie gleich aus. Sie unterscheiden sich erst, wenn etwas ausfällt.',
  ),
  steps: [
    {
      lead: both(
        'Ten transfers of 100 EUR go into an empty partition.',
        'Zehn Überweisungen zu 100 EUR gehen in eine leere Partition.',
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

const ACK_OF_3 = {
  lead: both('The ack for transfer 3 is lost.', 'Das Ack für Überweisung 3 geht verloren.'),
};
const COPIES_OF_3 = { question: IN_THE_LOG, message: 3, measure: 'copies', options: HOW_OFTEN } as const;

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
      ...ACK_OF_3,
      ...COPIES_OF_3,
      scenario: paced({
        producer: { retries: 0 },
        consumer: {},
        faults: [{ kind: 'lose-ack', message: 3 }],
        expect: { log: { writtenDespiteError: [3] }, ledger: {} },
      }),
      claims: { copies: 1, told: 'error', attempts: 1, bookings: 1 },
      explanation: both(
        'The broker had stored the transfer before its ack was lost. The application gets an error and tells the customer that it failed. The consumer books it all the same.',
        'Der Broker hatte die Überweisung gespeichert, bevor das Ack verloren ging. Die Anwendung erhält einen Fehler und meldet einen Fehlschlag. Der Consumer bucht sie trotzdem.',
      ),
      notes: both(
        'Point at retries=0 before the vote. Afterwards ask what the customer does on seeing the error: most send the transfer again.',
        'Vor der Abstimmung auf retries=0 zeigen. Danach fragen, was die Kundschaft bei dieser Fehlermeldung tut: Die meisten überweisen noch einmal.',
      ),
    },
    {
      ...COPIES_OF_3,
      lead: both('Same lost ack, but the producer retries.', 'Wieder fehlt das Ack, nun mit Retry.'),
      change: { producer: { retries: 5 }, expect: { log: { duplicated: [3] }, ledger: { duplicated: [3] } } },
      claims: { copies: 2, attempts: 2, told: 'success', bookings: 2 },
      explanation: both(
        'The producer hears nothing and sends transfer 3 again. Nothing in the request marks it as a repeat, so the broker stores it a second time. Nobody sees an error, and 100 EUR too much are booked.',
        'Der Producer hört nichts und sendet Überweisung 3 erneut. Nichts im Request weist sie als Wiederholung aus, also speichert der Broker sie noch einmal. Niemand sieht einen Fehler, und es sind 100 EUR zu viel gebucht.',
      ),
      notes: both(
        'This is at-least-once. The retry happens inside the client: the application called send() once and saw one success.',
        'Das ist At-least-once. Der Retry geschieht im Client: Die Anwendung hat send() einmal aufgerufen und einen Erfolg gesehen.',
      ),
    },
    {
      ...COPIES_OF_3,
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

export const sequenceNumbers: WrittenLesson = {
  title: both('Producer id and sequence', 'Producer-ID und Sequenz'),
  summary: both('How the broker knows a repeat.', 'Woran der Broker eine Wiederholung erkennt.'),
  takeaway: both(
    'The broker compares producer id, epoch and sequence numbers with that producer’s last five batches in the partition. It never looks at the content.',
    'Der Broker vergleicht Producer-ID, Epoch und Sequenznummern mit den letzten fünf Batches dieses Producers in der Partition. Den Inhalt sieht er nie an.',
  ),
  settings: ['enable.idempotence', 'batchSize', 'partitions'],
  steps: [
    {
      lead: both(
        'Transfer 3 has sequence 2. Its ack is lost.',
        'Überweisung 3 hat Sequenz 2. Ihr Ack geht verloren.',
      ),
      question: both('Which sequence does the retry carry?', 'Welche Sequenz trägt der Retry?'),
      scenario: paced({
        producer: IDEMPOTENT,
        application: { messages: 6 },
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
      question: both('Which sequence does batch two carry?', 'Welche Sequenz trägt der zweite Batch?'),
      change: { application: { batchSize: 3 }, expect: { log: {} } },
      message: 4,
      measure: 'sequence',
      options: numbers('Sequence #', 'Sequenz #', 1, 3, 4),
      claims: { sequence: 3, allCopies: 6 },
      picture: 'memory',
      explanation: both(
        'Sequences count records, not requests. The first batch covers 0 to 2, so the second begins at 3. A batch is retried and recognised as a whole.',
        'Sequenzen zählen Nachrichten, nicht Requests. Der erste Batch umfasst 0 bis 2, der zweite beginnt also bei 3. Ein Batch wird als Ganzes wiederholt und erkannt.',
      ),
      notes: both(
        'Without idempotence, the same lost ack would duplicate all three transfers of the batch.',
        'Ohne Idempotenz würde dasselbe verlorene Ack alle drei Überweisungen des Batches verdoppeln.',
      ),
    },
    {
      lead: both(
        'Sent singly again, in turn to three partitions.',
        'Wieder einzeln gesendet, reihum an drei Partitionen.',
      ),
      question: both('Which sequence does transfer 6 carry?', 'Welche Sequenz trägt Überweisung 6?'),
      change: {
        topic: { partitions: 3 },
        application: { batchSize: 1, keys: 0 },
        faults: [],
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

export const timeout: WrittenLesson = {
  title: both('What a timeout means', 'Was ein Timeout bedeutet'),
  summary: both(
    '“A timeout means not written.” Three runs put that to the test.',
    '„Timeout heißt: nicht geschrieben.“ Drei Läufe prüfen das.',
  ),
  takeaway: both(
    'After a timeout or a broken connection the outcome is unknown. Treat it as “perhaps written”, and make a repeat harmless.',
    'Nach einem Timeout oder Verbindungsabbruch ist der Ausgang unbekannt. Es gilt „vielleicht geschrieben“, und eine Wiederholung muss harmlos sein.',
  ),
  steps: [
    {
      ...COPIES_OF_3,
      lead: both(
        'The ack for transfer 3 is late: send() times out.',
        'Das Ack für Überweisung 3 kommt zu spät: Timeout.',
      ),
      scenario: paced({
        producer: { retries: 0, 'request.timeout.ms': 1000 },
        application: { messages: 5 },
        faults: [{ kind: 'delay-ack', message: 3, ms: 1400 }],
        expect: { log: { writtenDespiteError: [3] } },
      }),
      claims: { copies: 1, told: 'error' },
      explanation: both(
        'A timeout only says that the client stopped waiting. The broker had written the transfer long before, and nothing takes it back.',
        'Ein Timeout sagt nur, dass der Client nicht länger wartet. Der Broker hatte die Überweisung längst geschrieben, und nichts nimmt sie zurück.',
      ),
      notes: both(
        'retries=0 keeps the run short. With retries, the application meets the same doubt when the last one times out.',
        'retries=0 hält den Lauf kurz. Mit Retries steht die Anwendung vor derselben Ungewissheit, wenn der letzte in den Timeout läuft.',
      ),
    },
    {
      ...COPIES_OF_3,
      lead: both(
        'Now the request for transfer 3 is lost.',
        'Nun geht der Request für Überweisung 3 verloren.',
      ),
      change: { faults: [{ kind: 'lose-request', message: 3 }], expect: { log: { failed: [3] } } },
      claims: { copies: 0, told: 'error' },
      explanation: both(
        'Again the application gets an error and no word from the broker. This time nothing was written. From the error alone it cannot know which of the two happened.',
        'Wieder erhält die Anwendung einen Fehler und kein Wort vom Broker. Diesmal wurde nichts geschrieben. Am Fehler allein kann sie nicht erkennen, welcher Fall vorliegt.',
      ),
      notes: both(
        'A broken connection is just as ambiguous as a timeout: it may break before or after the write.',
        'Ein Verbindungsabbruch ist so mehrdeutig wie ein Timeout: Er kann vor oder nach dem Schreiben liegen.',
      ),
    },
    {
      ...COPIES_OF_3,
      lead: both(
        'The request is still under way at the timeout.',
        'Beim Timeout ist der Request noch unterwegs.',
      ),
      change: {
        faults: [{ kind: 'delay-request', message: 3, ms: 1400 }],
        expect: { log: { writtenDespiteError: [3] } },
      },
      claims: { copies: 1, told: 'error' },
      picture: 'flow',
      explanation: both(
        'The transfer is written after the application has given it up. Even a look at the log at the moment of the error would have given the wrong answer.',
        'Die Überweisung wird geschrieben, nachdem die Anwendung sie aufgegeben hat. Selbst ein Blick ins Log im Moment des Fehlers hätte die falsche Antwort ergeben.',
      ),
      notes: both(
        'Someone usually proposes “check first, then resend”. This run is the answer to that.',
        'Meist schlägt jemand vor, erst nachzusehen und dann neu zu senden. Dieser Lauf ist die Antwort darauf.',
      ),
    },
  ],
};
