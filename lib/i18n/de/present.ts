import type { present as english } from '../en/present';
import type { Texts } from '../texts';

export const present: Texts<typeof english> = {
  steps: 'Schritte',
  previous: 'Zurück',
  next: 'Weiter',
  keys: 'Pfeiltasten oder Presenter',
  end: 'Beenden',
  step: {
    paste: 'Konfiguration',
    verdict: 'Urteil',
    guess: 'Tipp',
    leader: 'Leader stirbt',
    fix: 'Korrektur',
    price: 'Preis',
    consumer: 'Consumer stirbt',
    commit: 'Commit danach',
    unique: 'Beleg-ID',
    matrix: 'Was wäre wenn',
    page: 'Eine Seite',
  },
  open: { check: 'Zur Prüfung', lab: 'Ins Labor', compare: 'Zum Vergleich', whatIf: 'Zur Matrix' },
  paste: {
    title: 'Kann eine Zahlung verloren gehen oder doppelt gebucht werden?',
    lead: 'Zehn Minuten, mit dieser Konfiguration.',
    prompt: 'Konfiguration oder Start-Log eines Dienstes einfügen oder ablegen',
    sample: 'Beispiel verwenden',
    privacy:
      'Die Datei bleibt in diesem Browser. Sichtbar sind nur ihre Zustell-Einstellungen, und nur sie gehen für die Läufe an den acklab-Server.',
  },
  way: {
    title: 'Der Weg einer Überweisung',
    part: { producer: 'Producer', topic: 'Topic', consumer: 'Consumer', effect: 'Wirkung' },
    notSeen: 'Nicht gesehen',
    refused: 'Mit diesen Einstellungen startet der Client nicht.',
    unknown: 'Er steht in der Datei, aber sie legt nicht fest, was er tut.',
    unseen: {
      producer:
        'Die Datei zeigt keinen Producer. Eine Überweisung kann schon vorher verloren gehen oder sich wiederholen.',
      topic:
        'Seine Replikate und die acks des Producers entscheiden, ob eine Überweisung einen Broker überlebt.',
      consumer: 'Die Datei zeigt keinen Consumer. Wer vor der Arbeit committet, verliert Überweisungen.',
      effect: 'Ob und wie oft eine gespeicherte Überweisung gebucht wird, liegt am Consumer.',
    },
    eitherMinimum:
      'Mit min.insync.replicas=1 kann ein Ack eine einzige Kopie bedeuten. Mit 2 überlebt sie einen Broker.',
    topic: {
      unconfirmed: 'Kein Schutz',
      leaderOnly: 'Kein Schutz',
      oneCopy: 'Eine Kopie',
      replicated: 'Repliziert',
      neverWritable: 'Zu wenige Replikate',
    },
    commit: {
      before: 'Er committet vor der Arbeit. Nach einem Absturz liest niemand die Überweisung erneut.',
      'auto-early':
        'Sein Offset kann vor dem Ende der Arbeit weiterrücken. Nach einem Absturz liest niemand die Überweisung erneut.',
      newGroup:
        'Er nennt keine Gruppe. Jeder Start beginnt am Ende des Topics und überspringt, was offen war.',
      auto: 'Er committet selbst, sobald der Code zurückkehrt. Ein Absturz wiederholt alles seit dem letzten Commit.',
      after: 'Er committet nach der Arbeit. Ein Absturz wiederholt alles seit dem letzten Commit.',
      manual:
        'Sein Code committet, so die Annahme, nach der Arbeit. Ein Absturz wiederholt alles seit dem letzten Commit.',
      transaction: 'Seine Offsets und seine Ausgabe nach Kafka gelten gemeinsam oder gar nicht.',
      unknown:
        'Er committet, so die Annahme, nach der Arbeit. Ein Absturz wiederholt alles seit dem letzten Commit.',
    },
    effect: {
      missing: 'Kann fehlen',
      twice: 'Doppelt möglich',
      missingOrTwice: 'Fehlt oder doppelt',
      skipped: 'Was im Handler stets scheitert, wird übersprungen.',
      lostBefore: 'Was unterwegs verloren geht oder scheitert, wird nie gebucht.',
      needsId: 'Doppelte Buchungen verhindert nur eine Beleg-ID.',
      arrivalUnseen: 'Ob jede Überweisung ankommt, wurde nicht gesehen.',
    },
    lines: 'Zeilen (– ist Standard)',
    books: 'Aus {money} können werden',
  },
  guess: {
    consumer: 'Der Consumer stirbt bei Überweisung {message, number}, und ein anderer übernimmt.',
    leader: 'Der Leader stirbt, gleich nachdem er Überweisung {message, number} geschrieben hat.',
    lead: 'Zehn Überweisungen zu 100 EUR, mit diesen Einstellungen. Was ist am Ende gebucht?',
    less: 'Weniger als',
    same: 'Genau',
    more: 'Mehr als',
  },
  balance: '{confirmed, number} bestätigt, {booked, number} gebucht',
  unconfirmedBalance: '{confirmed, number} gesendet, {booked, number} gebucht',
  missing: '{money} fehlen',
  surplus: '{money} zu viel',
  running: 'Echte Clients senden …',
  again: 'Erneut starten',
  leader:
    'Der Leader starb, nachdem er Überweisung {message, number} geschrieben hatte und bevor die Follower sie hatten.',
  onlyReplica:
    'Der Leader starb, nachdem er Überweisung {message, number} geschrieben hatte. Kein anderer Broker hat ein Replikat.',
  crash: {
    standIn:
      'Die Datei hat keinen Consumer; einer mit Kafka-Transaktionen springt ein. Er starb nach der Buchung von Überweisung {message, number}.',
    unjudged:
      'Kein Lauf bildet den Consumer der Datei ab; einer mit Kafka-Transaktionen springt ein. Er starb nach der Buchung von Überweisung {message, number}.',
    readsAgain: 'Der Consumer starb nach der Buchung von Überweisung {message, number}, noch vor dem Commit.',
    commitsFirst:
      'Der Offset von Überweisung {message, number} war schon committet, als der Consumer vor der Buchung starb.',
    queue: 'Der Timer committete Überweisungen, die noch in Arbeit waren. Dann starb der Consumer.',
  },
  commit: {
    title: 'Die Korrektur am Consumer: erst buchen, dann committen',
    lead: 'Derselbe Absturz. Was übersprungen wurde, wird nun erneut gelesen.',
    settings: 'Mit diesen Einstellungen wird ein Offset erst nach getaner Arbeit committet.',
    needsCode:
      'Der Client committet dann nichts von selbst: Der Code muss jeden Offset nach der Arbeit speichern oder committen.',
    inCode: 'Keine Einstellung leistet das. Im Code jeden Offset erst nach der Arbeit committen.',
  },
  setUp: {
    onlyId: 'Mit Beleg-ID',
    configured: 'Wie konfiguriert',
    fixed: 'Mit Korrektur',
    unique: 'Korrektur + Beleg-ID',
  },
  fix: {
    flush: 'Mit AT_LEAST_ONCE wartet jeder Checkpoint, bis der Producer alles gesendet hat.',
    noRun: 'Kein Lauf zeigt diesen Verlust, da die Anwendung des Labors jedes Senden abwartet.',
    title: 'Die kleinste Korrektur: eine Störung, vorher und nachher',
    none: 'Die Einstellungen des Producers brauchen keine Änderung.',
    elsewhere: 'An anderer Stelle nötig',
  },
  price: {
    oneReplica: 'Ein einzelnes Replikat ist so sicher wie seine Platte.',
    transactionLog: 'Auch Kafkas Transaktionslog braucht standardmäßig zwei Replikate.',
    refusal: 'Eine Ablehnung hält Zahlungen auf, aber der Absender weiß es.',
    title: 'Der Preis: Was, wenn zwei von drei Brokern fehlen?',
    lead: 'Sie fehlen ab Überweisung 8. Der Lauf gibt nach wenigen Retries auf; ein echter Client kann länger warten.',
  },
  unique:
    'Derselbe Absturz, aber das Kontobuch speichert nun zu jeder Buchung die ID der Überweisung und überspringt eine bekannte.',
  matrix: 'Jede Zelle ist ein echter Lauf und öffnet sich im Labor.',
  page: {
    title: 'Die Belege, auf einer Seite',
    lead: 'Urteil, Annahmen, Korrektur und Restrisiko, ohne Geheimnisse und Hostnamen.',
    waiting: 'Die Seite entsteht, sobald alle Läufe vorliegen.',
    save: 'Seite speichern',
    print: 'Drucken',
    paper: 'Prüfung der Zustellgarantie',
    assumptions: 'Annahmen',
    application:
      'Die Läufe nutzen KafkaJS mit gleichwertigen Einstellungen und eine Anwendung, die jede Überweisung in einer Outbox hält, jedes send() abwartet und nach einem Fehler {onError, select, skip {weitermacht} other {einmal neu sendet}}.',
    labProducer:
      'Die Läufe nutzen KafkaJS mit gleichwertigen Einstellungen. Der Producer des Labors füllt das Topic.',
    unflushed: 'Keiner zeigt daher, was dieser Job bei einem Absturz ungesendet verliert.',
    labConsumer: 'Ihr Consumer ist der des Labors.',
    commitsFirst: 'Ein Commit vor der Buchung steht für den Timer, der zu früh kommen kann.',
    tried: 'Erprobte Störungen',
    fix: 'Korrektur',
    code: 'Im Code: die ID der Überweisung mit der Buchung speichern und eine bekannte ID überspringen.',
    risk: 'Restrisiko',
    notModelled: 'Nicht erprobt, nicht abgebildet',
    notTried: 'Nicht erprobt: {faults}; andere Zeitpunkte; mehrere Störungen zugleich.',
    unmodelled: 'Nicht abgebildet: Failover zwischen Rechenzentren und ein Stromausfall vor dem Flush.',
  },
  risk: {
    noProducer:
      'Producer und Topic wurden nicht bewertet: Eine Überweisung kann vor dem Lesen verloren gehen oder sich wiederholen.',
    noConsumer:
      'Der Consumer wurde nicht bewertet: Committet er vor der Arbeit, kann er eine Überweisung verlieren.',
    latest: 'Eine Gruppe ohne committeten Offset beginnt am Ende und überspringt alles davor.',
    afterFix: 'Mit Einstellungen allein bleibt: {faults}.',
    afterId: 'Auch mit Beleg-ID: {faults}.',
    survived:
      'Mit Beleg-ID hat kein Lauf oben etwas verloren oder doppelt gebucht. Für andere Störungen beweist das nichts.',
    stop: 'Solange {minimum, plural, =3 {einer von drei Brokern fehlt} other {zwei von drei Brokern fehlen}}, wird nicht geschrieben.',
  },
};
