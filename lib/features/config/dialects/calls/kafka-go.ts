import { type ConsumerDraft, type Draft, type Place, remarkOn } from '../dialect';
import { Call, type Calling, commitBy, duration, type Option, uncommitted } from './call';

const ACKS = { RequireNone: '0', RequireOne: '1', RequireAll: 'all' };

/** Zero leaves the default of ten attempts. */
const attempts = (key: string): Option => ({
  key,
  name: 'retries',
  read: (value) => (/^-?\d+$/.test(value) ? String((Number(value) > 0 ? Number(value) : 10) - 1) : value),
  spell: (retries) => String(Number(retries) + 1),
});

/** NewWriter takes 0 for a field that is not set, and makes it all. Its field is a plain int. */
const OF_CONFIG: Option[] = [
  {
    key: 'WriterConfig.RequiredAcks',
    name: 'acks',
    words: { RequireAll: 'all', RequireOne: '1', RequireNone: 'all', 0: 'all' },
    spell: (word) => `int(@${word})`,
  },
  attempts('WriterConfig.MaxAttempts'),
  { key: 'WriterConfig.Async', name: 'async' },
];

function producer(call: Call): Partial<Draft> {
  const isFromConfig = call.anchor.value === 'NewWriter';
  const isHeard = call.entry('Completion')?.isBranch === false && call.value('Completion') !== '';
  const given = call.given().filter(({ name }) => name !== 'async' || !isHeard);
  const isZero =
    /^(0|RequireNone)$/.test(call.value('WriterConfig.RequiredAcks') ?? '') && !call.entry('RequiredAcks');
  return {
    given: [{ name: 'acks', value: isFromConfig ? 'all' : '0', origin: 'client-default' }, ...given],
    notes: [
      ...(isZero ? remarkOn('zeroMeansAll', call.entry('WriterConfig.RequiredAcks')) : []),
      ...(isFromConfig || call.entry('RequiredAcks') ? [] : remarkOn('writerAsksNoAck', call.anchor)),
    ],
    place(name, value): Place {
      const own = OF_CONFIG.find((option) => option.name === name);
      const isAssigned = own && call.entry(own.key.replace('WriterConfig.', ''));
      return (isFromConfig && !isAssigned ? new Call(call.source, OF_CONFIG, call.options) : call).place(
        name,
        value,
      );
    },
  };
}

function consumer(call: Call): Partial<ConsumerDraft> {
  const ungrouped = call.groupDoubts('GroupID');
  if (ungrouped.length > 0) return { undecided: ungrouped };
  const [reads, fetches] = [call.method(/^ReadMessage$/), call.method(/^FetchMessage$/)];
  if (reads && fetches) return { undecided: remarkOn('readsBothWays', reads) };
  if (reads) return commitBy(reads, 'before', 'readCommitsFirst');
  if (!fetches) return { undecided: remarkOn('readsElsewhere', call.anchor) };
  const commits = call.method(/^CommitMessages$/);
  return { ...commitBy(commits, 'manual', 'manualCommit'), undecided: uncommitted(fetches, commits) };
}

export const kafkaGo: Calling = {
  options: [
    ...OF_CONFIG,
    { key: 'RequiredAcks', name: 'acks', words: ACKS },
    attempts('MaxAttempts'),
    { key: 'Async', name: 'async' },
    duration('WriteBackoffMin', 'retry.backoff.ms'),
    duration('WriteBackoffMax', 'retry.backoff.max.ms'),
    {
      key: 'IsolationLevel',
      name: 'isolation.level',
      words: {
        ReadCommitted: 'read_committed',
        ReadUncommitted: 'read_uncommitted',
        1: 'read_committed',
        0: 'read_uncommitted',
      },
    },
    {
      key: 'StartOffset',
      name: 'auto.offset.reset',
      words: {
        FirstOffset: 'earliest',
        LastOffset: 'latest',
        '-2': 'earliest',
        '-1': 'latest',
        0: 'earliest',
      },
    },
  ],
  producer,
  consumer,
};
