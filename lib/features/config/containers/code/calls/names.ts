import type { Libraries } from '../trace/tracer';

/** A snippet without its imports has the packages' and classes' usual names. */
const NAMES: [RegExp, string][] = [
  [/^[\w./-]+\/sarama(\.v1)?$/, 'sarama'],
  [/^[\w./-]+\/segmentio\/kafka-go$/, 'kafka-go'],
  [/^[\w./-]+\/franz-go\/pkg\/(kgo|kadm)$/, '$1'],
  [
    /^(?:kafka(?:\.(?:producer|consumer)(?:\.(?:kafka|group))?)?\.)?(Kafka(?:Producer|Consumer))$/,
    'kafka-python.$1',
  ],
  [/^(?:aiokafka(?:\.(?:producer|consumer)){0,2}\.)?(AIOKafka(?:Producer|Consumer))$/, 'aiokafka.$1'],
  [
    /^kafka\.((New)?(Writer|Reader)(Config)?|Require(None|One|All|dAcks)|(First|Last)Offset|Read(Unc|C)ommitted)$/,
    'kafka-go.$1',
  ],
];

export const LIBRARIES: Libraries = {
  nameOf(path: string): string {
    const [pattern, name = path] = NAMES.find(([each]) => each.test(path)) ?? [];
    return pattern ? path.replace(pattern, name) : path;
  },
  has: (path) => /^(sarama|kafka-go|kgo|kadm|kafka-python|aiokafka)\./.test(path),
  isClient: (path) =>
    /^(sarama\.New((Sync|Async)Producer|Consumer(Group)?|Client)(FromClient)?|kafka-go\.((New)?Writer|NewReader)|kgo\.New(Client|GroupTransactSession)|(kafka-python\.|aiokafka\.AIO)Kafka(Producer|Consumer))$/.test(
      path,
    ),
  reads: /^(Messages|FetchMessage|Poll(Fetches|Records)|poll|getone|getmany)$/,
  commits:
    /^(Mark(Message|Offset|CommitRecords)|Commit(Messages|Records|UncommittedOffsets)|commit(_async)?)$/,
  methods:
    /^(Messages|Mark(Message|Offset|Commit\w+)|Commit\w*|Add(Message|Offsets)ToTxn\w*|(Read|Fetch)Message|WriteMessages|(Try)?Produce(Sync)?|Poll(Fetches|Records)|poll|getone|getmany|commit(_async)?|send_offsets_to_transaction)$/,
};
