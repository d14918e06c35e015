import type { search as english } from '../en/search';
import type { Texts } from '../texts';

export const search: Texts<typeof english> = {
  tried: '{tried, number} von {planned, plural, one {# Störungsplan} other {# Störungsplänen}} versucht',
  clock: { simulated: 'in simulierter Zeit', real: 'in echter Zeit' },
  covered: {
    title: 'Abgedeckt',
    singles:
      '{tried, number} von {of, number} einzelnen Störungen: {faults, number} Arten samt Wiederholungen, bei jeder von {messages, number} Überweisungen',
    pairs: '{tried, number} von {of, number} Paaren',
    triples: '{tried, plural, =0 {keine Tripel} other {# Tripel, aus dem Seed gezogen}}',
  },
  unfired: 'In {count, number} davon fand eine Störung ihren Moment nicht.',
  budget: 'Budget: {plans, plural, one {# Plan} other {# Pläne}}, {seconds, number} s.',
  size: '{faults, plural, =0 {keine Störung} one {# Störung} other {# Störungen}}, {messages, plural, one {# Überweisung} other {# Überweisungen}}',
  none: 'Keiner davon brach diese Einstellungen. Für andere Störungen beweist das nichts.',
  unrepeatable: 'Es hängt vom Timing ab: Nicht jeder weitere Lauf zeigte es.',
  notCovered: 'Nicht abgedeckt',
  gap: {
    budget:
      '{left, plural, one {# Plan} other {# Pläne}} jenseits des Budgets von {plans, plural, one {# Plan} other {# Plänen}} und {seconds, number} s',
    'not-judged': '{notJudged, plural, one {# Plan} other {# Pläne}} ohne Urteil',
    'needs-ack': 'Störungen am Ack: Mit acks=0 gibt es keines',
    'needs-transaction': 'Störungen in Transaktionen: Dieser Producer nutzt keine',
    'needs-consumer': 'der Consumer: Diese Einstellungen haben keinen',
    'needs-followers': 'Störungen der Follower: Das Topic hat keine',
    'no-broker-faults': 'Broker-Störungen: acklab stoppt die Broker dieses Clusters nicht',
    'too-slow':
      'Verzögerungen über request.timeout.ms hinaus: Der Wert ist zu hoch, um in echter Zeit zu warten',
    'group-too-slow':
      'späte Commits, langsame Buchungen oder fehlende statische Mitglieder, die einen Timeout des Consumers überdauern: Er ist zu lang, um in echter Zeit zu warten',
    'long-polls':
      'ein Rückstau: Polls mit mehr Nachrichten, als diese Läufe senden, deren Buchungen sich summieren',
    'retries-outlast': 'aufgebrauchte Retries: Sie dauern zu lange, um zu warten',
    'smaller-units': 'Batches und Transaktionen mit mehr als 10 Nachrichten',
    'shorter-pauses': 'Sendepausen über {pauseMs, number} ms',
    changes: 'geänderte Einstellungen während des Laufs',
    'three-faults': 'nicht gezogene Tripel, vier oder mehr Störungen zugleich sowie längere Läufe',
    'not-modelled':
      'Failover zwischen Rechenzentren und Stromausfall vor dem Flush, die acklab nicht abbildet',
  },
};
