import {
  both,
  HOW_OFTEN,
  howOftenBooked,
  IDEMPOTENT,
  IN_THE_LOG,
  option,
  paced,
  type WrittenLesson,
} from './parts';

const COPIES_OF_3 = { question: IN_THE_LOG, message: 3, measure: 'copies', options: HOW_OFTEN } as const;

const PLACE_OF_2 = {
  question: both('Where does transfer 2 end up?', 'Wo landet Überweisung 2?'),
  message: 2,
  measure: 'fate',
  options: [
    option('once', 'In its place', 'An ihrem Platz'),
    option('reordered', 'Behind later ones', 'Hinter späteren'),
    option('failed', 'Nowhere', 'Nirgends'),
  ],
} satisfies Partial<WrittenLesson['steps'][number]>;

export const ordering: WrittenLesson = {
  title: both('Order', 'Die Reihenfolge'),
  summary: both(
    'A retry falls behind the sends that came after it.',
    'Ein Retry fällt hinter spätere Nachrichten zurück.',
  ),
  takeaway: both(
    'Kafka keeps the order in which a partition was written, and retries can change that order. Wait for each send, or use a client whose idempotence keeps it, such as Java’s.',
    'Kafka bewahrt die Reihenfolge, in der eine Partition geschrieben wurde, und Retries können sie ändern. Es hilft, jedes Senden abzuwarten, oder ein Client, dessen Idempotenz sie wahrt, etwa der von Java.',
  ),
  steps: [
    {
      ...PLACE_OF_2,
      lead: both(
        'Sends overlap, and request 2 is lost.',
        'Gesendet wird ohne Warten. Request 2 geht verloren.',
      ),
      scenario: {
        producer: { 'retry.backoff.ms': 1000 },
        application: { messages: 5, intervalMs: 300, awaitEachSend: false },
        faults: [{ kind: 'lose-request', message: 2 }],
        expect: { log: { reordered: [2] } },
      },
      claims: { fate: 'reordered', attempts: 2, allCopies: 5 },
      explanation: both(
        'While transfer 2 waits for its retry, later ones go through. Nothing is lost or doubled, but a withdrawal can now come before the deposit that covers it.',
        'Während Überweisung 2 auf ihren Retry wartet, gehen spätere durch. Nichts fehlt, nichts ist doppelt, aber eine Abbuchung kann nun vor der Einzahlung stehen, die sie deckt.',
      ),
      notes: both(
        'In Java this needs idempotence off and more than one request in flight. Order exists only within a partition, so related transfers need the same key.',
        'In Java setzt das voraus, dass Idempotenz aus ist und mehr als ein Request unterwegs sein darf. Eine Reihenfolge gibt es nur je Partition: Zusammengehöriges braucht denselben Key.',
      ),
    },
    {
      ...PLACE_OF_2,
      lead: both(
        'Same loss, but each send is awaited.',
        'Derselbe Verlust, aber jedes send() wird abgewartet.',
      ),
      change: { application: { awaitEachSend: true }, expect: { log: {} } },
      claims: { fate: 'once', attempts: 2, offset: 1 },
      explanation: both(
        'Transfer 3 is not sent until 2 is acknowledged, so nothing can overtake. The price is one round trip for each send.',
        'Überweisung 3 wird erst gesendet, wenn 2 bestätigt ist, also kann nichts überholen. Der Preis ist ein Roundtrip je send().',
      ),
      notes: both(
        'The Java client needs no waiting: with idempotence it keeps the order with up to five requests in flight. KafkaJS, which runs here, keeps it neither with idempotence nor with one request in flight. That is the client’s doing, not Kafka’s.',
        'Der Java-Client muss nicht warten: Mit Idempotenz hält er die Reihenfolge bei bis zu fünf offenen Requests. KafkaJS, das hier läuft, hält sie weder mit Idempotenz noch mit nur einem offenen Request. Das liegt am Client, nicht an Kafka.',
      ),
    },
  ],
};

export const idempotenceEnds: WrittenLesson = {
  title: both('Where idempotence ends', 'Wo Idempotenz endet'),
  summary: both(
    'A restart or the application’s own resend gets past it.',
    'Ein Neustart oder eigenes Neusenden kommt an ihr vorbei.',
  ),
  takeaway: both(
    'Idempotence removes the client’s own retries. Whatever the application sends again is a new message, and only a business id can expose it.',
    'Idempotenz entfernt die eigenen Retries des Clients. Was die Anwendung erneut sendet, ist eine neue Nachricht, die nur eine fachliche ID entlarvt.',
  ),
  settings: ['enable.idempotence', 'onError', 'deduplicate'],
  steps: [
    {
      ...COPIES_OF_3,
      lead: both(
        'The producer crashes before the ack for transfer 3. Its successor sends it again.',
        'Der Producer stürzt vor dem Ack für Überweisung 3 ab. Sein Nachfolger sendet sie erneut.',
      ),
      scenario: paced({
        producer: IDEMPOTENT,
        application: { messages: 6 },
        consumer: {},
        faults: [{ kind: 'crash-producer', message: 3 }],
        expect: { log: { duplicated: [3] }, ledger: { duplicated: [3] } },
      }),
      claims: { copies: 2, producerIds: 2, sequence: 0 },
      picture: 'memory',
      explanation: both(
        'The successor gets a new producer id and counts from 0. To the broker this is another producer’s first message, so it is stored.',
        'Der Nachfolger erhält eine neue Producer-ID und zählt ab 0. Für den Broker ist das die erste Nachricht eines anderen Producers, also speichert er sie.',
      ),
      notes: both(
        'Every deployment and every killed pod is such a restart.',
        'Jedes Deployment und jeder beendete Pod ist ein solcher Neustart.',
      ),
    },
    {
      ...COPIES_OF_3,
      lead: both(
        'The retries for transfer 3 run out. The application sends it with a new producer.',
        'Die Retries für Überweisung 3 sind erschöpft. Die Anwendung sendet sie mit neuem Producer.',
      ),
      change: {
        producer: { retries: 1 },
        application: { onError: 'restart' },
        faults: [{ kind: 'lose-ack', message: 3, times: 2 }],
        expect: { log: { duplicated: [3] }, ledger: { duplicated: [3] } },
      },
      claims: { copies: 2, attempts: 3, producerIds: 2 },
      explanation: both(
        'Three attempts, two copies. The broker dropped the client’s retry, but the application’s own resend is a new message to it.',
        'Drei Versuche, zwei Kopien. Den Retry des Clients hat der Broker verworfen, doch das Neusenden der Anwendung ist für ihn eine neue Nachricht.',
      ),
      notes: both(
        'In Java a second send() on the same producer duplicates too. Let the client retry until delivery.timeout.ms instead of wrapping it in a loop.',
        'In Java verdoppelt auch ein zweites send() auf demselben Producer. Besser den Client bis delivery.timeout.ms wiederholen lassen, als eine Schleife darum zu bauen.',
      ),
    },
    {
      ...COPIES_OF_3,
      lead: both(
        'Now the ledger remembers each transfer’s number.',
        'Nun merkt sich das Kontobuch jede Überweisungsnummer.',
      ),
      question: howOftenBooked(3),
      change: { consumer: { deduplicate: true }, expect: { log: { duplicated: [3] }, ledger: {} } },
      measure: 'bookings',
      claims: { bookings: 1, copies: 2 },
      picture: 'flow',
      explanation: both(
        'The log still holds two copies. The consumer knows the second by its transfer number and books nothing. That number outlives every restart.',
        'Im Log stehen weiter zwei Kopien. Der Consumer erkennt die zweite an ihrer Überweisungsnummer und bucht nichts. Diese Nummer überlebt jeden Neustart.',
      ),
      notes: both(
        'The id must be made where the transfer is made, not when it is sent.',
        'Die ID muss dort entstehen, wo die Überweisung entsteht, nicht erst beim Senden.',
      ),
    },
  ],
};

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
      ...COPIES_OF_3,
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
      ...COPIES_OF_3,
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
        'The lab stands in for the outbox table with a list that survives the crash; no database runs.',
        'Das Lab ersetzt die Outbox-Tabelle durch eine Liste, die den Absturz überlebt; eine Datenbank läuft nicht.',
      ),
    },
    {
      ...COPIES_OF_3,
      lead: both(
        'It crashes after the ack, before it marks transfer 3 as sent.',
        'Er stürzt nach dem Ack ab, bevor er Überweisung 3 als gesendet markiert.',
      ),
      question: howOftenBooked(3),
      change: {
        faults: [{ kind: 'crash-producer', message: 3, when: 'after-success' }],
        expect: { log: { duplicated: [3] }, ledger: { duplicated: [3] } },
      },
      measure: 'bookings',
      claims: { bookings: 2, copies: 2, producerIds: 2 },
      explanation: both(
        'Sending and marking are two writes again. The successor finds the row unmarked and sends it under a new producer id. An outbox is at-least-once.',
        'Senden und Markieren sind wieder zwei Schreibvorgänge. Der Nachfolger findet die Zeile unmarkiert und sendet sie unter neuer Producer-ID. Eine Outbox ist At-least-once.',
      ),
      notes: both(
        'Ask whether a Kafka transaction would help. It would not: the mark is outside Kafka.',
        'Fragen, ob eine Kafka-Transaktion hülfe. Nein: Die Markierung liegt außerhalb von Kafka.',
      ),
    },
    {
      ...COPIES_OF_3,
      lead: both(
        'The ledger remembers the number of transfer 3.',
        'Das Kontobuch merkt sich die Nummer von Überweisung 3.',
      ),
      question: howOftenBooked(3),
      change: { consumer: { deduplicate: true }, expect: { log: { duplicated: [3] }, ledger: {} } },
      measure: 'bookings',
      claims: { bookings: 1, copies: 2 },
      picture: 'flow',
      explanation: both(
        'The outbox sees to at least one copy, and the consumer to at most one booking. Together they book the transfer once.',
        'Die Outbox sorgt für mindestens eine Kopie, der Consumer für höchstens eine Buchung. Zusammen buchen sie die Überweisung einmal.',
      ),
      notes: both(
        'The consumer’s half is also known as the inbox pattern.',
        'Die Hälfte des Consumers heißt auch Inbox Pattern.',
      ),
    },
  ],
};

export const clientDefaults: WrittenLesson = {
  title: both('Defaults differ by client', 'Defaults je nach Client'),
  summary: both(
    'The same empty configuration, three guarantees.',
    'Dieselbe leere Konfiguration, drei Garantien.',
  ),
  takeaway: both(
    'The client and its framework set the guarantee, not the broker’s version. Write acks and enable.idempotence down.',
    'Client und Framework bestimmen die Garantie, nicht die Version des Brokers. acks und enable.idempotence gehören ausdrücklich in die Konfiguration.',
  ),
  settings: ['acks', 'enable.idempotence'],
  steps: [
    {
      ...COPIES_OF_3,
      lead: both(
        'With the defaults of Java 4, the ack for transfer 3 is lost.',
        'Mit den Defaults von Java 4 geht das Ack für Überweisung 3 verloren.',
      ),
      scenario: paced({
        producer: { acks: 'all', ...IDEMPOTENT },
        application: { messages: 6 },
        faults: [{ kind: 'lose-ack', message: 3 }],
        expect: { log: {} },
      }),
      claims: { copies: 1, attempts: 2 },
      explanation: both(
        'A current Java client has acks=all and idempotence on, unless told otherwise. KafkaJS ran here with those two values, and the retry was dropped.',
        'Ein aktueller Java-Client nutzt acks=all und Idempotenz, wenn nichts anderes eingestellt ist. KafkaJS lief hier mit diesen beiden Werten, und der Retry wurde verworfen.',
      ),
      notes: both(
        'This is where “safe since Kafka 3” comes from. In 3.0.0 and 3.1.0 a bug left idempotence off.',
        'Daher kommt „seit Kafka 3 sicher“. In 3.0.0 und 3.1.0 blieb die Idempotenz wegen eines Fehlers aus.',
      ),
    },
    {
      ...COPIES_OF_3,
      lead: both('The same with the defaults of librdkafka.', 'Dasselbe mit den Defaults von librdkafka.'),
      change: { producer: { 'enable.idempotence': false }, expect: { log: { duplicated: [3] } } },
      claims: { copies: 2, producerIds: 0 },
      explanation: both(
        'librdkafka, and with it Confluent’s clients for .NET, Python and Go, leaves idempotence off. So does KafkaJS. The same broker now stores the retry.',
        'librdkafka, und damit die Confluent-Clients für .NET, Python und Go, lässt die Idempotenz aus. KafkaJS ebenso. Derselbe Broker speichert nun den Retry.',
      ),
      notes: both(
        'Kafka Connect turns idempotence off too, although it uses the Java client.',
        'Auch Kafka Connect schaltet die Idempotenz ab, obwohl es den Java-Client nutzt.',
      ),
    },
    {
      ...COPIES_OF_3,
      lead: both(
        'With the defaults of Quarkus, the leader dies as transfer 3 arrives.',
        'Mit den Defaults von Quarkus fällt der Leader bei Überweisung 3 aus.',
      ),
      change: {
        producer: { acks: 1, retries: 30 },
        faults: [{ kind: 'crash-leader', message: 3 }],
        expect: { log: { lost: [3] } },
      },
      claims: { copies: 0, told: 'success' },
      explanation: both(
        'Quarkus and Spring Cloud Stream set acks=1, and the Java client then quietly turns idempotence off. The leader acknowledged transfer 3 and died with the only copy.',
        'Quarkus und Spring Cloud Stream setzen acks=1, woraufhin der Java-Client die Idempotenz still abschaltet. Der Leader hat Überweisung 3 bestätigt und ist mit der einzigen Kopie ausgefallen.',
      ),
      notes: both(
        'Defaults change between releases. The “ProducerConfig values” in a start-up log show what really applies, and the configuration check reads them.',
        'Defaults ändern sich mit den Versionen. Die „ProducerConfig values“ im Start-Log zeigen, was wirklich gilt, und die Konfigurationsprüfung liest sie.',
      ),
    },
  ],
};
