export const scoreboard = {
  view: { label: 'What to compare', matrix: 'Matrix', scoreboard: 'Scoreboard' },
  headline: {
    producer:
      '{defaults, number} of {all, number} producers lose or duplicate by default; {safest, number} at their safest',
    consumer:
      '{defaults, number} of {all, number} consumers lose a transfer by default; {safest, plural, =0 {none} other {#}} at their safest',
  },
  recorded:
    'A recording, not run here: real clients on Apache Kafka {kafka}, with acklab {acklab} on {date}. Each cell ran {runs, plural, one {once} other {at least # times}}.',
  table: 'Clients against faults',
  preset: { defaults: 'Defaults', safest: 'Safest' },
  column: {
    loseRequest: {
      name: 'Request lost',
      when: 'of transfer 2',
      about: 'The request with transfer 2 never reaches the broker, and the connection is cut.',
    },
    loseAck: {
      name: 'Ack lost',
      when: 'each send awaited',
      about: 'The broker stores transfer 2. Its answer is dropped, and the connection is cut.',
    },
    loseAckOverlapping: {
      name: 'Ack lost',
      when: 'while sends overlap',
      about: 'The answer for transfer 2 is dropped, and the program sends the next ones without waiting.',
    },
    crashLeader: {
      name: 'Leader dies',
      when: 'before replication',
      about: 'Only the partition’s leader has transfer 2 when it is killed.',
    },
    crashLeaderBeforeAck: {
      name: 'Leader dies',
      when: 'before its ack',
      about: 'The followers have transfer 2, and the leader is killed before it answers.',
    },
    crashBeforeCommit: {
      name: 'Crash',
      when: 'before a commit',
      about: 'The worker is killed as it commits an offset past transfer 2. That commit is never stored.',
    },
    crashAfterCommit: {
      name: 'Crash',
      when: 'after a commit',
      about: 'The worker is killed once its commit of an offset past transfer 2 is stored.',
    },
    crashWhileBusy: {
      name: 'Crash',
      when: 'amid slow work',
      about:
        'The worker is killed after a commit, and its bookings are slow enough to outlast a commit timer.',
    },
    loseOffsetCommit: {
      name: 'Commit lost',
      when: 'with its connection',
      about: 'The first commit past transfer 2 never reaches the broker, and the connection is cut.',
    },
    freeze: {
      name: 'Freeze',
      when: 'and wakes again',
      about: 'The worker freezes as transfer 2 arrives. A second one takes over, and then the first wakes.',
    },
  },
  word: { noAck: 'No ack', notFired: 'Not fired', notJudged: 'Not judged' },
  tally: '{times, number} of {runs, number}',
  runs: '{times, number} of {runs, plural, one {# run} other {# runs}}',
  harm: {
    lost: 'Lost unnoticed: {transfers}.',
    duplicated: 'More than once: {transfers}.',
    reordered: 'Out of order: {transfers}.',
    writtenDespiteError: 'Stored, though the program got an error: {transfers}.',
    failed: 'Not stored, and the program got an error: {transfers}.',
  },
  transfers: '{count, plural, one {transfer} other {transfers}} {list}',
  harmless: {
    producer: 'The fault fired, and each transfer is stored once.',
    consumer: 'The fault fired, and each transfer is booked once.',
    noAck: 'With acks=0 there is no ack to lose, so this says nothing about safety.',
    notFired: 'The fault never met its moment, so this says nothing about safety.',
    notJudged: 'The run got no verdict.',
  },
  restarted: 'The program exited, and was started again.',
  varies: 'Timing decides this cell. It shows the gravest outcome.',
  defect: 'The client gave one sequence number to different records. That is its defect, not Kafka’s.',
  twoSteps: 'Booking and committing are two steps. Only a ledger that refuses a known id rules a repeat out.',
  wire: 'On the wire: acks={acks}, {idempotent, select, true {idempotent} other {not idempotent}}.',
  safest: 'Its safest settings',
  alreadySafest: 'Its defaults are its safest, so both cells show the same runs.',
  source: 'The program: {folder}',
  legend:
    '<b>Intact</b> means that this fault was survived; it is no proof. <b>1 of 3</b> means that timing decides, and this was the gravest outcome.',
} as const;
