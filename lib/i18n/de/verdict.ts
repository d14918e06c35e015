import type { verdict as english } from '../en/verdict';
import type { Texts } from '../texts';
import type { GermanWords } from '../words';

export const verdict = ({ transfers, transfer, ledger }: GermanWords): Texts<typeof english> => ({
  lead: `{sent, plural, one {# ${transfer}} other {# ${transfers}}} gesendet, {copies, number} im Log`,
  who: `{count, plural, one {${transfer} {first}} other {# ${transfers}}}`,
  finding: {
    torn: 'zerrissene Transaktion ohne {who}',
    acknowledgedButLost: '{who} {count, plural, one {ging} other {gingen}} trotz Bestätigung verloren',
    lostUnnoticed: '{who} {count, plural, one {ging} other {gingen}} unbemerkt verloren',
    lost: '{who} {count, plural, one {ging} other {gingen}} verloren',
    missing: '{who} {count, plural, one {fehlt} other {fehlen}}',
    neverBooked: '{who} {count, plural, one {wurde} other {wurden}} nie gebucht',
    missingInOutput: '{who} {count, plural, one {fehlt} other {fehlen}} im Output-Topic',
    phantom: '{who} {count, plural, one {wurde} other {wurden}} gebucht, ohne im Log committet zu sein',
    phantomInOutput:
      '{who} {count, plural, one {steht} other {stehen}} im Output-Topic, ohne im Log committet zu sein',
    phantomEverywhere:
      '{who} {count, plural, one {wurde} other {wurden}} gebucht und weitergegeben, ohne im Log committet zu sein',
    bookedAgain: '{who} {count, plural, one {wurde} other {wurden}} {often} gebucht',
    storedAgain: '{who} {count, plural, one {wurde} other {wurden}} {often} gespeichert',
    outputAgain: '{who} {count, plural, one {steht} other {stehen}} {often} im Output-Topic',
    writtenDespiteError: '{who} {count, plural, one {wurde} other {wurden}} trotz Fehler gespeichert',
    refused: '{who} {count, plural, one {wurde} other {wurden}} abgelehnt',
    failed: '{who} {count, plural, one {schlug} other {schlugen}} mit Fehlermeldung fehl',
    reordered: '{who} {count, plural, one {steht} other {stehen}} in falscher Reihenfolge',
    aborted: '{who} {count, plural, one {wurde} other {wurden}} abgebrochen',
  },
  twice: 'doppelt',
  repeatedly: 'mehrfach',
  unpaid: '{money} nicht gezahlt',
  more: 'und {count, plural, one {# weiterer Befund} other {# weitere Befunde}}',
  clean: {
    running: 'bisher unauffällig',
    stored: 'jede einmal gespeichert',
    booked: 'jede einmal gebucht',
    own: 'jede einmal gespeichert; Ungesendetes und Leser ungeprüft',
    inconclusive: 'kein Urteil möglich',
    empty: 'nichts zu beurteilen',
  },
  provisional: 'Vorläufig',
  provisionalWhy:
    'Retries und Replikate können das noch ändern. Das Ergebnis steht fest, wenn der Lauf gestoppt ist und sich der Cluster erholt hat.',
  caveat: {
    weakness: 'Ein solcher Lauf beweist die Schwachstelle.',
    told: 'Die Anwendung wusste davon und muss reagieren.',
    survived:
      '{faults, plural, one {Diese Störung wurde} other {Diese # Störungen wurden}} überstanden. Für andere beweist das nichts.',
    untested: 'Keine Störung hat ausgelöst, der Lauf beweist also nichts.',
    inconclusive: 'Siehe Hinweis: Dieser Lauf ist weder bestanden noch gescheitert.',
    stalled: 'Der Rechner stockte, der Lauf beweist also nichts.',
  },
  part: { log: 'Producer → Log', output: 'Log → Output-Topic', ledger: `${ledger}, außerhalb Kafkas` },
  once: 'jede einmal',
  untested: 'nicht geprüft',
  counters: 'Zähler',
  counter: {
    sent: 'gesendet',
    acknowledged: 'bestätigt',
    retries: '{count, plural, one {Retry} other {Retries}}',
    copies: 'im Log',
    duplicated: 'dupliziert',
    deduplicated: 'dedupliziert',
    lost: 'verloren',
    failed: 'fehlgeschlagen',
    writtenDespiteError: 'trotz Fehler im Log',
    reordered: 'vertauscht',
    aborted: 'abgebrochen',
    phantom: 'Phantom',
    torn: 'abgerissen',
  },
});
