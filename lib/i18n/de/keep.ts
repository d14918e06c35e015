import type { keep as english } from '../en/keep';
import type { Texts } from '../texts';
import type { GermanWords } from '../words';

export const keep = ({ transfers, transfer }: GermanWords): Texts<typeof english> => ({
  share: 'Teilen',
  open: 'Öffnen',
  link: 'Link zu diesem Szenario',
  linkToRun: 'Link zum Szenario dieses Laufs',
  linkWhy:
    'Er enthält Einstellungen und Störungen. Jedes acklab öffnet ihn, und er startet nie von selbst einen Lauf.',
  copy: 'Kopieren',
  copied: 'Kopiert',
  copyByHand: 'Markiert: Strg+C drücken',
  needsRun: 'Erst nach einem beendeten Lauf.',
  repeat: {
    running:
      'Wird wiederholt, um zu sehen, was gleich bleibt: bisher {count, plural, one {# Lauf} other {# Läufe}} …',
    later:
      'Vor dem Speichern von Bericht oder Szenario wird der Lauf wiederholt, um zu sehen, was gleich bleibt.',
    runs: {
      simulated: '{simulated, number} Reihenfolgen des simulierten Netzes',
      real: '{real, number} weiteren Läufen',
      both: '{real, number} weiteren Läufen und {simulated, number} Reihenfolgen des simulierten Netzes',
    },
    steady: 'Das Urteil war in {runs} dasselbe.',
    timing:
      'Das Timing entscheidet über {lists}: {count, plural, one {Die Liste blieb} other {Die Listen blieben}} in {runs} nicht gleich. Das Szenario erwartet dort deshalb „any“.',
    'own-client':
      'Den Lauf eines eigenen Clients kann acklab nicht wiederholen; das expect beruht allein auf diesem.',
    'not-repeated': 'Der Lauf ließ sich nicht wiederholen, deshalb erwartet das Szenario kein Urteil.',
    'fault-unsteady':
      'Das Timing entscheidet, ob jede Störung auslöst, deshalb erwartet das Szenario kein Urteil.',
  },
  file: {
    report: { name: 'Bericht', about: 'Eine HTML-Datei, offline lesbar und druckbar auf A4.' },
    scenario: { name: 'Szenario', about: 'YAML für acklab run.' },
    test: {
      name: 'Szenario',
      about: 'YAML, das erwartet, was sich von diesem Urteil wiederholt, für eine CI.',
    },
    recording: { name: 'Aufzeichnung', about: 'Alle Ereignisse, zur Wiedergabe später oder anderswo.' },
    csv: { name: 'Ereignisse', about: 'CSV für die Tabellenkalkulation.' },
  },
  editor: {
    title: 'Szenario als YAML',
    about: 'Hier bearbeiten, oder ein Szenario oder den Link eines beliebigen acklab einfügen.',
    apply: 'Übernehmen',
    choose: 'Datei öffnen…',
    chooseWhy: 'Ein Szenario, eine Aufzeichnung oder ein exportierter Verlauf.',
  },
  opened: {
    scenario: 'Das Szenario steht in den Einstellungen.',
    titled: 'Das Szenario „{title}“ steht in den Einstellungen.',
    recording: 'Dies ist eine Aufzeichnung.',
    titledRecording: 'Dies ist eine Aufzeichnung von „{title}“.',
    history: '{count, plural, one {# Lauf wurde} other {# Läufe wurden}} in den Verlauf übernommen.',
    ready: 'Es kann ausgeführt werden.',
    onlyAsStream:
      'Es läuft nur fortlaufend: Sein Plan nennt eine Nachricht nach Nummer {count, number}, mit der ein geplanter Lauf endet.',
    failed: 'Nichts wurde geöffnet, nichts hat sich geändert.',
    notSaved: 'Nichts wurde gespeichert.',
  },
  history: {
    title: 'Verlauf',
    about: 'Beendete Läufe, nur in diesem Browser gespeichert.',
    empty: 'Noch kein beendeter Lauf.',
    export: 'Exportieren',
    remove: 'Lauf vom {when} löschen',
    unreadable: 'Von einem neueren acklab gespeichert',
    facts: `{when} · {sent, plural, one {# ${transfer}} other {# ${transfers}}} · {faults, plural, one {# Störung} other {# Störungen}}`,
    removed: 'Der Lauf wurde aus dem Verlauf gelöscht.',
    untested: 'keine Störung hat ausgelöst',
    notKept: 'Dieser Lauf steht nicht im Verlauf.',
  },
  problem: {
    'not-a-link': 'Diese Adresse enthält kein acklab-Szenario.',
    'link-cut-off': 'Der Link ist abgeschnitten. Bitte noch einmal bis zum Ende kopieren.',
    'link-damaged': 'Der Link wurde unterwegs verändert. Bitte noch einmal kopieren.',
    'link-newer': 'Der Link stammt von einem neueren acklab. Nach einem Update lässt er sich öffnen.',
    'bad-scenario': 'Das Szenario ist ungültig.',
    'not-utf8': 'Die Datei ist kein UTF-8-Text. Bitte als UTF-8 speichern.',
    'too-large': 'Eine Aufzeichnung oder ein Verlauf darf höchstens 200 MB groß sein.',
    'not-a-recording': 'Dies ist keine Aufzeichnung. acklab run --events schreibt eine.',
    'no-events': 'Dies ist ein Ergebnis ohne Ereignisse. acklab run --events schreibt eine Aufzeichnung.',
    'several-recordings': 'Die Datei enthält mehrere Aufzeichnungen. Jede Zeile braucht eine eigene Datei.',
    'recording-cut-off': 'Die Aufzeichnung ist abgeschnitten oder beschädigt.',
    'recording-damaged': 'Die Aufzeichnung ist beschädigt.',
    'recording-newer':
      'Die Aufzeichnung stammt von einem neueren acklab. Nach einem Update lässt sie sich öffnen.',
    unreadable: 'Der Browser konnte die Datei nicht lesen.',
    'storage-full':
      'Der Speicher des Browsers ist voll. Frühere Läufe sind unberührt; Löschen schafft Platz, und „Teilen“ speichert einen Lauf als Datei.',
    'storage-blocked':
      'Der Browser erlaubt dieser Seite keinen Speicher. „Teilen“ speichert einen Lauf als Datei.',
  },
});
