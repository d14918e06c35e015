import type { compare as english } from '../en/compare';
import type { Texts } from '../texts';

export const compare: Texts<typeof english> = {
  question: { guarantees: 'At-least-once oder Exactly-once?', commit: 'Wann soll der Consumer committen?' },
  topic: { label: 'Frage', guarantees: 'Producer', commit: 'Consumer' },
  headline:
    '{faults, plural, =0 {Keine Störung} one {Dieselbe Störung} other {Dieselben # Störungen}}, {columns} Setups: {tally}',
  tally: {
    lost: '{count, plural, one {# verliert} other {# verlieren}} Geld',
    duplicated: '{count, plural, one {# dupliziert} other {# duplizieren}}',
    other: '{count, plural, one {# hat} other {# haben}} andere Probleme',
    partly: '{count, plural, one {# ist} other {# sind}} nur teils geprüft',
    untested: '{count, plural, one {# ist} other {# sind}} ungeprüft',
    intact: '{count, plural, one {# kommt} other {# kommen}} durch',
  },
  plan: '{messages, plural, one {# Überweisung} other {# Überweisungen}} zu {money} mit',
  run: '{count, plural, =0 {Keines} =1 {Eines} =2 {Beide} =3 {Alle drei} other {Alle vier}} ausführen',
  add: 'Neues Setup',
  addFromLab: 'Setup aus dem Labor',
  reset: 'Zurücksetzen',
  edit: '{name} bearbeiten',
  remove: '{name} entfernen',
  open: 'Ins Labor',
  notRun: 'Noch nicht ausgeführt',
  running: 'Läuft…',
  settings: 'Einstellungen',
  settingsSince: 'Geändert gegenüber {name}',
  log: 'Partitionslog, nach Offset',
  view: {
    label: 'Details',
    logs: 'Logs',
    sequence: 'Sequenznummern',
    guarantees: 'Garantien',
    group: 'Gruppe',
    modes: 'Commit-Arten',
  },

  replaced: 'Setups und Plan des Vergleichs wurden ersetzt.',
  coverage: {
    whole: 'Summe stimmt in diesem Lauf',
    part: 'Nur teils geprüft: Nicht jede Störung löste aus',
    none: 'Ungeprüft: Keine Störung löste aus',
  },
  downstream: {
    ledger: {
      lost: 'Nie gebucht.',
      duplicated: 'Mehrfach gebucht.',
      phantom: 'Trotzdem gebucht.',
      deadLettered: 'Im Dead-Letter-Topic.',
    },
    output: {
      lost: 'Fehlt im Output-Topic.',
      duplicated: 'Mehrfach im Output-Topic.',
      phantom: 'Trotzdem im Output-Topic.',
    },
  },
  leftOut: 'Hier ausgelassen. {why}',
  note: {
    lost: '{attempts, plural, =0 {Nie} one {Einmal} =2 {Zweimal} other {#-mal}} gesendet; fehlt im Log, und die Anwendung sah keinen Fehler.',
    duplicated:
      '{attempts, plural, one {Einmal} =2 {Zweimal} other {#-mal}} gesendet; der Broker hielt die Wiederholung für neu.',
    deduplicated:
      '{attempts, plural, one {Einmal} =2 {Zweimal} other {#-mal}} gesendet; der Broker kannte die Sequenznummer und verwarf den Retry.',
    failed: 'Nicht im Log, und die Anwendung erhielt einen Fehler.',
    writtenDespiteError: 'Im Log, obwohl die Anwendung einen Fehler erhielt.',
    aborted: 'Mit ihrer Transaktion abgebrochen.',
    reordered: 'Hinter einer späteren Nachricht gespeichert.',
    stored: '{attempts, plural, one {Einmal} =2 {Zweimal} other {#-mal}} gesendet, einmal gespeichert.',
    noAck: 'Mit acks=0 gibt es kein Ack zu stören.',
    notFired: 'Die Störung hat nie ausgelöst.',
  },
  table: {
    title: 'Was jede Garantie abdeckt',
    note: 'Ein fehlerhafter Lauf beweist eine Schwachstelle. Ein sauberer zeigt nur, dass diese Störungen überstanden wurden.',
    settings: 'Einstellungen',
    mechanism: 'Mechanismus',
    covers: 'Deckt ab',
    gaps: 'Deckt nicht ab',
  },
  commit: {
    title: 'Was jede Commit-Art abdeckt',
    note: 'Keine ist atomar mit der Buchung. Also danach committen, und eine fachliche ID fängt die Wiederholung ab.',
    heading: 'Commit',
    noConsumer: 'Kein Consumer',
    deduplicate: 'Mit fachlicher ID',
    deduplicated: 'Jedes Kontobuch dedupliziert jetzt.',
    mode: {
      before: {
        name: 'Vor der Buchung',
        mechanism: 'Der Consumer committet jede Überweisung und bucht sie dann.',
        covers: 'Keine Doppelbuchung nach Absturz oder Einfrieren.',
        gaps: 'Einen Absturz dazwischen. Diese Überweisung wird nie gebucht, auch nicht mit fachlicher ID.',
      },
      after: {
        name: 'Nach der Buchung',
        mechanism: 'Er bucht jede Überweisung und committet sie dann.',
        covers: 'Kein Verlust beim Absturz, mit einem Worker und earliest.',
        gaps: 'Absturz oder Einfrieren wiederholt die laufende Buchung. Im Worker-Pool kann ein Commit Unfertiges überholen.',
      },
      batch: {
        name: 'Nach jedem Poll',
        mechanism: 'Er bucht alles aus einem Poll und committet dann einmal.',
        covers: 'Dasselbe mit weniger Commits, und auch mit Worker-Pool.',
        gaps: 'Ein Absturz wiederholt alles, was seit dem letzten Commit gebucht wurde.',
      },
      auto: {
        name: 'Auto-Commit',
        mechanism:
          'Der Client committet, was er übergeben hat: KafkaJS nach jedem Batch, die anderen alle 5 s.',
        covers: 'Mit KafkaJS oder Java kein Verlust beim Absturz, mit einem Worker und earliest.',
        gaps: 'Ein Absturz wiederholt alles seit dem letzten Commit. Ein Worker-Pool kann Überweisungen verlieren, librdkafka auch ohne.',
      },
      transaction: {
        name: 'In einer Transaktion',
        mechanism: 'Offset und Output werden in einer Kafka-Transaktion committet.',
        covers: 'Nach einem Absturz ist mit read_committed jeder Output einmal zu sehen.',
        gaps: 'Die Buchung außerhalb Kafkas wird trotzdem wiederholt. KafkaJS sperrt ein eingefrorenes Mitglied nicht aus.',
      },
    },
  },
  guarantee: {
    'at-most-once': {
      mechanism: 'Der Producer sendet einmal und wartet auf keine Antwort.',
      covers: 'Kein Duplikat durch Retries des Clients, denn es gibt keine.',
      gaps: 'Jeden Verlust unterwegs oder im Broker, der meist unbemerkt bleibt. Sendet die Anwendung erneut, entsteht doch ein Duplikat.',
    },
    'at-least-once': {
      mechanism:
        'Der Producer wiederholt einen Request, bis alle In-Sync Replicas ihn haben oder die Retries aufgebraucht sind.',
      covers: 'Verlorene Requests und Acks. Mit min.insync.replicas=2 auch den Ausfall des Leaders.',
      gaps: 'Duplikate und vertauschte Reihenfolge durch Retries. Eine Überweisung, die vor dem Senden mit dem Producer untergeht.',
    },
    idempotent: {
      mechanism:
        'Jeder Batch trägt Producer-ID und Sequenznummer. Der Broker merkt sich die letzten fünf und verwirft Wiederholungen.',
      covers: 'Dasselbe, dazu Duplikate durch Retries des Clients, je Producer-Sitzung und Partition.',
      gaps: 'Erneutes Senden durch die Anwendung oder nach einem Neustart. Einen Consumer, der eine Nachricht doppelt verarbeitet.',
    },
    transactional: {
      mechanism:
        'Marker committen oder verwerfen eine Gruppe von Nachrichten und Offsets. Eine neuere Epoch sperrt ältere Producer aus.',
      covers:
        'Alles oder nichts über Partitionen, Zombies und Read-Process-Write innerhalb Kafkas, für Leser mit read_committed.',
      gaps: 'Wirkungen außerhalb Kafkas, etwa eine Buchung. Erneutes Senden nach geglücktem Commit. Beides braucht eine fachliche ID.',
    },
  },
};
