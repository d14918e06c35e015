import { en as kinds } from '../fault-kinds';
import type { EnglishWords } from '../words';

export const faults = ({ transfers }: EnglishWords) =>
  ({
    plan: 'Fault plan',
    add: 'Add fault',
    edit: 'Edit fault',
    apply: 'Apply',
    remove: 'Remove: {what}',
    clear: 'Clear the plan',
    none: 'No fault planned.',
    recorded: 'Recorded in this run',
    change: 'New settings from message {message}',
    changeBack: 'back to the first settings',
    atMessage: 'message {message}',
    byChance: '{probability, number, ::percent .###} of attempts',
    group: { network: 'Network', application: 'Producer', consumer: 'Consumer', broker: 'Brokers' },
    form: {
      kind: 'Fault',
      trigger: 'Fires',
      byMessage: 'at a message',
      byChance: 'by chance',
      unlimited: 'no limit',
      untilHealing: 'to the end',
    },
    ...kinds,
    optionOf: {
      'crash-consumer': {
        when: 'With its commit under way: before or after the broker stores it. None: between booking and committing.',
      },
      'pause-consumer': {
        ms: 'How long it stands still. Empty: until another member has taken over and caught up.',
      },
      'slow-booking': { ms: 'How long the booking takes.' },
      'remove-consumer': {
        ms: 'Its successor starts this much later. Empty: none, unless it was the last member.',
      },
    },
    live: {
      title: 'Break it live',
      more: 'All faults',
      armed: 'Waiting for its moment',
    },
    obstacle: {
      'not-running': `Works while ${transfers} are being sent.`,
      'producer-done': 'The producer is done. Only the consumer’s faults still work.',
      'needs-ack': 'With acks=0 the broker sends no answer, so this fault cannot fire.',
      'no-broker-faults': 'acklab does not stop or slow the brokers of this cluster.',
    },
  }) as const;
