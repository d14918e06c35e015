import type { scoreboard as english } from '../en/scoreboard';
import type { Texts } from '../texts';

export const scoreboard: Texts<typeof english> = {
  view: { label: 'Was verglichen wird', matrix: 'Matrix', scoreboard: 'Scoreboard' },
  headline: {
    producer:
      '{defaults, number} von {all, number} Producern verlieren oder verdoppeln ab Werk; sicher eingestellt {safest, number}',
    consumer:
      '{defaults, number} von {all, number} Consumern verlieren ab Werk eine Überweisung; sicher eingestellt {safest, plural, =0 {keiner} other {#}}',
  },
  recorded:
    'Eine Aufzeichnung, nicht hier gelaufen: echte Clients auf Apache Kafka {kafka}, mit acklab {acklab} am {date}. Jede Zelle lief {runs, plural, one {einmal} other {mindestens #-mal}}.',
  table: 'Clients gegen Störungen',
  preset: { defaults: 'Ab Werk', safest: 'Sicherste' },
  column: {
    loseRequest: {
      name: 'Request fehlt',
      when: 'bei Überweisung 2',
      about: 'Der Request mit Überweisung 2 erreicht den Broker nie, und die Verbindung reißt ab.',
    },
    loseAck: {
      name: 'Ack fehlt',
      when: 'jedes Senden abgewartet',
      about: 'Der Broker speichert Überweisung 2. Seine Antwort geht verloren, und die Verbindung reißt ab.',
    },
    loseAckOverlapping: {
      name: 'Ack fehlt',
      when: 'Senden ohne Warten',
      about:
        'Die Antwort auf Überweisung 2 geht verloren, und das Programm sendet die nächsten, ohne zu warten.',
    },
    crashLeader: {
      name: 'Leader stirbt',
      when: 'vor Replikation',
      about: 'Nur der Leader der Partition hat Überweisung 2, als er stirbt.',
    },
    crashLeaderBeforeAck: {
      name: 'Leader stirbt',
      when: 'vor seinem Ack',
      about: 'Die Follower haben Überweisung 2, und der Leader stirbt, bevor er antwortet.',
    },
    crashBeforeCommit: {
      name: 'Absturz',
      when: 'vor einem Commit',
      about:
        'Der Worker stirbt beim Commit eines Offsets hinter Überweisung 2. Dieser Commit wird nie gespeichert.',
    },
    crashAfterCommit: {
      name: 'Absturz',
      when: 'nach einem Commit',
      about: 'Der Worker stirbt, sobald sein Commit eines Offsets hinter Überweisung 2 gespeichert ist.',
    },
    crashWhileBusy: {
      name: 'Absturz',
      when: 'bei langsamer Arbeit',
      about:
        'Der Worker stirbt nach einem Commit, und seine Buchungen dauern länger als ein Commit-Intervall.',
    },
    loseOffsetCommit: {
      name: 'Commit fehlt',
      when: 'samt Verbindung',
      about: 'Der erste Commit hinter Überweisung 2 erreicht den Broker nie, und die Verbindung reißt ab.',
    },
    freeze: {
      name: 'Worker hängt',
      when: 'und erwacht',
      about:
        'Der Worker friert ein, als Überweisung 2 ankommt. Ein zweiter übernimmt, dann erwacht der erste.',
    },
  },
  word: { noAck: 'Kein Ack', notFired: 'Blieb aus', notJudged: 'Kein Urteil' },
  tally: '{times, number} von {runs, number}',
  runs: '{times, number} von {runs, plural, one {# Lauf} other {# Läufen}}',
  harm: {
    lost: 'Unbemerkt verloren: {transfers}.',
    duplicated: 'Mehr als einmal: {transfers}.',
    reordered: 'Vertauscht: {transfers}.',
    writtenDespiteError: 'Gespeichert, obwohl das Programm einen Fehler bekam: {transfers}.',
    failed: 'Nicht gespeichert, und das Programm bekam einen Fehler: {transfers}.',
  },
  transfers: '{count, plural, one {Überweisung} other {Überweisungen}} {list}',
  harmless: {
    producer: 'Die Störung trat ein, und jede Überweisung ist einmal gespeichert.',
    consumer: 'Die Störung trat ein, und jede Überweisung ist einmal gebucht.',
    noAck: 'Mit acks=0 gibt es kein Ack, das fehlen könnte. Über Sicherheit sagt das nichts.',
    notFired: 'Die Störung trat nie ein. Über Sicherheit sagt das nichts.',
    notJudged: 'Der Lauf bekam kein Urteil.',
  },
  restarted: 'Das Programm endete und wurde neu gestartet.',
  varies: 'Hier entscheidet das Timing. Die Zelle zeigt den schwersten Ausgang.',
  defect:
    'Der Client gab verschiedenen Records dieselbe Sequenznummer. Das ist sein Fehler, nicht der von Kafka.',
  twoSteps:
    'Buchung und Commit sind zwei Schritte. Nur ein Kontobuch, das eine bekannte ID ablehnt, schließt eine Wiederholung aus.',
  wire: 'Auf der Leitung: acks={acks}, {idempotent, select, true {idempotent} other {nicht idempotent}}.',
  safest: 'Seine sichersten Einstellungen',
  alreadySafest: 'Ab Werk ist er schon am sichersten, daher zeigen beide Zellen dieselben Läufe.',
  source: 'Das Programm: {folder}',
  legend:
    '<b>Intakt</b>: Diese Störung wurde überstanden, kein Beweis. <b>1 von 3</b>: Das Timing entscheidet, und dies war der schwerste Ausgang.',
};
