import type { EnglishWords } from '../words';

export const lab = ({ transfers, transfer }: EnglishWords) =>
  ({
    settings: 'Settings',
    intro: `Real KafkaJS producers send numbered ${transfers} of {money} through a proxy that breaks what you choose.`,
    start: `Start ${transfers}`,
    runPlanned: `Run {count, plural, one {# ${transfer}} other {# ${transfers}}}`,
    stop: 'Stop and judge',
    cancel: 'Cancel without a verdict',
    again: 'Run again',
    againWhy: 'Puts this run’s settings, faults and changes into the plan, and runs it.',
    onKafka: 'Run this on Apache Kafka',
    ranOn: '{cluster} · {client}',
    ownClient: {
      title: 'Your own client',
      limits:
        'The proxy sees acks, not what the application accepted or was told. Without an id, equal records are different messages, unless the first has failed.',
      words: 'Messages are numbered as they first appear. No payload is shown.',
      waiting: 'No message yet',
      seen: 'Read from the wire',
      ended: 'acklab proxy has ended, and has printed this verdict. It stays here until the page is closed.',
      leave: 'Back to the Lab',
    },
    phase: {
      starting: 'Starting the run…',
      startingWhy: 'The topic is being created. On Apache Kafka that takes a few seconds.',
      waiting: 'Waiting for a turn: number {place, number} in line',
      waitingWhy: 'The server is busy with other runs. This one starts by itself.',
      healing: 'Healing, then judging…',
      stopping: 'Finishing what is under way…',
    },
    disconnected: {
      title: 'No connection to acklab.',
      text: 'The page keeps trying, and picks up a run where it left off.',
    },
    secret: {
      title: 'Runs need the presenter’s link.',
      text: 'This acklab is open to the network. The link with the secret was printed where it was started.',
    },
    notJudged: 'This run has no verdict',
    commandRefused: 'The run did not take that.',
    error: {
      'bad-scenario': 'The server refused these settings.',
      'bad-request': 'The server refused the request.',
      forbidden: 'That needs the presenter’s link.',
      'too-large': 'That is past one of the server’s limits.',
      'unsupported-media-type': 'The server could not read the request.',
      busy: 'The server is busy. It should have room again shortly.',
      'not-found': 'The server no longer has this run. It may have been restarted.',
      'not-judged': 'It could not be judged.',
      cancelled: 'It was cancelled.',
      disconnected: 'The connection dropped before the server answered.',
    },
    pictures: {
      label: 'Pictures',
      overview: 'Overview',
      charts: 'Charts',
      flow: 'Message flow',
      log: 'Partition log',
    },
    guide: {
      label: 'First steps',
      skip: 'Close the guide',
      step: 'Step {step} of {steps}',
      duplicate: {
        start: `Press <b>Start ${transfers}</b>, then lose an ack and see what the retry does.`,
        choose: 'Choose <b>At least once</b>, then lose an ack.',
        press: `Press <b>Lose next ack</b>. The producer cannot tell that the ${transfer} arrived, and retries.`,
      },
      deduplicate: {
        start: `Press <b>Start ${transfers}</b> to go on.`,
        choose: 'The retry was stored too. Now switch to <b>Idempotent</b> while it runs.',
        press: 'Press <b>Lose next ack</b> again, and watch the sequence number.',
      },
      lose: {
        start: `Press <b>Start ${transfers}</b> to go on.`,
        choose:
          'The same sequence number went out twice, and the broker dropped the repeat. Now switch to <b>At most once</b>.',
        press: 'Press <b>Lose next request</b>.',
      },
      stop: `A ${transfer} is gone, and the producer never knew. Press <b>Stop and judge</b> for the verdict.`,
    },
  }) as const;
