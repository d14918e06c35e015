import type { common as english } from '../en/common';
import type { Texts } from '../texts';
import type { GermanWords } from '../words';

export const common = ({ unit }: GermanWords): Texts<typeof english> => ({
  question: 'Kann dieses Kafka-Setup eine Nachricht verlieren oder doppelt zustellen?',
  needsScript: 'acklab benötigt JavaScript.',
  money: `{amount, number}\u00a0${unit}`,
  close: 'Schließen',
  undo: 'Rückgängig',
  removed: 'Entfernt: {what}',
  dismiss: 'Ausblenden',
  notSet: 'leer',
  notTaken: '„{typed}“ wurde nicht übernommen.',
  wholeNumber: 'Nötig ist eine ganze Zahl von {min, number} bis {max, number}.',
  anyNumber: 'Nötig ist eine Zahl von {min, number} bis {max, number}.',
  nav: {
    label: 'Seiten',
    lab: 'Labor',
    compare: 'Vergleich',
    lessons: 'Lektionen',
    workshop: 'Workshop',
    check: 'Konfiguration prüfen',
    whatIf: 'Was wäre wenn',
    present: 'Vortrag',
  },
  language: 'Sprache',
  theme: { light: 'Zum hellen Design wechseln', dark: 'Zum dunklen Design wechseln' },
  cluster: {
    label: 'Cluster',
    embedded: 'Eingebetteter Cluster',
    local: 'Apache Kafka',
    external: 'Externes Kafka',
    about: {
      embedded:
        'Echte Kafka-Clients sprechen mit drei in acklab eingebauten Brokern. Diese nutzen das Kafka-Protokoll und werden gegen die Antworten von Apache Kafka getestet.',
      local:
        'Echte Kafka-Clients sprechen mit drei Apache-Kafka-Brokern auf dem Rechner, auf dem acklab läuft.',
      external: 'Echte Kafka-Clients sprechen mit dem Cluster, der beim Start von acklab angegeben wurde.',
    },
  },
  clock: {
    label: 'Uhr',
    simulated: 'simulierte Zeit',
    real: 'Echtzeit',
    about: {
      simulated:
        'Simulierte Zeit: Der echte Client lief mit einer virtuellen Uhr und einem Netz im Speicher. Dasselbe Szenario ergibt denselben Lauf.',
      real: 'Echtzeit, über echte Sockets. Wo das Timing entscheidet, kann ein weiterer Lauf abweichen.',
    },
  },
  connection: {
    connecting: 'Verbinde…',
    lost: 'Verbinde neu…',
    none: 'keine Verbindung',
    interrupted: 'Unterbrochen',
    awaited: 'Wartet auf die Verbindung',
  },
  marks: 'Marken. Die Pfeiltasten führen zu einer, die Eingabetaste wählt ihre Nachricht.',
  place: 'auf Platz {place, number}',
  deadEnd: {
    noTrial: {
      title: 'Unter dieser Adresse gibt es keine Prüfung',
      text: 'acklab trial gibt einen Link auf diese Seite aus. Er gilt, solange der Befehl läuft.',
    },
    notFound: {
      title: 'Unter dieser Adresse gibt es keine Seite',
      text: 'Die Seiten von acklab stehen oben.',
    },
    broken: {
      title: 'Diese Seite ließ sich nicht darstellen',
      text: 'Das ist ein Fehler von acklab. Neu laden setzt die Seite zurück; der Verlauf bleibt erhalten.',
    },
  },
  preset: {
    'at-most-once': { name: 'At-most-once', hint: 'Senden und vergessen' },
    'at-least-once': { name: 'At-least-once', hint: 'Wiederholen bis zum Ack' },
    idempotent: { name: 'Idempotent', hint: 'Broker verwirft doppelte Retries' },
    transactional: { name: 'Transaktional', hint: 'Alles oder nichts' },
  },
  outcome: {
    stored: 'Gespeichert',
    duplicated: 'Dupliziert',
    lost: 'Verloren',
    deduplicated: 'Dedupliziert',
    aborted: 'Abgebrochen',
    marker: 'Marker',
    failed: 'Fehlgeschlagen',
    writtenDespiteError: 'Trotz Fehler gespeichert',
    reordered: 'Vertauscht',
    phantom: 'Phantom',
    deadLettered: 'Dead Letter',
    torn: 'Zerrissene Transaktion',
    undecided: 'Offen',
  },
});
