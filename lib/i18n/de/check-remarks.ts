import type { remarks as english } from '../en/check-remarks';
import type { Texts } from '../texts';
import { clientRemarks } from './check-clients';
import { consumerRemarks } from './check-consumers';
import { frameworkRemarks } from './check-frameworks';

export const remarks: Texts<typeof english> = {
  ...clientRemarks,
  ...consumerRemarks,
  ...frameworkRemarks,
  badValue: 'Der Client akzeptiert „{detail}“ nicht für {key}.',
  trailingComment: 'Der Kommentar gehört zum Wert, {key} ist also „{detail}“. Er braucht eine eigene Zeile.',
  idempotenceNeedsAcks: 'Idempotenz und Transaktionen brauchen acks=all, acks ist aber {detail}.',
  idempotenceNeedsRetries: 'Idempotenz und Transaktionen brauchen retries über 0.',
  tooManyInFlight:
    '{key} ist {detail}, Idempotenz erlaubt aber höchstens 5. Ab Java-Client 4.0 hebt das nur enable.idempotence=false auf.',
  transactionNeedsIdempotence: 'Eine transactional.id braucht Idempotenz, enable.idempotence ist aber false.',
  deliveryTimeoutTooShort:
    '{key} muss mindestens {detail} sein, die Summe aus linger.ms und request.timeout.ms.',
  deliveryTimeoutBelowLinger: '{key} muss über linger.ms ({detail}) liegen.',
  deliveryTimeoutAboveTransaction: '{key} darf transaction.timeout.ms ({detail}) nicht überschreiten.',
  removedValue: 'Kafka Streams 4.0 hat {key}={detail} entfernt.',
  transactionNeedsExactlyOnce:
    'Mit {key}=at_least_once beginnt Kafka Streams keine Transaktion; ein Producer mit transactional.id kann dann nicht senden.',
  transactionNeedsWorker:
    'Ohne Exactly-once-Unterstützung beginnt Kafka Connect keine Transaktion; ein Producer mit transactional.id kann daher nicht senden.',
  commitIntervalAboveTransaction:
    'Mit Exactly-once darf {key} nicht über producer.transaction.timeout.ms liegen, also {detail}.',
  socketTimeoutAboveTransaction:
    '{key} darf höchstens 100 über transaction.timeout.ms liegen, also über {detail}.',
  idempotenceNeedsValue: 'Idempotenz und Transaktionen brauchen {key}={detail}.',
  needsIdempotence: '{key} braucht enable.idempotence=true.',
  backoffCapTooLow: '{key} muss mindestens reconnect.backoff.ms betragen, also {detail}.',
  badOtherValue: 'Der Client nimmt den Wert von {key} nicht an.',
  acksNotText: 'Der Java-Client nimmt acks nur als String an, und dies ist eine Zahl.',
  notASerializer: '{key} nennt einen Deserializer; der Producer lässt sich daher nicht erzeugen.',
  unknownProperty: 'librdkafka kennt {key} nicht und bricht bei unbekannten Schlüsseln ab.',
  misplacedProfileKey:
    'Spring Boot startet nicht, wenn {key} in einer Datei oder einem Dokument steht, das selbst ein- oder ausgeschaltet wird.',
  manualAckWithAutoCommit:
    'Der Listener-Container startet nicht: Ein manueller ack-mode braucht {key}=false.',
  notRead: '{key} erreicht den Client nie. Wirksam wäre {detail}.',
  otherClient: '{key} ist der Name in librdkafka. Dieser Client liest {detail}.',
  topicSetting: '{key} gehört ans Topic oder an den Broker. Ein Producer ignoriert es.',
  overridden: '{key} wird von Zeile {detail} überschrieben.',
  forced: '{key} wird übergangen: Das Framework setzt es selbst ({detail}).',
  behindBom:
    '{key} folgt auf eine Byte Order Mark, die Java als Teil des Schlüssels liest. Die Datei ohne BOM speichern.',
  standalone: '{key} bewirkt in einem Standalone-Worker nichts.',
  noTransaction: '{key} gilt nur für das Senden über transaction(), und diese Datei beginnt keine.',
  idempotenceSilentlyOff: '{key}={detail} schaltet die in Java standardmäßige Idempotenz stillschweigend ab.',
  idempotenceBug: 'In {detail} bleibt die standardmäßige Idempotenz wegen eines Fehlers aus.',
  frameworkAcks: 'Dieses Framework setzt ohne andere Angabe acks=1, unabhängig vom Kafka-Standard.',
  frameworkIdempotenceOff: 'Kafka Connect schaltet die Idempotenz ohne andere Angabe ab.',
  canReorder: 'Mit mehreren offenen Requests und ohne Idempotenz kann ein Retry auch die Reihenfolge ändern.',
  librdkafkaIdempotence:
    'In librdkafka beginnt eine neue Epoche, wenn eine Nachricht delivery.timeout.ms überschreitet. Andere, die auf ihren Retry warten, können dann doppelt gespeichert werden.',
  kafkajsIdempotence:
    'In KafkaJS hält die Idempotenz nur, wenn jedes send() abgewartet wird, an eine feste Partition geht und nach jedem Fehler ein neuer Producer übernimmt.',
  matchedByEnding:
    'Dies sind eigene Schlüssel der Anwendung. Angenommen wird, dass ihr Code sie weitergibt, auch neu hinzugefügte, und keine weiteren setzt.',
  transactionNeedsCode: 'Der Code muss in Transaktionen senden, jede Instanz mit eigener ID.',
  workerMustAgree:
    'Der Connector wird nur angenommen, wenn er dies unterstützt und die Worker exactly.once.source.support=enabled haben.',
  frameworkResends:
    'Der Connector kann eine gescheiterte Nachricht neu senden; das deckt die Idempotenz nicht ab.',
  needsDistributedMode: 'Dieser Worker läuft standalone. Transaktionen brauchen einen im verteilten Modus.',
  endpointOverrides: 'Der Endpoint einer Route kann jede dieser Optionen überschreiben.',
  'skips-failed-records':
    '{detail, select, poll {Wirft ein Listener eine Exception, werden sein Record und der Rest dieses Polls übersprungen} streams {Ein Record, der sich nicht lesen oder verarbeiten lässt, wird protokolliert und übersprungen} first {Scheitert der Handler, wird der Record bestätigt und übersprungen} other {Nach {detail} gescheiterten Versuchen wird ein Record übersprungen}}, sofern der Code das nicht selbst behandelt.',
  oldProfileStyle:
    '{key} ist die alte Art, das Profil eines Dokuments zu nennen; Spring Boot 3 lehnt sie ab. Auch die Version des Clients zählt: Vor 3.0 ist er nicht von sich aus idempotent.',
  noCloudPlatform:
    'Es wird angenommen, dass die Anwendung auf keiner Cloud-Plattform läuft. {key} nennt eine, die sich wählen lässt.',
  importsEnvironment:
    '{key} lädt Variablen oder Geheimnisse. Es wird angenommen, dass sie keine Einstellung zur Zustellung ändern.',
  noTransactionManager:
    '{key} macht den Producer transaktional, gibt den Listenern aber keinen Transaktionsmanager. Dafür braucht es transaction-id-prefix. Ein KafkaTemplate wirft beim Senden außerhalb einer Transaktion eine Exception.',
  sendsOutsideTransactions:
    'Mit {key} gelingt auch ein Senden außerhalb einer Transaktion, und ist dann nur idempotent.',
  releaseDecidesCommit: 'Spring Cloud Stream wendet spring.kafka.listener.ack-mode erst ab {detail} an.',
  frameworkVersion: 'Die Antwort hängt von der Version des Frameworks ab, die nicht in der Datei steht.',
  branch:
    'Ob {key} gesetzt wird, entscheidet eine Verzweigung oder eine andere Funktion, und Code wird nicht ausgeführt.',
  otherCode: 'Code, der nicht verfolgt wird, kann diese Einstellungen ergänzen oder ändern.',
  codeTooLong: 'Der Code ist zu lang, um ihn zu verfolgen. Bitte den Teil prüfen, der den Client erzeugt.',
  notModelled: 'Die Regeln und Standardwerte von {detail} sind nicht nachgebildet.',
  formatNotRead: 'Die Datei richtet einen Kafka-Client in {detail} ein; dieses Format wird nicht gelesen.',
  notRecognised:
    'Die Datei nennt einen Kafka-Client, aber es wurden keine Einstellungen erkannt, die für ihn gelten.',
  settingsElsewhere: 'Hier wird ein Kafka-Client benutzt, aber seine Einstellungen kommen von anderswo.',
  onlyAddress:
    'Die Datei nennt die Adresse der Broker. Ob und wie die Anwendung sendet, steht in ihrem Code.',
  whichClient:
    'Dies sind eigene Schlüssel der Anwendung, und sie ergeben je nach Client andere Garantien. Bitte den Client wählen.',
  ownKey: 'Kein nachgebildeter Client kennt den Schlüssel {key}; was er bedeutet, entscheidet der Code.',
  foreignKey:
    'librdkafka kennt {key} nicht und bricht ab, sofern die Anwendung den Schlüssel nicht entfernt.',
  logCutShort: 'Der Block ist unvollständig: acks oder enable.idempotence fehlt.',
  logWithoutVersion:
    'Nur ältere Clients geben diese Werte aus, und sie verhalten sich unterschiedlich. Bitte die Version des Clients angeben.',
  logHidesIdempotence:
    '{detail} gibt enable.idempotence = true auch dann aus, wenn ein Fehler sie auslässt. Das ist mindestens einmal, sofern die Anwendung den Schlüssel nicht selbst setzt.',
  openProfile: '{key} nimmt das Profil aus {detail}. Es braucht ein gewähltes Profil oder einen Wert dafür.',
  otherProfile:
    'Kafka-Einstellungen stehen nur in einem Profil oder für eine Cloud-Plattform, die nicht gewählt ist.',
  malformedProfiles:
    '{key} ist kein gültiger Profil-Ausdruck. Wo & und | zusammentreffen, braucht es Klammern.',
  disputedProfileKey:
    '{key} steht in einem Dokument, das selbst ein- oder ausgeschaltet wird. Manche Versionen von Spring Boot lehnen das ab, andere wenden es immer an.',
  misplacedSinceBoot24:
    'Ab 2.4 startet Spring Boot nicht, wenn {key} in der Datei oder im Dokument eines Profils steht. Ältere Versionen starten.',
  orderSinceBoot24:
    'Spring Boot 2.4 hat geändert, welches Profil sich durchsetzt, und {key} funktioniert davor wie danach.',
  unseenConfig:
    '{key} lädt weitere Einstellungen, die diese überschreiben können. Ist spring.config.import leer gesetzt, wird die Datei ohne sie beurteilt.',
  whichBinder: 'Die Datei legt nicht fest, ob und welcher Kafka-Binder dieses Binding bedient.',
  ownTransactionManager: '{key} nennt eine Bean, die eigene Producer-Einstellungen mitbringt.',
  changesProfile: 'Das ändert auch das Profil {key}: {detail}.',
  changesClient: 'Das ändert auch {key}: {detail}.',
  changesUnnamedClient: 'Das ändert auch einen anderen Client der Anwendung: {detail}.',
  missing: '{key} erhält seinen Wert aus {detail}.',
  quotedValue: 'Die Anführungszeichen gehören zum Wert, {key} ist also {detail}. Er muss ohne sie stehen.',
};
