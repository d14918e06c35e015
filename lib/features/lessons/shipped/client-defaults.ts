import { both, copiesOf, IDEMPOTENT, paced, type WrittenLesson } from './parts';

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
      ...copiesOf(3),
      lead: both(
        'The Java client 4.x with its defaults: the ack for transfer 3 is lost.',
        'Der Java-Client 4.x mit seinen Defaults: Das Ack für Überweisung 3 geht verloren.',
      ),
      scenario: paced({
        producer: { acks: 'all', retries: 30, ...IDEMPOTENT },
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
      ...copiesOf(3),
      lead: both('The same with the defaults of librdkafka.', 'Dasselbe mit den Defaults von librdkafka.'),
      change: { producer: { 'enable.idempotence': false }, expect: { log: { duplicated: [3] } } },
      claims: { copies: 2, producerIds: 0 },
      explanation: both(
        'librdkafka, and with it Confluent’s clients for .NET, Python and Go, leaves idempotence off. So does KafkaJS. The same broker now stores the retry.',
        'In librdkafka ist die Idempotenz aus, und damit in den Confluent-Clients für .NET, Python und Go. Ebenso in KafkaJS. Derselbe Broker speichert nun den Retry.',
      ),
      notes: both(
        'Kafka Connect turns idempotence off too, although it uses the Java client.',
        'Auch Kafka Connect schaltet die Idempotenz ab, obwohl es den Java-Client nutzt.',
      ),
    },
    {
      ...copiesOf(3),
      lead: both(
        'Quarkus with its defaults: the leader dies before any follower has transfer 3.',
        'Quarkus mit seinen Defaults: Der Leader fällt aus, bevor ein Follower Überweisung 3 hat.',
      ),
      change: {
        producer: { acks: 1 },
        faults: [{ kind: 'crash-leader', message: 3 }],
        expect: { log: { lost: [3] } },
      },
      claims: { copies: 0, told: 'success' },
      explanation: both(
        'Quarkus and Spring Cloud Stream set acks=1, and the Java client then quietly turns idempotence off. The leader acknowledged transfer 3 and died with the only copy.',
        'Quarkus und Spring Cloud Stream setzen acks=1, woraufhin der Java-Client die Idempotenz stillschweigend abschaltet. Der Leader hat Überweisung 3 bestätigt und ist mit der einzigen Kopie ausgefallen.',
      ),
      notes: both(
        'Defaults change between releases. The “ProducerConfig values” in a start-up log show what really applies, and the configuration check reads them.',
        'Defaults ändern sich mit den Versionen. Die „ProducerConfig values“ im Start-Log zeigen, was wirklich gilt, und die Konfigurationsprüfung liest sie.',
      ),
    },
  ],
};
