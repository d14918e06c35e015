import type { lab as english } from '../en/lab';
import type { Texts } from '../texts';
import type { GermanWords } from '../words';

export const lab = ({ transfers, transfer }: GermanWords): Texts<typeof english> => ({
  settings: 'Einstellungen',
  intro: `Echte Kafka-Producer senden nummerierte ${transfers} zu je {money} durch einen Proxy, der gezielt stört.`,
  start: `${transfers} starten`,
  runPlanned: `{count, plural, one {# ${transfer}} other {# ${transfers}}} ausführen`,
  stop: 'Stoppen und auswerten',
  cancel: 'Ohne Ergebnis abbrechen',
  again: 'Wiederholen',
  againWhy: 'Übernimmt Einstellungen, Störungen und Änderungen dieses Laufs in den Plan und führt ihn aus.',
  onKafka: 'Auf Apache Kafka ausführen',
  ranOn: '{cluster} · {client} · {clock}',
  preview: {
    title: 'Vorschau des Plans',
    embedded: 'Vorschau, eingebetteter Cluster',
    about: 'Der Plan, einmal auf dem eingebetteten Cluster simuliert. Ein Lauf zeigt, warum.',
    pending: 'Wird simuliert…',
    untested: 'Ungeprüft: Keine Störung löst aus',
    unfired: '{count, plural, one {# Störung löst} other {# Störungen lösen}} nie aus',
    tooLong: 'Keine für einen so langen Plan.',
    withheld: 'Keine, solange im Raum eine Frage oder Aufgabe offen ist.',
    failed: 'Kein Ergebnis. Ein Lauf nennt den Grund.',
  },
  ownClient: {
    title: 'Eigener Client',
    limits:
      'Der Proxy sieht Acks, nicht was die Anwendung angenommen oder erfahren hat. Ohne ID sind gleiche Einträge verschiedene Nachrichten, außer der erste ist gescheitert.',
    words: 'Nachrichten werden beim ersten Auftreten nummeriert. Inhalte werden nicht gezeigt.',
    waiting: 'Noch keine Nachricht',
    seen: 'Aus den Requests gelesen',
    ended:
      'acklab proxy ist beendet und hat dieses Ergebnis ausgegeben. Hier bleibt es, bis die Seite geschlossen wird.',
    leave: 'Zurück zum Labor',
  },
  phase: {
    starting: 'Der Lauf startet…',
    startingWhy: 'Das Topic wird angelegt. Auf Apache Kafka dauert das einige Sekunden.',
    waiting: 'In der Warteschlange: Platz {place, number}',
    waitingWhy: 'Der Server ist mit anderen Läufen ausgelastet. Dieser startet von selbst.',
    healing: 'Erholung, dann Auswertung…',
    consuming: 'Die Consumer arbeiten noch…',
    awaited: 'Stopp wartet…',
    stopping: 'Laufendes wird beendet…',
  },
  disconnected: {
    title: 'Keine Verbindung zu acklab.',
    text: 'Die Seite versucht es weiter und setzt einen Lauf an derselben Stelle fort.',
  },
  secret: {
    title: 'Läufe brauchen den Link der Kursleitung.',
    text: 'Dieses acklab ist im Netzwerk erreichbar. Der Link mit dem Geheimnis wurde beim Start ausgegeben.',
  },
  gaveWay: {
    run: 'Der Lauf im Labor wurde beendet und kommt mit seinem Ergebnis in den Verlauf.',
    settings: 'Die Einstellungen im Labor wurden ersetzt.',
  },
  awaited: { title: 'Warten auf den Server.', text: 'Der letzte Befehl ist noch unbeantwortet.' },
  notTaken: 'Nicht übernommen, denn so könnte der Lauf nicht weitergehen.',
  fromNext: 'ab dem nächsten Senden',
  notJudged: 'Dieser Lauf hat kein Ergebnis',
  commandRefused: 'Der Lauf hat das nicht angenommen.',
  error: {
    'bad-scenario': 'Der Server hat diese Einstellungen abgelehnt.',
    'bad-request': 'Der Server hat die Anfrage abgelehnt.',
    forbidden: 'Dafür ist der Link der Kursleitung nötig.',
    'too-large': 'Das überschreitet eine Grenze des Servers.',
    'unsupported-media-type': 'Der Server konnte die Anfrage nicht lesen.',
    busy: 'Der Server ist ausgelastet. In Kürze sollte wieder Platz sein.',
    'not-found': 'Der Server kennt diesen Lauf nicht mehr. Vielleicht wurde er neu gestartet.',
    'not-judged': 'Er ließ sich nicht auswerten.',
    cancelled: 'Er wurde abgebrochen.',
    disconnected: 'Die Verbindung brach vor der Antwort des Servers ab.',
  },
  pictures: {
    label: 'Ansicht',
    overview: 'Übersicht',
    charts: 'Diagramme',
    group: 'Consumer Group',
    flow: 'Nachrichtenfluss',
    log: 'Partitionslog',
  },
  guide: {
    label: 'Erste Schritte',
    skip: 'Anleitung schließen',
    step: 'Schritt {step} von {steps}',
    duplicate: {
      start: `<b>${transfers} starten</b>, dann ein Ack verlieren und den Retry beobachten.`,
      choose: '<b>At-least-once</b> wählen, dann ein Ack verlieren.',
      press: `<b>Ack verlieren</b> drücken. Der Producer weiß nicht, dass die ${transfer} ankam, und wiederholt sie.`,
    },
    deduplicate: {
      start: `Weiter mit <b>${transfers} starten</b>.`,
      choose: 'Auch der Retry wurde gespeichert. Jetzt im laufenden Betrieb auf <b>Idempotent</b> wechseln.',
      press: 'Noch einmal <b>Ack verlieren</b> drücken und auf die Sequenznummer achten.',
    },
    lose: {
      start: `Weiter mit <b>${transfers} starten</b>.`,
      choose:
        'Dieselbe Sequenznummer kam zweimal, der Broker verwarf die Wiederholung. Jetzt auf <b>At-most-once</b> wechseln.',
      press: '<b>Request verlieren</b> drücken.',
    },
    stop: `Eine ${transfer} fehlt, und der Producer merkt nichts. <b>Stoppen und auswerten</b> liefert das Ergebnis.`,
  },
});
