import type { playback as english } from '../en/playback';
import type { Texts } from '../texts';

export const playback: Texts<typeof english> = {
  label: 'Wiedergabe',
  play: 'Wiedergeben',
  pause: 'Bild anhalten',
  previous: 'Voriger Moment (←)',
  next: 'Nächster Moment (→)',
  position: 'Position der Wiedergabe',
  speed: 'Tempo',
  factor: '{speed, number}×',
  time: '{now, number, ::.00} / {end, number, ::.00} s',
  past: 'Wiedergabe: Bilder und Zähler zeigen den Lauf zum gewählten Zeitpunkt.',
  toVerdict: 'Zum Urteil',
  skip: 'Zum Ergebnis springen',
  skipBriefly: 'Zum Ergebnis',
  folded: '{wait} Wartezeit, gerafft',
  toLive: 'Zurück zu live',
  hold: {
    press: 'Request anhalten',
    about: 'Hält das nächste Produce oder EndTxn im Proxy an, bis entschieden ist.',
    pressCommit: 'Commit anhalten',
    aboutCommit: 'Hält den nächsten Offset-Commit des Consumers im Proxy an, bis entschieden ist.',
    title: 'Im Proxy angehalten',
    commitOverdue: 'Der Timeout des Clients ist abgelaufen. Der Commit geht nun von selbst durch.',
    left: 'Der Client gibt in {seconds, number, ::.0} s auf',
    overdue: 'Der Timeout des Clients ist abgelaufen. Ein längeres request.timeout.ms lässt mehr Zeit.',
    unasked: 'Mit acks=0 wartet der Client auf nichts.',
    recorded: 'Wahl und Wartezeit werden als gewöhnliche Störung aufgezeichnet.',
    choice: {
      pass: 'Durchlassen',
      'lose-request': 'Verlieren',
      'lose-ack': 'Ack verlieren',
      late: 'Verspätet zustellen',
      crash: 'Mitglied abstürzen lassen',
    },
  },
};
