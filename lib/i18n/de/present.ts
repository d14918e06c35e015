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
    unique: 'Beleg-ID',
    matrix: 'Was wäre wenn',
    page: 'Eine Seite',
  },
  open: { check: 'Zur Prüfung', lab: 'Ins Labor', compare: 'Zum Vergleich', whatIf: 'Zur Matrix' },
  paste: {
    title: 'Kann eine Zahlung verloren gehen oder doppelt gebucht werden?',
    lead: 'Zehn Minuten, mit dieser Konfiguration.',
    prompt: 'Konfiguration oder Start-Log des Producers einfügen oder ablegen',
    sample: 'Beispiel verwenden',
    privacy:
      'Die Datei bleibt in diesem Browser. Sichtbar sind nur ihre Zustell-Einstellungen, und nur sie gehen für die Läufe an den acklab-Server.',
  },
  guess: {
    title: 'Der Leader stirbt, gleich nachdem er Überweisung {message, number} geschrieben hat.',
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
  consumer:
    'Producer und Consumer nutzen nun Kafka-Transaktionen. Der Consumer starb nach der Buchung von Überweisung 3.',
  setUp: {
    configured: 'Wie konfiguriert',
    fixed: 'Mit Korrektur',
    unique: 'Korrektur + Beleg-ID',
  },
  fix: {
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
    tried: 'Erprobte Störungen',
    fix: 'Korrektur',
    code: 'Im Code: die ID der Überweisung mit der Buchung speichern und eine bekannte ID überspringen.',
    risk: 'Restrisiko',
    notModelled: 'Nicht erprobt, nicht abgebildet',
    notTried: 'Nicht erprobt: {faults}; andere Zeitpunkte; mehrere Störungen zugleich.',
    unmodelled: 'Nicht abgebildet: Failover zwischen Rechenzentren und ein Stromausfall vor dem Flush.',
  },
  risk: {
    afterFix: 'Mit Einstellungen allein bleibt: {faults}.',
    afterId: 'Auch mit Beleg-ID: {faults}.',
    survived:
      'Mit Beleg-ID hat kein Lauf oben etwas verloren oder doppelt gebucht. Für andere Störungen beweist das nichts.',
    stop: 'Solange {minimum, plural, =3 {einer von drei Brokern fehlt} other {zwei von drei Brokern fehlen}}, wird nicht geschrieben.',
  },
};
