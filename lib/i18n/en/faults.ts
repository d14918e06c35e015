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
    group: { network: 'Network', application: 'Application', broker: 'Brokers' },
    form: {
      kind: 'Fault',
      trigger: 'Fires',
      byMessage: 'at a message',
      byChance: 'by chance',
      unlimited: 'no limit',
      untilHealing: 'to the end',
    },
    ...kinds,
    live: {
      title: 'Break it live',
      more: 'All faults',
      armed: 'Waiting for its moment',
    },
    obstacle: {
      'not-running': `Works while ${transfers} are being sent.`,
      'needs-ack': 'With acks=0 the broker sends no answer, so this fault cannot fire.',
      'no-broker-faults': 'acklab does not stop or slow the brokers of this cluster.',
    },
  }) as const;
