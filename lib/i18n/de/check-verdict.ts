import type { checkVerdict as english } from '../en/check-verdict';
import type { Texts } from '../texts';
import { reading } from './check-consumers';
import { remarks } from './check-remarks';

export const checkVerdict: Texts<typeof english> = {
  noProducer: 'In dieser Datei wurde kein Kafka-Producer oder -Consumer gefunden.',
  onlyConsumer: 'Diese Datei konfiguriert einen Consumer, aber keinen Producer.',
  seeTheWire:
    'Hinter `acklab proxy` gestartet, zeigt die Anwendung auf der Leitung, was ihr Client wirklich tut.',
  release: {
    before: 'Vor {before}: {guarantee}',
    between: 'Ab {from}, vor {before}: {guarantee}',
    from: 'Ab {from}: {guarantee}',
  },
  reading,
  consumerHeadline: {
    newGroup: 'Jeder Neustart überspringt, was bis dahin nicht erledigt war',
    'can-lose': 'Ein Absturz kann eine Überweisung für immer überspringen',
    'at-least-once': 'Ein Absturz kann eine Überweisung doppelt buchen',
    transactional: 'Einmal in Kafka; eine Buchung außerhalb kann sich wiederholen',
  },
  shortfall: {
    unnamed: 'der Producer',
    weaker: '{name} ist {guarantee}, nicht {required}',
    oneReplica:
      '{name} ist bei Replikationsfaktor 1 nicht {required}: Mit einer Platte geht Bestätigtes verloren',
  },
  error: {
    unknownProfile:
      'Das Profil „{detail}“ kommt nirgends vor. {count, plural, =0 {Es gibt keine Profile.} one {Es gibt nur {known}.} other {Es gibt {known}.}}',
    binary: 'Dies ist eine Binärdatei oder Text, der nicht als UTF-8 gespeichert ist.',
    tooLarge: 'Eine Konfiguration darf höchstens {megabytes, number} MB groß sein.',
    tooDeep: 'Zeile {line, number}: Die Datei ist tiefer als {levels, number} Ebenen verschachtelt.',
    tooMany:
      'Die Datei enthält mehr als {producers, number} Producer oder {keys, number} Schlüssel, oder ihr YAML wird zu groß. Bitte einen Teil prüfen.',
    syntax: 'Zeile {line, number} ist kein gültiges {detail}.',
    noBreakSpace:
      'Zeile {line, number} enthält ein geschütztes Leerzeichen, wie es beim Kopieren von Webseiten entsteht. Bitte durch ein normales ersetzen.',
    duplicateKey:
      'Zeile {line, number} wiederholt einen Schlüssel derselben YAML-Map; das ist nicht erlaubt.',
  },
  readAs: '{dialect}, angenommen: {client} {version}',
  readAsUnmodelled: '{dialect}, {client}',
  dialect: {
    plain: 'Client-Einstellungen',
    dotnet: '.NET',
    'startup-log': 'Start-Log',
    'spring-boot': 'Spring Boot',
    'cloud-stream': 'Spring Cloud Stream',
    quarkus: 'Quarkus',
    micronaut: 'Micronaut',
    streams: 'Kafka Streams',
    connect: 'Kafka Connect',
    camel: 'Apache Camel',
    nestjs: 'NestJS',
    flink: 'Apache Flink',
    alpakka: 'Alpakka / Pekko',
    'debezium-server': 'Debezium Server',
    'mirror-maker': 'MirrorMaker 2',
    'perf-test': 'kafka-producer-perf-test',
    unread: 'Einstellungen nicht gelesen',
    kafkajs: 'Quelltext',
    calls: 'Quelltext',
  },
  client: {
    java: 'Java-Client',
    librdkafka: 'librdkafka',
    kafkajs: 'KafkaJS',
    sarama: 'Sarama',
    'kafka-go': 'kafka-go',
    'franz-go': 'franz-go',
    'kafka-python': 'kafka-python',
    aiokafka: 'aiokafka',
    other: 'ein anderer Client',
  },
  guarantee: {
    'can-lose': 'Kann verlieren',
    'at-most-once': 'At-most-once',
    'no-guarantee': 'Keine Garantie',
    'at-least-once': 'At-least-once',
    idempotent: 'Idempotent',
    transactional: 'Transaktional',
    refused: 'Abgelehnt',
    unknown: 'Unbekannt',
  },
  headline: {
    unflushed: 'Ein Absturz kann Überweisungen verlieren oder verdoppeln',
    unconfirmed: 'Eine Überweisung kann unbemerkt verschwinden',
    noRetries: 'Ein Netzwerkfehler, und eine Überweisung kommt nicht an',
    'no-guarantee': 'Eine Überweisung kann verloren gehen oder doppelt ankommen',
    'at-least-once': 'Ein Retry kann eine Überweisung doppelt speichern',
    idempotent: 'Retries sind sicher; ein Neustart kann doppelt speichern',
    transactional: 'Alles oder nichts in Kafka; außerhalb sind Doppelbuchungen möglich',
    refused: 'Der Client lehnt diese Einstellungen ab',
    unknown: 'Die Antwort hängt von einem Wert ab, der nicht in der Datei steht',
    undecided: 'Diese Datei allein gibt die Antwort nicht her',
  },
  log: {
    unflushed:
      'Mit NONE wartet kein Checkpoint auf den Producer. Ein Absturz verliert Ungesendetes und wiederholt alles nach dem Checkpoint.',
    unconfirmed: 'Nichts wird bestätigt, ein verlorener Request bleibt also unbemerkt.',
    noRetries: 'Ein Fehler wird gemeldet, aber nie wiederholt; gespeichert sein kann die Nachricht trotzdem.',
    'no-guarantee':
      'Der Leader bestätigt vor der Replikation, und ein verlorenes Ack macht den Retry zum Duplikat.',
    'at-least-once':
      'Bestätigtes liegt auf allen In-Sync Replicas, doch ein verlorenes Ack macht den Retry zum Duplikat.',
    idempotent:
      'Der Broker verwirft die Retries des Clients. Erneutes Senden durch die Anwendung oder nach einem Neustart ist für ihn neu.',
    transactional:
      'Eine Transaktion zählt ganz oder gar nicht. Wird eine committete wiederholt, steht sie doppelt im Log.',
  },
  durability: {
    unconfirmed: 'Kein Wert von min.insync.replicas schützt acks=0.',
    leaderOnly: 'Kein Wert von min.insync.replicas schützt acks=1.',
    oneCopy:
      'min.insync.replicas=1: Ein Ack kann eine einzige Kopie bedeuten, die mit der Platte verloren geht.',
    replicated:
      'min.insync.replicas={minimum, number}: Ein Ack übersteht einen Broker; mit weniger Replikaten stoppt das Schreiben.',
    neverWritable:
      'min.insync.replicas={minimum, number}: Das Topic hat weniger Replikate. Kafka 4 verlangt dann nur die vorhandenen, ältere Broker können jeden Request ablehnen.',
  },
  output: {
    once: 'Einmal für Leser mit read_committed: Die Offsets werden in derselben Transaktion committet.',
    onceWithOffsets:
      'Nur dann einmal, wenn der Code die Offsets in der Transaktion committet und Leser read_committed nutzen.',
    repeats:
      'Ein Absturz wiederholt alles seit dem letzten Commit. Wartet dieser nicht auf das Ack, kann auch etwas fehlen.',
    skipsOrRepeats:
      'Kann fehlen oder sich wiederholen: Ein Offset kann committet sein, obwohl die Ausgabe nicht sicher gespeichert ist.',
    depends: 'Der Code entscheidet: Ein Commit vor dem Schreiben kann verlieren, einer danach wiederholen.',
  },
  effect: {
    repeats:
      'Ein Absturz zwischen Buchung und Commit bucht doppelt. Dagegen hilft keine Kafka-Einstellung, nur eine eindeutige ID.',
    skipsOrRepeats:
      'Der Offset kann vor der Buchung weiterrücken: Ein Absturz kann Buchungen auslassen oder wiederholen.',
    depends:
      'Der Code entscheidet: Ein Commit vor der Buchung kann sie auslassen, einer danach doppelt buchen.',
    skipsFailed: 'Eine Überweisung, deren Handler immer wieder scheitert, wird übersprungen und nie gebucht.',
    readsAborted: 'Mit read_uncommitted werden auch abgebrochene Überweisungen gebucht.',
  },
  outage: {
    question: 'Kafka ist drei Minuten weg',
    noFigure: 'Für diesen Client wird der längste überstandene Ausfall nicht berechnet.',
    unnoticed: 'Kein Ausfall wird überstanden: Mit acks=0 geht unbemerkt verloren, was unterwegs ist.',
    none: 'Kein Ausfall wird überstanden: Ohne Retries scheitert ein laufendes Senden sofort.',
    fails: 'Das Senden scheitert: Überstanden werden höchstens etwa {time} ({key}).',
    survives:
      'Das Senden wartet, solange der Platz reicht: Überstanden werden höchstens etwa {time} ({key}).',
    endless: 'Das Senden wartet ohne Frist, solange der Platz reicht.',
    newSends:
      'Ein neues Senden scheitert nach {time} (max.block.ms), wenn der Client keine Metadaten für das Topic hat.',
    metadataDropped:
      'Der Client verwirft seine Metadaten auch, sodass neues Senden spätestens ab etwa {time} scheitert.',
    refusing: 'Antworten die Broker stattdessen mit Fehlern, reichen die Retries nur etwa {time}.',
  },
  remark: remarks,
};
