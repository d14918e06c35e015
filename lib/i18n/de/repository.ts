import type { repository as english } from '../en/repository';
import type { Texts } from '../texts';

export const repository: Texts<typeof english> = {
  choose: 'Ordner wählen',
  back: 'Alle Services',
  close: 'Ordner schließen',
  reading: 'Der Ordner wird gelesen',
  staysHere: 'Seine Dateien bleiben in diesem Browser.',
  table: 'Services, die schwersten Fälle zuerst',
  service: 'Service',
  part: { producer: 'Producer', topic: 'Topic', consumer: 'Consumer' },
  notSeen: 'nicht gesehen',
  unreadable: 'Datei nicht gelesen',
  withProfile: '{answer} im Profil {profile}',
  underProfile: 'Mit dem Profil {profile}: {text}',
  theConsumer: 'der Consumer',
  more: '{count, number} weitere',
  moreServices: '{count, number} weitere Services zeigen',
  looked:
    '{files, plural, one {# Datei} other {# Dateien}}, {services, plural, one {# Service} other {# Services}} mit einem Kafka-Client.',
  noClient: 'In diesem Ordner wurde kein Kafka-Client gefunden',
  tooManyFiles: 'Der Ordner enthält mehr als {files, number} Dateien. Bitte einen Teil davon prüfen.',
  notListed: 'Der Ordner lässt sich nicht lesen.',
  gone: 'Diese Datei wurde geändert oder entfernt. Bitte den Ordner neu wählen.',
  hint: 'Ein Klick auf eine Antwort zeigt die entscheidenden Zeilen, die Korrektur und den Beweis. Dateien außerhalb des Ordners, Variablen und Code können sie noch übersteuern.',
  tally: {
    loses: '{count, plural, one {# Service kann} other {# Services können}} eine Nachricht verlieren',
    refused:
      '{count, plural, one {# Service startet nicht oder kann} other {# Services starten nicht oder können}} nicht schreiben',
    unknown: '{count, plural, one {# Service hat} other {# Services haben}} einen unbekannten Teil',
    duplicates:
      '{count, plural, one {# Service kann} other {# Services können}} eine Nachricht doppelt zustellen',
    none: '{count, plural, one {# Service zeigt} other {# Services zeigen}} im Gesehenen keine Schwäche',
  },
  skipped:
    '{count, plural, one {# Datei oder Ordner wurde} other {# Dateien oder Ordner wurden}} übersprungen',
  unseen:
    'nicht gelesen ({reason}) und erfüllt daher keine Anforderung. Steht kein Client darin, hilft --exclude.',
  skip: {
    binary: 'binär oder nicht als UTF-8 gespeichert',
    tooLarge: 'zu groß: über {megabytes, number} MB',
    link: 'ein Link oder eine Spezialdatei; wird nicht verfolgt',
    denied: 'lässt sich nicht öffnen',
    dependencies: 'fremde Bibliotheken',
    otherKind: 'dem Namen nach weder Einstellungen noch Quelltext',
    test: 'ein Test',
    documentation: 'Dokumentation',
  },
};
