import { type Asked, both, IDEMPOTENT, numbers, paced, type WrittenLesson } from './parts';

const HOW_MANY_LOST = {
  question: both('How many transfers are lost?', 'Wie viele Überweisungen gehen verloren?'),
  message: 4,
  measure: 'allLost',
  options: numbers('# lost', '# verloren', 0, 1, 4),
} satisfies Asked;

export const buffer: WrittenLesson = {
  title: both('send() returned, so it is in Kafka', 'send() ist zurück, also in Kafka'),
  summary: both('The buffer, and linger.ms.', 'Der Puffer und linger.ms.'),
  takeaway: both(
    'In Java, send() only fills a buffer. Confirm a transfer once its ack has come, or save it before you confirm.',
    'In Java füllt send() nur einen Puffer. Eine Überweisung erst nach ihrem Ack bestätigen, oder sie vorher speichern.',
  ),
  settings: ['linger.ms', 'source', 'acks'],
  steps: [
    {
      ...HOW_MANY_LOST,
      lead: both(
        'The Java client’s send() has returned for transfers 1 to 3. The application accepts transfer 4, and crashes.',
        'Das send() des Java-Clients ist für die Überweisungen 1 bis 3 zurückgekehrt. Die Anwendung nimmt 4 an und stürzt ab.',
      ),
      scenario: paced({
        client: 'java',
        producer: { ...IDEMPOTENT, 'linger.ms': 4000 },
        application: { messages: 5, intervalMs: 700, awaitEachSend: false, source: 'memory' },
        faults: [{ kind: 'crash-producer', message: 4, when: 'before-send' }],
        expect: { log: { lost: [1, 2, 3, 4] } },
      }),
      claims: { allLost: 4, allCopies: 1 },
      picture: 'flow',
      explanation: both(
        'Transfers 1 to 3 were waiting in the buffer for linger.ms to pass, and died with the process. acks=all and idempotence protect only what has left it.',
        'Die Überweisungen 1 bis 3 warteten im Puffer auf das Ende von linger.ms und starben mit dem Prozess. acks=all und Idempotenz schützen nur, was ihn verlassen hat.',
      ),
      notes: both(
        'Four seconds make it visible. A slow or absent broker fills the buffer in the same way, whatever linger.ms says.',
        'Vier Sekunden machen es sichtbar. Ein langsamer oder fehlender Broker füllt den Puffer genauso, gleich was linger.ms sagt.',
      ),
    },
    {
      ...HOW_MANY_LOST,
      lead: both(
        'The same crash, with the default linger.ms of 5.',
        'Derselbe Absturz, mit dem Default von 5 für linger.ms.',
      ),
      change: { producer: { 'linger.ms': 5 }, expect: { log: { lost: [4] } } },
      claims: { allLost: 1, fate: 'lost' },
      explanation: both(
        'Transfers 1 to 3 had left in time. Transfer 4 was accepted and existed only in memory. The window is shorter, but no setting closes it.',
        'Die Überweisungen 1 bis 3 waren rechtzeitig unterwegs. Überweisung 4 war angenommen und lag nur im Speicher. Das Fenster ist kleiner, aber keine Einstellung schließt es.',
      ),
      notes: both(
        'flush() and close() empty the buffer at an orderly end. A killed process calls neither.',
        'flush() und close() leeren den Puffer bei einem geordneten Ende. Ein getöteter Prozess ruft keines von beiden auf.',
      ),
    },
    {
      ...HOW_MANY_LOST,
      lead: both(
        'The same crash, but each transfer is saved in an outbox before it is confirmed.',
        'Derselbe Absturz, aber jede Überweisung wird vor der Bestätigung in einer Outbox gespeichert.',
      ),
      change: { application: { source: 'outbox' }, expect: { log: { duplicated: 'any' } } },
      claims: { allLost: 0, copies: 1 },
      explanation: both(
        'The successor finds transfer 4 in the outbox and sends it. What is safe outside the process can wait in any buffer.',
        'Der Nachfolger findet Überweisung 4 in der Outbox und sendet sie. Was außerhalb des Prozesses sicher liegt, darf in jedem Puffer warten.',
      ),
      notes: both(
        'The successor also repeats what was stored but not yet ticked off, so readers need a business id.',
        'Der Nachfolger wiederholt auch, was gespeichert, aber noch nicht abgehakt war. Die Leser brauchen also eine fachliche ID.',
      ),
    },
  ],
};
