import type { code as english } from '../en/code';
import type { Texts } from '../texts';

export const code: Texts<typeof english> = {
  open: 'Code',
  title: 'Diese Einstellungen als Code',
  client: 'Client',
  differences: 'Worin sich die Clients unterscheiden',
  note: {
    jsAcks:
      'acks gehört zu jedem send(); bei producer() wird es ignoriert. Es gibt weder Puffer noch Gesamtfrist.',
    jsIdempotence:
      'Idempotenz gilt nur, wenn jedes send() abgewartet wird, an eine feste Partition geht und auf jeden Fehler ein neuer Producer folgt. Java und librdkafka brauchen das nicht.',
    jsOrder:
      'Überlappende Sends können die Reihenfolge tauschen, vor allem bei einem Retry, und auch mit nur einem offenen Request.',
    jsCommit: 'KafkaJS wiederholt einen Commit nie, sein Ausgang kann also offen bleiben.',
    outbox: 'Die Outbox fehlt hier: Sie ist eine Tabelle in der Datenbank der Anwendung.',
    altered: 'Dieser Client lehnt einen Wert der Einstellungen ab; hier steht der nächste zulässige.',
    javaIdempotence:
      'Aktuelle Java-Clients schalten Idempotenz von selbst ein, daher wird sie ausdrücklich abgeschaltet.',
    rdIdempotence: 'Anders als Java lässt librdkafka Idempotenz aus, solange sie nicht gesetzt ist.',
    javaRetries:
      'Standardmäßig wiederholt Java, bis delivery.timeout.ms (zwei Minuten) abläuft. Eine kleine Zahl gibt nur früher auf.',
    rdRetries:
      'Standardmäßig wiederholt librdkafka, bis message.timeout.ms (fünf Minuten) abläuft. Eine kleine Zahl gibt nur früher auf.',
    rdTimeout:
      'Der Client wartet socket.timeout.ms lang. Sein request.timeout.ms sagt nur dem Broker, wie lange er warten soll.',
    rdPartitioner: 'Der Standard-Partitioner hasht Keys anders; murmur2_random passt zu Java und KafkaJS.',
    buffer:
      'Senden füllt nur einen Puffer. Das Ergebnis kommt später und muss geprüft werden, mit einem Flush vor dem Ende.',
    commitRetried: 'Anders als KafkaJS wiederholt dieser Client einen Commit, dessen Antwort fehlt.',
    javaIsolation: 'Der Standard von Java ist read_uncommitted, anders als bei KafkaJS und librdkafka.',
    rdAutoCommit:
      'Standardmäßig merkt er eine Nachricht schon bei der Übergabe zum Commit vor. Ein Absturz kann sie verlieren.',
    rdBatch:
      'Sein Poll liefert eine Nachricht. Ein Commit nach jedem Poll ist also einer nach jeder Nachricht.',
    jsZombie:
      'KafkaJS sendet die Offsets einer Transaktion ohne seine Generation. Ein Mitglied kann daher auch ohne seine Partition noch committen.',
    consumerAltered:
      'Diesem Client fehlt eine Einstellung des Consumers, oder er lehnt ihren Wert ab. Seine Gruppe verhält sich daher anders.',
    members: 'Der Consumer wird für jedes Mitglied einmal gestartet.',
    ownIds: 'Jedes Mitglied braucht statt ledger-1 eine eigene ID, und sein Nachfolger dieselbe.',
    pool: 'Ein Commit kann einen Record überholen, der noch im Pool wartet; ein Absturz verliert ihn dann. Ein Commit nach jedem Poll wartet auf den Pool.',
    inCode: 'Das erneute Senden des Producers und seine Outbox sind Code, keine Properties.',
  },
};
