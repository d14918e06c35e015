import type { faults as english } from '../en/faults';
import { de as kinds } from '../fault-kinds';
import type { Texts } from '../texts';
import type { GermanWords } from '../words';

export const faults = ({ transfers }: GermanWords): Texts<typeof english> => ({
  plan: 'Störungsplan',
  add: 'Neue Störung',
  edit: 'Störung bearbeiten',
  apply: 'Übernehmen',
  remove: 'Entfernen: {what}',
  clear: 'Plan leeren',
  none: 'Keine Störung geplant.',
  recorded: 'In diesem Lauf aufgezeichnet',
  change: 'Neue Einstellungen ab Nachricht {message}',
  changeBack: 'zurück zu den ersten Einstellungen',
  atMessage: 'Nachricht {message}',
  byChance: '{probability, number, ::percent .###} der Versuche',
  group: { network: 'Netzwerk', application: 'Producer', consumer: 'Consumer', broker: 'Broker' },
  form: {
    kind: 'Störung',
    trigger: 'Auslöser',
    byMessage: 'Nachricht',
    byChance: 'Zufall',
    unlimited: 'beliebig',
    untilHealing: 'bis Ende',
  },
  ...kinds,
  optionOf: {
    'crash-consumer': {
      when: 'Mit einem Commit unterwegs: bevor oder nachdem der Broker ihn speichert. Ohne: zwischen Buchung und Commit.',
    },
    'pause-consumer': {
      ms: 'Wie lange es stillsteht. Leer: bis ein anderes Mitglied übernommen und aufgeholt hat.',
    },
    'slow-booking': { ms: 'Wie lange die Buchung dauert.' },
    'remove-consumer': {
      ms: 'So viel später startet sein Nachfolger. Leer: keiner, außer es war das letzte Mitglied.',
    },
  },
  live: {
    title: 'Live stören',
    more: 'Alle',
    armed: 'Wartet auf die nächste Gelegenheit',
  },
  obstacle: {
    'not-running': `Möglich, solange ${transfers} gesendet werden.`,
    'producer-done': 'Der Producer ist fertig. Nur Störungen des Consumers sind noch möglich.',
    'needs-ack': 'Mit acks=0 antwortet der Broker nicht, diese Störung kann also nicht auslösen.',
    'no-broker-faults': 'Die Broker dieses Clusters stoppt oder bremst acklab nicht.',
  },
});
