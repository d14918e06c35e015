import type { warnings as english } from '../en/warnings';
import type { Texts } from '../texts';

export const warnings: Texts<typeof english> = {
  title: 'Hinweise zu diesem Lauf',
  all: 'Alle {count} Hinweise',
  messages: '{count, plural, one {Nachricht} other {Nachrichten}} {list}',
  sessionsEnded:
    'acklab hat {count, plural, one {die Session eines stummen Mitglieds} other {die Sessions von # stummen Mitgliedern}} vorzeitig beendet. Im Betrieb wartet die Gruppe session.timeout.ms ab.',
  kind: { defect: 'Fehler von KafkaJS, nicht von Kafka', habit: 'Eigenheit von KafkaJS, nicht von Kafka' },
  code: {
    'fault-not-fired': 'Diese Störung hat nie ausgelöst, der Lauf sagt also nichts über sie.',
    'fault-needs-ack': 'Diese Störung hat nie ausgelöst: Mit acks=0 gibt es keine Antwort.',
    'unexplained-retry':
      'Der Client hat ohne Störung wiederholt: request.timeout.ms ist für dieses Netzwerk zu kurz, oder der Cluster war langsam.',
    'machine-stalled':
      'Dieser Rechner stockte lange genug, um einen Timeout zu verändern. Was hier geschah, sagt nichts über Kafka.',
    'transaction-torn':
      'Ein read_committed-Leser sieht nur einen Teil der Transaktion, zu der diese gehören.',
    'consumer-stuck':
      'Die Gruppe las dies ohne jede Störung immer wieder, weil ihre Buchungen länger dauern, als ein Mitglied Zeit hat. Im Betrieb endet das nie; hier brauchten die späteren Buchungen keine Zeit mehr.',
    'command-failed':
      'Das Programm endete nicht regulär; was es noch zu senden hatte, wurde nicht geprüft. Es endete mit',
    'service-restarted':
      'Der Dienst hat sich nach einer Störung selbst beendet und wurde neu gestartet, wie es in Produktion geschähe. Neustarts:',
    'never-connected':
      'Der Dienst hat sich nie mit acklab verbunden. Schrieb er in einen anderen Cluster, ist dieses Urteil falsch: Seine Adresse steht in',
    'equal-records':
      'Diese haben gleiche Keys und Werte, und jede zählt als eigene Nachricht. Erneutes Senden nach einem Erfolg sähe genauso aus: Mit --id-header, --id-key oder --id-field ließe sich das beurteilen.',
    'retry-or-new-record':
      'Eine Störung hat ausgelöst, und die Bytes unterscheiden hier einen Retry nicht von einer neuen Nachricht mit gleichem Key und Wert. Mit --id-header, --id-key oder --id-field ließe sich das beurteilen.',
    'id-missing': 'Diesen fehlt die ID, daher wurden sie wie ohne ID beurteilt.',
    'request-refused':
      'Ein Request des Clients wurde abgelehnt; er kann sich daher anders verhalten haben als in Produktion.',
    'topic-setting-refused':
      'Der Cluster hat ein Topic oder dessen Einstellungen abgelehnt; der Client kann mit anderen weitergemacht haben.',
    'key-ignored': 'Der Proxy ignoriert einen Schlüssel der Datei:',
    'application-resend':
      'Die zweite Kopie ist kein gewöhnlicher Retry: Sie kam mit anderer Producer-ID oder Sequenznummer oder nach einem Erfolg. Entweder hat die Anwendung erneut gesendet, zwei Nachrichten gleichen sich, oder der Client hat einen Retry neu nummeriert.',
    'client-sequence-reused':
      'Ein Fehler des Clients, nicht von Kafka: Eine Sequenznummer ging an verschiedene Nachrichten, daher hat der Broker die spätere verworfen oder abgelehnt. Von KafkaJS ist das bekannt.',
    'kafkajs-sequence-reused':
      'Eine Sequenznummer ging an verschiedene Nachrichten, daher hat der Broker die spätere verworfen oder abgelehnt. Der Java-Client vergibt eine Sequenznummer in derselben Epoch nie neu.',
    'kafkajs-sequence-changed':
      'Der Retry trug eine neue Sequenznummer, daher erkannte der Broker die Wiederholung nicht. Der Java-Client behält die Sequenznummer, und die Nachricht wird einmal gespeichert.',
    'kafkajs-aborted-sequence-reused':
      'Die neue Transaktion nutzte eine Sequenznummer der abgebrochenen, daher bleibt nur der abgebrochene Eintrag. Der Java-Client erhöht nach einem solchen Abbruch seine Epoch und speichert die Nachricht.',
    'kafkajs-resend-deduplicated':
      'Nach dem Fehler wurde die Sequenznummer zurückgenommen, daher galt das erneute Senden als Retry und wurde verworfen. Beim Java-Client ist ein zweites send() ein neuer Eintrag und wird doppelt gespeichert.',
    'kafkajs-repartitioned-retry':
      'Für den Retry wurde die Partition neu gewählt, und dort erkennt der Broker die Wiederholung nicht. Der Java-Client lässt einen Batch in seiner Partition.',
    'kafkajs-message-never-sent':
      'send() meldete Erfolg ohne Ack eines Brokers, denn ein Retry überspringt jeden Broker, der schon geantwortet hat. Der Java-Client verfolgt jeden Batch.',
    'kafkajs-commit-not-retried':
      'Ein Commit wird nie wiederholt, daher erhielt die Anwendung einen Fehler und der Ausgang blieb offen. Der Java-Client fragt erneut, bis die Antwort da oder max.block.ms verstrichen ist.',
    'kafkajs-one-in-flight-reorders':
      'Ein einziger offener Request wahrt die Reihenfolge nicht, denn spätere Nachrichten gehen während des Back-offs hinaus. Beim Java-Client wahrt diese Einstellung die Reihenfolge.',
    'kafkajs-idempotent-reorders':
      'Spätere Nachrichten überholten trotz Idempotenz einen Retry. Der Java-Client wahrt die Reihenfolge bei bis zu fünf offenen Requests.',
    'kafkajs-wrong-broker':
      'Ein Write ging an einen Broker, der diese Partition nie geführt hat. Reißt eine Verbindung ab, während es Metadaten lädt, kann es einen Broker für einen anderen halten, und kein Retry behebt das.',
    'kafkajs-sends-swapped':
      'Überlappende send()-Aufrufe gingen in anderer Reihenfolge hinaus, als die Anwendung sie machte, weil jeder für sich auf seine Verbindungen wartet. Der Java-Client hat je Partition eine Warteschlange.',
    'kafkajs-zombie-not-fenced':
      'Ein Mitglied, das seine Partition verloren hatte, committete eine Transaktion, weil KafkaJS die Offsets ohne Member-ID und Generation sendet. Den Java-Client und librdkafka weist der Broker dabei ab.',
    'librdkafka-epoch-changed':
      'Ein Fehler von librdkafka, nicht von Kafka: Es begann eine neue Epoche, wie bei jeder abgelaufenen Nachricht, und wiederholte darin eine schon gespeicherte. Eine solche Wiederholung kann der Broker nicht erkennen.',
    'librdkafka-close-skips-records':
      'Ein Fehler von librdkafka, nicht von Kafka: Beim Schließen merkte es sich den Offset eines Transaktionsmarkers, den es vorab geholt hatte. So committete es über Datensätze hinweg, die es nie übergeben hat.',
    'kafkajs-aborted-record-delivered':
      'Der read_committed-Consumer lieferte einen abgebrochenen Eintrag. Der Java-Client filtert ihn heraus.',
  },
};
