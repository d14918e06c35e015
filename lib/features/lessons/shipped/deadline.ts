import { INT32_MAX } from '@/lib/limits';
import { type Asked, both, IDEMPOTENT, option, paced, type WrittenLesson } from './parts';

const TOLD_OF_4 = {
  question: both(
    'What does the application hear about transfer 4?',
    'Was erfährt die Anwendung über Überweisung 4?',
  ),
  message: 4,
  measure: 'told',
  options: [option('success', 'Success', 'Erfolg'), option('error', 'An error', 'Einen Fehler')],
} satisfies Asked;

export const deadline: WrittenLesson = {
  title: both('How long an outage do we survive?', 'Wie lange darf ein Ausfall dauern?'),
  summary: both('Retries, and the client’s deadline.', 'Retries und die Frist des Clients.'),
  takeaway: both(
    'The Java client survives an outage that ends well within delivery.timeout.ms: two minutes by default. After that the application must keep the transfer.',
    'Der Java-Client übersteht einen Ausfall, der deutlich vor delivery.timeout.ms endet: per Default zwei Minuten. Danach muss die Anwendung die Überweisung aufbewahren.',
  ),
  settings: ['delivery.timeout.ms', 'retries'],
  steps: [
    {
      ...TOLD_OF_4,
      lead: both(
        'The Java client may retry two billion times. From transfer 4 on, Kafka is out of reach for five seconds.',
        'Der Java-Client darf zwei Milliarden Mal wiederholen. Ab Überweisung 4 ist Kafka fünf Sekunden lang nicht erreichbar.',
      ),
      scenario: paced({
        client: 'java',
        producer: { ...IDEMPOTENT, retries: INT32_MAX, 'delivery.timeout.ms': 3000 },
        application: { messages: 4 },
        faults: [{ kind: 'outage', message: 4, ms: 5000 }],
        expect: { log: { failed: [4] } },
      }),
      claims: { told: 'error', copies: 0 },
      picture: 'flow',
      explanation: both(
        'After three seconds delivery.timeout.ms had passed, and the client gave up with nearly all its retries unused.',
        'Nach drei Sekunden war delivery.timeout.ms abgelaufen, und der Client gab auf, mit fast allen Retries ungenutzt.',
      ),
      notes: both(
        'The time runs from send(), so it includes the wait in the buffer. Such an error does not prove that nothing was stored.',
        'Die Zeit läuft ab send(), das Warten im Puffer zählt also mit. Ein solcher Fehler beweist nicht, dass nichts gespeichert wurde.',
      ),
    },
    {
      ...TOLD_OF_4,
      lead: both(
        'The same outage, with the default of two minutes.',
        'Derselbe Ausfall, mit dem Default von zwei Minuten.',
      ),
      change: { producer: { 'delivery.timeout.ms': 120_000 }, expect: { log: {} } },
      claims: { told: 'success', copies: 1 },
      explanation: both(
        'The client kept transfer 4 in its buffer, and sent it again once a broker answered. The application only had to wait.',
        'Der Client behielt Überweisung 4 im Puffer und sendete sie erneut, sobald ein Broker antwortete. Die Anwendung musste nur warten.',
      ),
      notes: both(
        'All that time the transfer exists only in this process. A restart during the outage loses it.',
        'Die ganze Zeit gibt es die Überweisung nur in diesem Prozess. Ein Neustart während des Ausfalls verliert sie.',
      ),
    },
    {
      ...TOLD_OF_4,
      lead: both('The same outage, with a single retry.', 'Derselbe Ausfall, mit einem einzigen Retry.'),
      change: { producer: { retries: 1 }, expect: { log: {} } },
      claims: { told: 'success', attempts: 2 },
      explanation: both(
        'A connection that is refused costs no retry. Only a request that went out and failed does, so one was enough.',
        'Eine abgelehnte Verbindung kostet keinen Retry. Das tut nur ein Request, der hinausging und scheiterte. Einer genügte also.',
      ),
      notes: both(
        'A broker that answers with errors does use retries up. So leave retries at its default, and set the time.',
        'Ein Broker, der mit Fehlern antwortet, verbraucht dagegen Retries. Also retries beim Default lassen und die Zeit einstellen.',
      ),
    },
  ],
};
