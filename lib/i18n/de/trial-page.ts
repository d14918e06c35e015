import type { trialPage as english } from '../en/trial-page';
import type { Texts } from '../texts';

export const trialPage: Texts<typeof english> = {
  title: 'Prüfung',
  reportTitle: 'Prüfung eines Dienstes',
  question: 'Kann dieser Dienst eine Nachricht verlieren oder doppelt verarbeiten?',
  starting: 'Die Prüfung beginnt…',
  phase: {
    learning: 'Er läuft ohne Störung…',
    trying: '{done, number} von {total, plural, one {# Plan} other {# Plänen}} erledigt',
    confirming: 'Verkleinern und wiederholen…',
  },
  table: 'Störungen und Ergebnisse',
  fault: 'Störung',
  legend:
    '<b>Intakt</b> heißt: Diese Störung wurde überstanden; ein Beweis ist das nicht. Eine Zelle öffnet ihren Lauf im Labor.',
  results: 'Befunde',
  pending: 'Sobald alle Pläne gelaufen sind, wird jeder Befund verkleinert, wiederholt und hier erklärt.',
  learntTitle: 'Ohne Störung',
  learnt: '{sent, plural, one {# Nachricht} other {# Nachrichten}} in {ms, number} ms. {cluster}.',
  finding: 'Befund {number, number}',
  repeat: 'Zum Wiederholen',
  log: 'Das Log des Dienstes',
  lines: '{count, plural, =0 {leer} one {# Zeile} other {# Zeilen}}',
  save: 'Bericht speichern',
  back: 'Zurück zur Prüfung',
  ended: 'Der Befehl ist beendet. Alles bleibt hier, bis die Seite geschlossen oder neu geladen wird.',
  cutOff: {
    title: 'Keine Verbindung zu acklab trial, und die Prüfung ist nicht zu Ende.',
    text: 'Falls der Befehl beendet ist, nennt das Terminal den Grund. Läufe mit Ergebnis lassen sich weiter öffnen.',
  },
};
