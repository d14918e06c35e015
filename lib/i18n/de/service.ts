import type { service as english } from '../en/service';
import type { Texts } from '../texts';

export const service: Texts<typeof english> = {
  name: { skipped: 'Commit vor der Arbeit' },
  why: {
    skipped:
      'Der Offset war committet, bevor die Arbeit getan war, also bekam niemand die Nachricht erneut. Entweder committet der Code zuerst, oder der Client committet von selbst, während die Nachricht noch wartet, etwa in einem Worker-Pool. Die Leitung zeigt nicht, was davon zutrifft.',
    'offset-store':
      'Der Offset wurde committet, während die Nachricht noch in Arbeit war, also bekam niemand sie erneut. So sehen die Voreinstellungen von librdkafka aus: Es vermerkt einen Offset bei der Übergabe der Nachricht, und ein anderer Thread committet ihn. Ein Commit von Hand vor der Arbeit kann genauso aussehen.',
    'started-at-latest':
      'Die Gruppe hatte für die Partition noch keinen Offset committet, und ihr nächster Besitzer begann am Ende des Logs, wie mit auto.offset.reset=latest.',
    'passed-over':
      'Der Dienst hat den Offset committet und weitergemacht, doch die Nachricht blieb ohne Wirkung. Vielleicht filtert er solche Nachrichten, verschluckt einen Fehler oder endet mit offener Arbeit.',
    'output-unflushed':
      'Der Offset wurde committet, obwohl Kafka den Output nicht hatte, also bekam niemand die Nachricht erneut.',
    'ack-not-awaited':
      'Der Dienst hat die Nachricht angenommen und abgehakt, obwohl Kafka sie nicht bestätigt hatte.',
    'never-arrived':
      'Die Nachricht kam nicht im Log an oder blieb nicht dort. Mit acks=0 merkt das niemand, also sendet sie niemand erneut.',
    failover:
      'Das Schreiben galt als erledigt, doch der Leader fiel aus, bevor ein anderes Replikat die Nachricht hatte. Der neue Leader bekam sie nie.',
    'read-again':
      'Kafka hat die Nachricht erneut zugestellt, und der Dienst hat die Arbeit erneut getan. Dazu genügt zwischen Arbeit und Commit ein Absturz, ein Stopp, ein Einfrieren, ein Rebalancing oder ein gescheiterter Commit.',
    zombie:
      'Eine Instanz, die die Partition verloren hatte, hat ihre Transaktion noch committet, und nichts hat sie ausgesperrt. So stammt der Output von ihr und von ihrem Nachfolger, oder ihr alter Offset ließ spätere Nachrichten erneut lesen.',
    'client-retry':
      'Die Nachricht war gespeichert, doch kein Ack sagte das. Client oder Code sendeten sie erneut, und ohne Idempotenz hielt der Broker das für einen neuen Record.',
    'resend-after-error':
      'Nach einem Fehler wurde die Nachricht neu gesendet, obwohl sie schon gespeichert war. Für Kafka ist das ein neuer Record, auch von einem idempotenten Producer.',
    'successor-repeats':
      'Der Dienst endete, als Kafka die Nachricht schon hatte, er das aber noch nicht vermerkt hatte. Nach dem Neustart sendete er sie erneut, und für Kafka ist das ein neuer Record.',
    'handled-twice':
      'Kafka hat die Nachricht nicht wiederholt, und doch hat der Dienst ihre Arbeit zweimal getan. Das kann ein Retry in seinem eigenen Code sein.',
    'read-uncommitted':
      'Der Dienst hat einen Record verarbeitet, der abgebrochen wurde oder den das Log später verlor.',
  },
  mishap: {
    input: {
      died: 'Er starb, bevor Kafka sie hatte, und sendete sie nach dem Neustart nicht: Er hatte sie zu früh als gesendet markiert oder nur im Speicher gehalten.',
      failed:
        'Das Schreiben schlug fehl und wurde nie wiederholt: Der Dienst hat den Fehler ignoriert oder endete ohne Flush.',
      ended:
        'Er endete, ohne sie zu senden. Meist lag sie noch im Puffer des Clients, und es gab keinen Flush.',
    },
    output: {
      died: 'Als der Dienst starb, lag der Output noch im Puffer des Clients, war unterwegs oder noch nicht erzeugt.',
      failed:
        'Der Output wurde nie gespeichert, und der Dienst machte weiter: Er hat einen Fehler ignoriert oder nie auf das Ergebnis gewartet.',
      ended: 'Der Dienst endete, ohne ihn zu senden, wie es ohne Flush geschieht.',
    },
  },
  adviceTitle: 'Was zu ändern ist',
  leavesOpen: 'Offen bleibt: {text}',
  library: {
    kafkajs: 'In KafkaJS: {text}',
    librdkafka: 'In librdkafka: {text}',
    java: 'Im Java-Client: {text}',
    streams: 'In Kafka Streams: {text}',
  },
  advice: {
    commitAfter: {
      how: 'Einen Offset erst committen, wenn die Arbeit an dieser und an allen früheren Nachrichten getan ist.',
      kafkajs:
        'Die Arbeit abwarten, bevor eachMessage zurückkehrt, und vor jedem commitOffsets(). Für einen Pool eachBatch nehmen und den ganzen Batch abwarten.',
      librdkafka:
        'Von Hand erst nach der Arbeit committen. Mit Auto-Commit enable.auto.offset.store=false setzen und jeden Offset nach seiner Arbeit vermerken (in Python store_offsets).',
      java: 'Alle Records eines poll() vor dem nächsten poll(), commitSync() oder close() abschließen. In Spring darf ein Listener nicht zurückkehren oder bestätigen, bevor seine Arbeit getan ist.',
      leavesOpen: 'Ein Absturz wiederholt dann die Nachricht, also braucht ihre Wirkung eine eindeutige ID.',
    },
    storeAfter: {
      how: 'enable.auto.offset.store=false setzen und jeden Offset nach seiner Arbeit vermerken (in Python store_offsets). Ein Commit von Hand gehört hinter die Arbeit.',
      leavesOpen: 'Ein Absturz wiederholt dann die Nachricht, also braucht ihre Wirkung eine eindeutige ID.',
    },
    earliest: {
      how: 'Eine Gruppe ohne committeten Offset beim ältesten Record beginnen lassen: auto.offset.reset=earliest.',
      kafkajs: 'Mit fromBeginning: true abonnieren.',
      leavesOpen:
        'Eine neue Gruppe liest alles, was das Topic noch hält, und was nicht committet war, kommt erneut.',
    },
    failLoudly: {
      how: 'Ihre ID im Log des Dienstes suchen. Gescheiterte Arbeit muss den Commit verhindern, oder die Nachricht kommt in ein Dead-Letter-Topic, das --dead-letter nennt.',
      leavesOpen: 'Überspringt der Dienst solche Nachrichten mit Absicht, gehören sie nicht in --records.',
    },
    flushFirst: {
      how: 'Vor dem Commit des Offsets auf das Ack des Outputs warten und nach einem Fehler nicht committen. Oder beides in einer Transaktion committen.',
      kafkajs:
        'send() abwarten, bevor eachMessage zurückkehrt, und vor jedem commitOffsets(). Seinen Fehler nicht verschlucken.',
      librdkafka:
        'produce() füllt nur einen Puffer. Erst flush() aufrufen und die Delivery Reports prüfen, dann den Offset committen oder vermerken; Auto-Commit braucht dafür enable.auto.offset.store=false.',
      java: 'send() füllt nur einen Puffer. enable.auto.commit abschalten und vor commitSync() auf das Future jedes send() warten.',
      leavesOpen: 'Ohne Transaktion schreibt ein Absturz zwischen Ack und Commit den Output doppelt.',
    },
    awaitAck: {
      how: 'Auf Kafkas Ack warten, bevor eine Nachricht als gesendet gilt und bevor der Prozess endet. Nach einem Fehler erneut senden oder anhalten. Was einen Absturz überstehen muss, braucht eine Outbox.',
      kafkajs: 'Jedes send() abwarten und seinen Fehler nicht verschlucken.',
      librdkafka:
        'produce() füllt nur einen Puffer. flush() aufrufen und jeden Delivery Report prüfen (in Python on_delivery): Nur er meldet einen Fehler.',
      java: 'send() füllt nur einen Puffer. flush() aufrufen und Future oder Callback jedes send() prüfen: Nur dort kommt ein Fehler an.',
      leavesOpen:
        'Ein Absturz zwischen Ack und Markierung sendet sie doppelt, also brauchen ihre Leser eine eindeutige ID.',
    },
    acksAll: {
      how: 'Mit acks=all senden, an ein Topic mit min.insync.replicas=2.',
      kafkajs: 'acks in send() weglassen oder auf -1 setzen.',
      leavesOpen:
        'Ohne Idempotenz kann ein Retry verdoppeln, und solange Replikate fehlen, schlägt das Schreiben fehl.',
    },
    uniqueId: {
      how: 'Die Wirkung wiederholbar machen: die ID der Nachricht unter einem eindeutigen Schlüssel speichern, in derselben Datenbank-Transaktion wie die Wirkung, und nichts tun, wenn sie schon da ist (in SQL ein Primärschlüssel und „on conflict do nothing“). Ein fremder Dienst bekommt die ID als Idempotenzschlüssel.',
      leavesOpen:
        'Kafka stellt weiterhin doppelt zu. Keine Einstellung verhindert das, eine Kafka-Transaktion umfasst keine Datenbank, und ein Commit vor der Arbeit würde Nachrichten verlieren.',
    },
    transaction: {
      how: 'Output und Offset in einer Kafka-Transaktion committen, oder die Leser des Outputs eine bekannte ID ignorieren lassen.',
      kafkajs:
        'producer.transaction() mit sendOffsets() und autoCommit: false nehmen, und je Input-Partition eine transactionalId.',
      librdkafka:
        'transactional.id und enable.auto.commit=false setzen und die Offsets mit den Gruppen-Metadaten des Consumers an send_offsets_to_transaction geben.',
      java: 'transactional.id und enable.auto.commit=false setzen und die Offsets mit consumer.groupMetadata() an sendOffsetsToTransaction() geben.',
      streams: 'processing.guarantee=exactly_once_v2 setzen.',
      leavesOpen:
        'Leser brauchen isolation.level=read_committed, und eine Transaktion umfasst nichts außerhalb von Kafka.',
    },
    fence: {
      how: 'Den Broker eine Instanz abweisen lassen, die ihre Partition verloren hat: mit den Offsets der Transaktion die Gruppen-Metadaten des Consumers senden.',
      kafkajs:
        'sendOffsets() kann das nicht. Je Input-Partition eine transactionalId nehmen, damit der Producer des nächsten Besitzers den des vorigen aussperrt.',
      librdkafka: 'Die Gruppen-Metadaten des Consumers an send_offsets_to_transaction geben.',
      java: 'consumer.groupMetadata() an sendOffsetsToTransaction() geben.',
      leavesOpen:
        'Eine Transaktions-ID allein sperrt nur einen Producer aus, der vor dem seines Nachfolgers begann. Eine Wirkung außerhalb von Kafka hält nichts auf.',
    },
    idempotence: {
      how: 'Die Idempotenz des Producers einschalten und Retries dem Client überlassen. Der Broker verwirft einen Retry dann anhand seiner Sequenznummer.',
      kafkajs:
        'idempotent: true setzen. Es wiederholt nur richtig, wenn ein send() nach dem anderen läuft, jedes an eine feste Partition.',
      librdkafka: 'enable.idempotence=true setzen. Voreingestellt ist es aus.',
      java: 'enable.idempotence=true setzen und Werte für acks oder retries entfernen, die das ausschließen.',
      leavesOpen:
        'Was der Code neu oder nach einem Neustart erneut sendet, wird weiterhin doppelt gespeichert.',
    },
    readersCheck: {
      how: 'Keine Einstellung des Producers verhindert das. Die ID der Nachricht bei jedem Senden gleich lassen, und jeden Leser eine bekannte ID ignorieren lassen.',
      leavesOpen:
        'Das Topic hält sie weiterhin doppelt. Kommen seine Leser damit zurecht, passt --allow duplicated.',
    },
    repeatOnce: {
      how: 'Ihre ID im Log des Dienstes suchen. Wo der Code es erneut versucht, muss er Erledigtes auslassen, etwa anhand einer eindeutigen ID.',
      leavesOpen: 'Eine Nachricht, die Kafka erneut zustellt, braucht dieselbe Prüfung.',
    },
    readCommitted: {
      how: 'Mit isolation.level=read_committed lesen.',
      kafkajs: 'readUncommitted ausgeschaltet lassen.',
      leavesOpen: 'Das verbirgt abgebrochene Records, aber nicht die, die ein Failover zurücknimmt.',
    },
  },
  id: 'ID {id}',
  place: '{partition}, {count, plural, =0 {kein Record} one {Offset {offsets}} other {Offsets {offsets}}}',
  step: {
    fed: { title: 'acklab schreibt sie in den Input', text: 'Dort wartet sie auf den Dienst.' },
    fetched: {
      title: 'Instanz {instance} holt sie ab',
      text: 'Der Client hat sie jetzt. Wann der Code sie bekommt, zeigt die Leitung nicht.',
    },
    fetchedAgain: {
      title: 'Instanz {instance} holt sie erneut ab',
      text: 'Der Offset der Gruppe liegt nicht hinter ihr, also stellt Kafka sie noch einmal zu.',
    },
    fetchedDespiteCommit: {
      title: 'Instanz {instance} holt sie erneut ab',
      text: 'Der Client geht zu ihr zurück, obwohl ein Commit gespeichert wurde.',
    },
    committed: {
      title: 'Instanz {instance} committet ihren Offset',
      text: 'Der Commit ist gespeichert, also gilt die Nachricht der Gruppe als erledigt.',
    },
    committedLate: {
      title: 'Instanz {instance} committet trotzdem',
      text: 'Sie hat die Partition verloren, doch ihr Commit wird gespeichert.',
    },
    commitLost: {
      title: 'Der Commit von Instanz {instance} kommt nicht an',
      text: 'Sie will den Offset committen, doch der Koordinator erfährt das nie.',
    },
    commitRefused: {
      title: 'Der Commit von Instanz {instance} wird abgelehnt',
      text: 'Der Offset der Gruppe bleibt stehen.',
    },
    movedBack: {
      title: 'Instanz {instance} setzt den Offset zurück',
      text: 'Sie committet einen früheren Offset. Kafka behält den letzten Commit, nicht den höchsten.',
    },
    SIGKILL: {
      title: 'Instanz {instance} wird hart beendet',
      text: 'acklab sendet SIGKILL, wie bei einem Absturz.',
    },
    SIGTERM: {
      title: 'Instanz {instance} soll stoppen',
      text: 'acklab sendet SIGTERM, wie bei einem Deployment.',
    },
    SIGSTOP: {
      title: 'Instanz {instance} friert ein',
      text: 'acklab sendet SIGSTOP, wie bei einer langen Garbage Collection.',
    },
    SIGCONT: {
      title: 'Instanz {instance} erwacht',
      text: 'acklab sendet SIGCONT. Was sie abgeholt hatte, hat sie noch.',
    },
    exited: { title: 'Instanz {instance} endet von selbst', text: 'acklab hat ihr kein Signal gesendet.' },
    restarted: { title: 'Instanz {instance} startet', text: 'acklab startet den Dienst neu.' },
    released: { title: 'Instanz {instance} verliert die Partition', text: 'Die Gruppe vergibt sie neu.' },
    resumesBehind: {
      title: 'Instanz {instance} übernimmt',
      text: 'Sie beginnt beim Offset der Gruppe und holt diese Nachricht nie ab.',
    },
    startsAtEnd: {
      title: 'Instanz {instance} übernimmt',
      text: 'Für die Partition ist nichts committet, und doch holt sie diese Nachricht nie ab.',
    },
    written: { title: 'Der Dienst sendet sie', text: '{identity}' },
    writtenAgain: { title: 'Der Dienst sendet sie erneut', text: '{identity}' },
    acknowledged: { title: 'Der Client erhält das Ack', text: 'Das Schreiben gilt als erledigt.' },
    booked: {
      title: '--booked zeigt sie{count, plural, one {} =2 { doppelt} other { #-mal}}',
      text: '{when}',
    },
    unbooked: { title: '--booked zeigt sie nicht', text: '{when}' },
    accepted: { title: '--accepted nennt sie', text: 'Im Log steht sie aber nicht.' },
    neverSent: { title: '--accepted nennt sie', text: 'Den Proxy hat sie aber nie erreicht.' },
  },
  asked: {
    after: 'Gefragt wurde nach dem Ende von Instanz {instance}.',
    meanwhile: 'Zu dieser Zeit hat acklab gefragt. Die Wirkung selbst kam früher.',
  },
  once: {
    ledger: 'Einmal gebucht.',
    output: 'Einmal im Output-Topic.',
    untested: 'Was der Dienst mit ihr getan hat, ist ungeprüft.',
  },
  who: 'Nachricht mit ID {id}',
  lead: {
    input: '{sent, plural, one {# Nachricht} other {# Nachrichten}} im Input',
    written: '{sent, plural, one {# Nachricht} other {# Nachrichten}}, {copies, number} im Log',
  },
  clean: {
    both: 'jede einmal gebucht und einmal im Output-Topic',
    ledger: 'jede einmal gebucht',
    output: 'jede einmal im Output-Topic; Wirkungen außerhalb von Kafka ungeprüft',
    accepted: 'jede angenommene einmal gespeichert; Leser ungeprüft',
    blind: 'was der Dienst mit ihnen getan hat, ist ungeprüft',
  },
  blindCaveat: 'Ohne --booked oder --output beweist dieser Lauf nichts.',
  size: '{faults, plural, =0 {keine Störung} one {# Störung} other {# Störungen}}, {messages, plural, one {# Nachricht} other {# Nachrichten}}',
  unseen: {
    sentence: 'Nicht geprüft: {list}.',
    budget: '{skipped, plural, one {# weiterer Plan} other {# weitere Pläne}}',
    accepted: 'Angenommenes, das nie gesendet wurde',
    identity: 'nach einem Neustart erneut Gesendetes',
    ledger: 'Wirkungen außerhalb von Kafka',
    'other-topics': 'andere Topics',
  },
};
