import type { check as english } from '../en/check';
import type { Texts } from '../texts';

export const check: Texts<typeof english> = {
  lead: 'Was garantiert diese Konfiguration wirklich?',
  intro:
    'Die Einstellungen eines Producers einfügen: Es folgen die Garantie, ein Lauf, der sie bricht, und die Korrektur.',
  file: 'Konfiguration',
  placeholder:
    'Datei hier einfügen oder ablegen.\n\nAm besten eignet sich der Block „ProducerConfig values:“ aus dem Start-Log, weil das Framework dort schon alles zusammengeführt hat.',
  choose: 'Datei wählen',
  clear: 'Leeren',
  samples: 'Oder mit einem Beispiel beginnen',
  reads: 'Liest auch Micronaut, librdkafka, .env, Compose, Kubernetes und Java-Quelltext.',
  privacy: 'Wird im Browser gelesen, Geheimnisse sind maskiert. Ein Beweis sendet nur Zustell-Einstellungen.',
  noProducer: 'In dieser Datei wurde kein Kafka-Producer gefunden.',
  onlyConsumer: 'Diese Datei konfiguriert einen Consumer, aber keinen Producer.',
  noProducerHint:
    'Die Einstellungen stehen vielleicht in einer anderen Datei oder einem anderen Profil. Das Start-Log der Anwendung zeigt sie immer.',
  unreadable: 'Diese Datei ist nicht lesbar',
  error: {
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
    kafkajs: 'Quelltext',
  },
  client: {
    java: 'Java-Client',
    librdkafka: 'librdkafka',
    kafkajs: 'KafkaJS',
  },
  guarantee: {
    'at-most-once': 'At-most-once',
    'no-guarantee': 'Keine Garantie',
    'at-least-once': 'At-least-once',
    idempotent: 'Idempotent',
    transactional: 'Transaktional',
    refused: 'Abgelehnt',
    unknown: 'Unbekannt',
  },
  headline: {
    unconfirmed: 'Eine Überweisung kann unbemerkt verschwinden',
    noRetries: 'Ein Netzwerkfehler, und eine Überweisung kommt nicht an',
    'no-guarantee': 'Eine Überweisung kann verloren gehen oder doppelt ankommen',
    'at-least-once': 'Ein Retry kann eine Überweisung doppelt speichern',
    idempotent: 'Retries sind sicher; ein Neustart kann doppelt speichern',
    transactional: 'Alles oder nichts in Kafka; außerhalb sind Doppelbuchungen möglich',
    refused: 'Der Client lehnt diese Einstellungen ab',
    unknown: 'Die Antwort hängt von einem Wert ab, der nicht in der Datei steht',
  },
  part: {
    log: 'Producer zum Log',
    output: 'Log zum Output-Topic',
    effect: 'Außerhalb von Kafka',
  },
  log: {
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
      'min.insync.replicas={minimum, number}: Das Topic hat weniger Replikate und kann so viele Kopien nicht halten.',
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
      'Ein Timer kann den Offset vor der Buchung committen: Ein Absturz kann Buchungen auslassen oder wiederholen.',
    depends:
      'Der Code entscheidet: Ein Commit vor der Buchung kann sie auslassen, einer danach doppelt buchen.',
    readsAborted: 'Mit read_uncommitted werden auch abgebrochene Überweisungen gebucht.',
  },
  minutes: '{value, number}\u00a0min',
  seconds: '{value, number}\u00a0s',
  outage: {
    question: 'Kafka ist drei Minuten weg',
    unnoticed: 'Kein Ausfall wird überstanden: Mit acks=0 geht unbemerkt verloren, was unterwegs ist.',
    none: 'Kein Ausfall wird überstanden: Ohne Retries scheitert ein laufendes Senden sofort.',
    fails: 'Das Senden scheitert: Überstanden werden höchstens etwa {time} ({key}).',
    survives:
      'Das Senden wartet, solange der Platz reicht: Überstanden werden höchstens etwa {time} ({key}).',
    endless: 'Das Senden wartet ohne Frist, solange der Platz reicht.',
    refusing: 'Antworten die Broker stattdessen mit Fehlern, reichen die Retries nur etwa {time}.',
  },
  settings: 'Entscheidende Einstellungen',
  moreSettings: 'Timeouts und Back-off',
  consumer: 'Consumer',
  consumerAssumed: 'Consumer, nicht in dieser Datei',
  topic: 'Topic',
  origin: {
    written: 'gesetzt',
    'framework-default': 'Framework-Standard',
    'client-default': 'Client-Standard',
    assumed: 'angenommen',
  },
  line: 'Zeile {line, number}',
  generated: 'generiert',
  oneOrTwo: '1 oder 2',
  ignored: 'Schlüssel ohne Wirkung',
  notes: 'Gut zu wissen',
  refusals: 'Warum sie abgelehnt werden',
  missing: 'Benötigte Werte',
  notRun: 'Einstellungen, die der echte Client ablehnt, werden nicht ausgeführt.',
  use: 'Übernehmen',
  onlyThisFile: 'Andere Dateien, Variablen oder Code können diese Datei noch überschreiben.',
  field: {
    producer: 'Producer',
    profile: 'Profil',
    noProfile: 'Standard',
    client: 'Client',
    version: 'Version',
  },
  finding: {
    missing: '{key} erhält seinen Wert aus {detail}.',
    badValue: 'Der Client akzeptiert „{detail}“ nicht für {key}.',
    quotedValue: 'Die Anführungszeichen gehören zum Wert, {key} ist also {detail}. Er muss ohne sie stehen.',
    trailingComment:
      'Der Kommentar gehört zum Wert, {key} ist also „{detail}“. Er braucht eine eigene Zeile.',
    idempotenceNeedsAcks: 'Idempotenz und Transaktionen brauchen acks=all, acks ist aber {detail}.',
    idempotenceNeedsRetries: 'Idempotenz und Transaktionen brauchen retries über 0.',
    tooManyInFlight:
      '{key} ist {detail}, Idempotenz erlaubt aber höchstens 5. Ab Java-Client 4.0 hebt das nur enable.idempotence=false auf.',
    transactionNeedsIdempotence:
      'Eine transactional.id braucht Idempotenz, enable.idempotence ist aber false.',
    deliveryTimeoutTooShort:
      '{key} muss mindestens {detail} sein, die Summe aus linger.ms und request.timeout.ms.',
    deliveryTimeoutBelowLinger: '{key} muss über linger.ms ({detail}) liegen.',
    deliveryTimeoutAboveTransaction: '{key} darf transaction.timeout.ms ({detail}) nicht überschreiten.',
    transactionNeedsExactlyOnce:
      'Mit {key}=at_least_once beginnt Kafka Streams keine Transaktion; ein Producer mit transactional.id kann dann nicht senden.',
    removedValue: 'Kafka Streams 4.0 hat {key}={detail} entfernt.',
    unknownProperty: 'librdkafka kennt {key} nicht und bricht bei unbekannten Schlüsseln ab.',
    notRead: '{key} erreicht den Client nie. Wirksam wäre {detail}.',
    otherClient: '{key} ist der Name in librdkafka. Dieser Client liest {detail}.',
    topicSetting: '{key} gehört ans Topic oder an den Broker. Ein Producer ignoriert es.',
    overridden: '{key} wird von Zeile {detail} überschrieben.',
    forced: '{key} wird übergangen: Das Framework setzt es selbst ({detail}).',
    behindBom:
      '{key} folgt auf eine Byte Order Mark, die Java als Teil des Schlüssels liest. Die Datei ohne BOM speichern.',
    noTransaction: '{key} gilt nur für das Senden über transaction(), und diese Datei beginnt keine.',
    idempotenceSilentlyOff:
      '{key}={detail} schaltet die in Java standardmäßige Idempotenz stillschweigend ab.',
    idempotenceBug: 'In {detail} bleibt die standardmäßige Idempotenz wegen eines Fehlers aus.',
    frameworkAcks: 'Dieses Framework setzt ohne andere Angabe acks=1, unabhängig vom Kafka-Standard.',
    frameworkIdempotenceOff: 'Kafka Connect schaltet die Idempotenz ohne andere Angabe ab.',
    canReorder:
      'Mit mehreren offenen Requests und ohne Idempotenz kann ein Retry auch die Reihenfolge ändern.',
    kafkajsIdempotence:
      'In KafkaJS hält die Idempotenz nur, wenn jedes send() abgewartet wird, an eine feste Partition geht und nach jedem Fehler ein neuer Producer übernimmt.',
    matchedByEnding:
      'Dies sind eigene Schlüssel der Anwendung, erkannt an ihren Endungen. Angenommen wird, dass ihr Code sie weitergibt.',
    transactionNeedsCode:
      'Der Code muss in Transaktionen senden, jede Instanz mit eigener ID. Ein Absturz direkt nach dem Commit kann weiter doppeln.',
    workerMustAgree:
      'Der Connector wird nur angenommen, wenn er dies unterstützt und die Worker exactly.once.source.support=enabled haben.',
    frameworkResends:
      'Der Connector kann eine gescheiterte Nachricht neu senden; das deckt die Idempotenz nicht ab.',
  },
  fix: {
    title: 'Kleinste Korrektur',
    gives: 'Ergibt: {guarantee}',
    apply: 'Anwenden und neu prüfen',
  },
  proof: {
    title: 'Beweis',
    run: 'Beweis ausführen',
    again: 'Erneut ausführen',
    configured: 'Wie konfiguriert',
    fixed: 'Mit Korrektur',
    clock: '{title}: {real} Ausfall, im Lauf {run}',
    waiting: 'Noch nicht ausgeführt',
    standIn:
      'Die Läufe nutzen KafkaJS mit gleichwertigen Einstellungen. Ein sauberer Lauf zeigt nur, dass dieser Fehler überstanden wurde.',
    noEquivalent: 'Ohne Entsprechung: {keys}.',
    shortened: 'Für kurze Läufe vom Labor gesetzt: {keys}.',
    kind: {
      producer: 'Kleinster Fehler',
      replicas: 'Nur ein Replikat',
      aborted: 'Abbruch',
      consumer: 'Consumer-Absturz',
      outage: 'Ausfall',
    },
    fault: {
      unconfirmed: 'Ein Request geht auf dem Weg zum Broker verloren.',
      noRetries: 'Ein Request geht auf dem Weg zum Broker verloren.',
      leaderOnly: 'Der Leader stürzt nach dem Schreiben ab, bevor die Follower die Nachricht haben.',
      retryDuplicates: 'Der Broker speichert eine Überweisung, und ihr Ack geht verloren.',
      restartDuplicates:
        'Der Producer stürzt nach dem Schreiben ab, und sein Nachfolger sendet die Überweisung erneut.',
      replicas:
        'Bei min.insync.replicas=1 stoppen die Follower, dann fällt der Leader aus. Eine Unclean Election steht für seine verlorene Platte.',
      aborted: 'Die Anwendung bricht eine Transaktion ab, deren Nachrichten schon im Log stehen.',
      consumer: 'Der Consumer stürzt nach einer Buchung ab, vor dem Commit.',
      outage:
        'Kein Broker ist erreichbar. Die Uhr ist so skaliert, dass die Frist des Clients dort liegt, wo der Producer des Laufs aufgibt.',
    },
    cure: {
      producer:
        'Mit acks=all und Idempotenz kann der Client gefahrlos wiederholen. Der Preis: Jedes Ack wartet auf die Follower.',
      transaction:
        'In einer Transaktion wird die erste Kopie abgebrochen und bleibt für read_committed unsichtbar.',
      replicas:
        'Am Topic: replication.factor=3 und min.insync.replicas=2. Der Preis: Das Schreiben stoppt, solange zwei von drei Brokern fehlen.',
      aborted: 'Jeder Consumer dieses Topics braucht isolation.level=read_committed.',
      consumer:
        'Keine Einstellung hilft hier. Im Code: die ID der Überweisung mit der Buchung speichern und bekannte IDs überspringen.',
      outage:
        'Den Client länger versuchen lassen, als der Ausfall dauert. Der Preis: Fehler werden später gemeldet, und Ungesendetes staut sich.',
      patient: 'Für drei Minuten ist keine Änderung nötig.',
    },
  },
  report: {
    title: 'Konfigurationsprüfung',
    export: 'Bericht exportieren',
    value: 'Wert',
    origin: 'Herkunft',
  },
};
