import type { EnglishWords } from '../words';

export const common = ({ unit }: EnglishWords) =>
  ({
    question: 'Can this Kafka set-up lose a message, or deliver it twice?',
    needsScript: 'acklab needs JavaScript.',
    money: `{amount, number}\u00a0${unit}`,
    // One text without a literal type makes the compiler report a wrong key at once.
    // Otherwise it merges the arguments of all texts, for minutes.
    close: 'Close' as string,
    undo: 'Undo',
    removed: 'Removed: {what}',
    dismiss: 'Dismiss',
    notSet: 'not set',
    notTaken: '“{typed}” was not taken.',
    wholeNumber: 'A whole number from {min, number} to {max, number} is needed.',
    anyNumber: 'A number from {min, number} to {max, number} is needed.',
    nav: {
      label: 'Pages',
      lab: 'Lab',
      compare: 'Compare',
      lessons: 'Lessons',
      workshop: 'Workshop',
      check: 'Check a config',
      whatIf: 'What-if',
      present: 'Present',
    },
    language: 'Language',
    theme: { light: 'Switch to the light theme', dark: 'Switch to the dark theme' },
    cluster: {
      label: 'Cluster',
      embedded: 'Embedded cluster',
      local: 'Apache Kafka',
      external: 'External Kafka',
      about: {
        embedded:
          'Real Kafka clients talk to three brokers built into acklab. They speak Kafka’s protocol and are tested against Apache Kafka’s answers.',
        local: 'Real Kafka clients talk to three Apache Kafka brokers on the machine that runs acklab.',
        external: 'Real Kafka clients talk to the cluster that was named when acklab started.',
      },
    },
    clock: {
      label: 'Clock',
      simulated: 'simulated time',
      real: 'real time',
      about: {
        simulated:
          'Simulated time: the real client ran on a virtual clock and a network in memory. The same scenario gives the same run.',
        real: 'Real time, over real sockets. Where timing decides, another run may differ.',
      },
    },
    connection: {
      connecting: 'Connecting…',
      lost: 'Reconnecting…',
      none: 'no connection',
      interrupted: 'Interrupted',
      awaited: 'Waiting for the connection',
    },
    marks: 'Marks. The arrow keys go to one, and Enter selects its message.',
    place: 'no. {place, number} in line',
    deadEnd: {
      noTrial: {
        title: 'There is no trial at this address',
        text: 'acklab trial prints a link to this page. It works while that command runs.',
      },
      notFound: { title: 'There is no page at this address', text: 'The pages of acklab are listed above.' },
      broken: {
        title: 'This page could not be drawn',
        text: 'That is a defect of acklab. A reload starts the page afresh, and the history is kept.',
      },
    },
    preset: {
      'at-most-once': { name: 'At most once', hint: 'Send and forget' },
      'at-least-once': { name: 'At least once', hint: 'Retry until acknowledged' },
      idempotent: { name: 'Idempotent', hint: 'The broker drops repeats' },
      transactional: { name: 'Transactional', hint: 'All or nothing' },
    },
    outcome: {
      stored: 'Stored',
      duplicated: 'Duplicated',
      lost: 'Lost',
      deduplicated: 'Deduplicated',
      aborted: 'Aborted',
      marker: 'Marker',
      failed: 'Failed',
      writtenDespiteError: 'Error but stored',
      reordered: 'Out of order',
      phantom: 'Phantom',
      deadLettered: 'Dead letter',
      torn: 'Torn transaction',
      undecided: 'Undecided',
    },
  }) as const;
