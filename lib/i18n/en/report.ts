import type { EnglishWords } from '../words';

export const report = ({ transfers, transfer }: EnglishWords) =>
  ({
    title: 'Delivery report',
    comparisonTitle: 'Comparison report',
    compared: '{count, number} set-ups, side by side',
    noVerdict: 'This report has no verdict',
    setUp: 'Set-up',
    verdict: 'Verdict',
    ranOn: {
      embedded: 'Run on acklab’s embedded cluster, not on Apache Kafka.',
      local: 'Run on Apache Kafka.',
      external: 'Run on an external Kafka cluster.',
    },
    fired: '{count, plural, =0 {never fired} one {fired once} other {fired # times}}',
    ranAt: 'Run on {date}',
    savedAt: 'Saved on {date}',
    notPlanned: 'not in this run',
    proposal: 'Proposed change, not part of this run',
    untold: `{count, plural, one {# more ${transfer} is} other {# more ${transfers} are}} affected. The Lab tells each story from the recording.`,
    notTried: {
      title: 'What was not tried',
      faults: 'These faults: {list}.',
      output: 'Read-process-write: nothing was written to an output topic.',
      ledger: 'The effect outside Kafka: no consumer ran, so nothing was booked.',
      moments: 'The same faults at other moments, or in other combinations.',
      clients: 'Other clients. KafkaJS, Java and librdkafka differ in their defaults and their retries.',
      unmodelled:
        'What acklab does not model: failover between data centres, and a power loss before a flush.',
    },
    provenance: 'How this was made',
    repeatOwn: 'To repeat it, run the same program behind “acklab proxy” with these faults.',
    repeat:
      '{count, plural, one {Saved as a file, this scenario} other {Saved as a file, each scenario}} repeats the run with “acklab run FILE”, which fails if the verdict differs.',
  }) as const;
