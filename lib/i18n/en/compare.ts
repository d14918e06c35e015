export const compare = {
  question: { guarantees: 'At-least-once or exactly-once?', commit: 'When should the consumer commit?' },
  topic: { label: 'Question', guarantees: 'Producer', commit: 'Consumer' },
  headline:
    '{faults, plural, =0 {No fault} one {Same fault} other {Same # faults}}, {columns} set-ups: {tally}',
  tally: {
    lost: '{count, plural, one {# loses} other {# lose}} money',
    duplicated: '{count, plural, one {# duplicates} other {# duplicate}}',
    other: '{count, plural, one {# has} other {# have}} other trouble',
    partly: '{count, plural, one {# is} other {# are}} only partly tested',
    untested: '{count, plural, one {# is} other {# are}} untested',
    intact: '{count, plural, one {# comes} other {# come}} through',
  },
  plan: '{messages, plural, one {# transfer} other {# transfers}} of {money} with',
  run: 'Run {count, plural, =0 {none} =1 {one} =2 {both} =3 {all three} other {all four}}',
  add: 'Add set-up',
  addFromLab: 'Add the Lab’s',
  reset: 'Reset',
  edit: 'Edit {name}',
  remove: 'Remove {name}',
  open: 'Open in Lab',
  notRun: 'Not run yet',
  running: 'Running…',
  settings: 'Settings',
  settingsSince: 'Settings, changed from {name}',
  log: 'Partition log, by offset',
  view: {
    label: 'Details',
    logs: 'Logs',
    sequence: 'Sequence numbers',
    guarantees: 'Guarantees',
    group: 'Group',
    modes: 'Commit modes',
  },

  replaced: 'Compare’s set-ups and plan were replaced.',
  coverage: {
    whole: 'The sum is right in this run',
    part: 'Only partly tested: not every fault fired',
    none: 'Untested: no fault fired',
  },
  downstream: {
    ledger: {
      lost: 'Never booked.',
      duplicated: 'Booked more than once.',
      phantom: 'Booked all the same.',
      deadLettered: 'In the dead-letter topic.',
    },
    output: {
      lost: 'Missing in the output topic.',
      duplicated: 'In the output topic more than once.',
      phantom: 'In the output topic all the same.',
    },
  },
  leftOut: 'Left out here. {why}',
  note: {
    lost: '{attempts, plural, =0 {Never seen on the wire} one {Sent once} =2 {Sent twice} other {Sent # times}}; the log lacks it, and the application saw no error.',
    duplicated:
      'Sent {attempts, plural, one {once} =2 {twice} other {# times}}; the broker took the repeat for a new message.',
    deduplicated:
      'Sent {attempts, plural, one {once} =2 {twice} other {# times}}; the broker knew the sequence number and dropped the repeat.',
    failed: 'Not in the log, and the application got an error.',
    writtenDespiteError: 'In the log, although the application got an error.',
    aborted: 'Aborted with its transaction.',
    reordered: 'Stored behind a later message.',
    stored: 'Sent {attempts, plural, one {once} =2 {twice} other {# times}}, stored once.',
    noAck: 'With acks=0 there is no ack to hit.',
    notFired: 'The fault never fired.',
  },
  table: {
    title: 'What each guarantee covers',
    note: 'A failing run proves a weakness. A clean run shows only that these faults were survived.',
    settings: 'Settings',
    mechanism: 'Mechanism',
    covers: 'Covers',
    gaps: 'Does not cover',
  },
  commit: {
    title: 'What each commit mode covers',
    note: 'None is atomic with the booking. Commit afterwards, and let a business id catch the repeat.',
    heading: 'Commit',
    noConsumer: 'No consumer',
    deduplicate: 'Add a business id',
    deduplicated: 'Every ledger now deduplicates.',
    mode: {
      before: {
        name: 'Before booking',
        mechanism: 'The consumer commits each transfer, and then books it.',
        covers: 'No second booking after a crash or a freeze.',
        gaps: 'A crash between the two. That transfer is never booked, and no business id brings it back.',
      },
      after: {
        name: 'After booking',
        mechanism: 'It books each transfer, and then commits it.',
        covers: 'No loss in a crash, with one worker and earliest.',
        gaps: 'A crash or a freeze repeats the transfer in hand. In a worker pool, a commit can pass unfinished work.',
      },
      batch: {
        name: 'After each poll',
        mechanism: 'It books all that one poll returned, and then commits once.',
        covers: 'The same with fewer commits, and also with a worker pool.',
        gaps: 'A crash repeats all that was booked since the last commit.',
      },
      auto: {
        name: 'Auto-commit',
        mechanism:
          'The client commits what it has handed over: KafkaJS after each batch, the others every 5 s.',
        covers: 'With KafkaJS or Java, no loss in a crash, with one worker and earliest.',
        gaps: 'A crash repeats all since the last commit. A worker pool can lose transfers, and librdkafka can without one.',
      },
      transaction: {
        name: 'In a transaction',
        mechanism: 'The offset and an output record are committed in one Kafka transaction.',
        covers: 'After a crash, read_committed readers get each output once.',
        gaps: 'The booking outside Kafka is still repeated. KafkaJS does not fence a member that was frozen.',
      },
    },
  },
  guarantee: {
    'at-most-once': {
      mechanism: 'The producer sends once and waits for no answer.',
      covers: 'No duplicate from the client’s retries, since there are none.',
      gaps: 'Any loss on the way or at the broker, which mostly goes unnoticed. An application’s own resend still duplicates.',
    },
    'at-least-once': {
      mechanism: 'The producer repeats a request until all in-sync replicas have it, or its retries run out.',
      covers: 'Lost requests and acks. With min.insync.replicas=2, also the loss of the leader.',
      gaps: 'Duplicates and changed order from retries. A transfer that dies with the producer before it is sent.',
    },
    idempotent: {
      mechanism:
        'Each batch carries a producer id and a sequence number. The broker remembers the last five and drops a repeat.',
      covers:
        'The same, and duplicates from the client’s own retries, within one producer session and partition.',
      gaps: 'A resend by the application or a restarted producer. A consumer that processes a message twice.',
    },
    transactional: {
      mechanism:
        'Markers commit or abort a group of writes and offsets. A newer epoch fences older producers.',
      covers:
        'All or nothing across partitions, zombies, and read-process-write inside Kafka, for read_committed readers.',
      gaps: 'Effects outside Kafka, such as a booking. A resend after a commit that succeeded. Both need a business id.',
    },
  },
} as const;
