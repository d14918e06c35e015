import { IN_FLIGHT, type RefusalCode } from '../../types';
import { type ConsumerDraft, type Draft, type DraftRemark, remarkOn } from '../dialect';
import { type Call, type Calling, commitBy, duration, type Option, quoted, uncommitted } from './call';

const COMMIT_OPTIONS = ['DisableAutoCommit', 'GreedyAutoCommit', 'AutoCommitMarks'];

/** A fix writes the whole call. */
function called(option: Option): Option {
  const inner = (value: string): string =>
    option.spell?.(value) ?? (option.words?.[value] ? `@${value}()` : value);
  return { ...option, spell: (value) => `@${option.key}(${inner(value)})` };
}

/** An option without an argument, which a fix takes out for any other value. */
function giving(key: string, name: Option['name'], value: string): Option {
  return { key, name, read: () => value, spell: (wanted) => (wanted === value ? `@${key}()` : '') };
}

const offset = (key: string): Option =>
  called({
    key,
    name: 'auto.offset.reset',
    words: { AtStart: 'earliest', AtEnd: 'latest', NoResetOffset: 'none' },
    spell: (word) => `@NewOffset().${word}()`,
  });

const isSession = ({ anchor }: Call): boolean => anchor.value === 'NewGroupTransactSession';

/** After cfg.validate and NewGroupTransactSession. */
function refusalsOf(call: Call): DraftRemark<RefusalCode>[] {
  const [first, second] = COMMIT_OPTIONS.flatMap((key) => call.entry(key) ?? []).filter(
    ({ isBranch }) => !isBranch,
  );
  const needsGroup = isSession(call) ? call.anchor : first;
  const id = call.entry('TransactionalID');
  return [
    ...(second ? [{ code: 'optionsExclude' as const, entry: second, detail: first?.written }] : []),
    ...(needsGroup && !call.entry('ConsumerGroup')
      ? [{ code: 'needsOption' as const, entry: needsGroup, detail: 'ConsumerGroup' }]
      : []),
    ...(isSession(call) && !id
      ? [{ code: 'needsOption' as const, entry: call.anchor, detail: 'TransactionalID' }]
      : []),
    ...(call.value('TransactionalID') === '' ? remarkOn('badOtherValue', id) : []),
  ];
}

function producer(call: Call): Partial<Draft> {
  return { refusals: refusalsOf(call), offsetsInTransaction: isSession(call) };
}

function consumer(call: Call): Partial<ConsumerDraft> {
  const refusals = refusalsOf(call);
  if (refusals.length > 0) return { refusals };
  if (call.entry('ShareGroup'))
    return { undecided: [{ code: 'notModelled', entry: call.entry('ShareGroup'), detail: 'share groups' }] };
  const ungrouped = call.groupDoubts('ConsumerGroup');
  if (ungrouped.length > 0) return { undecided: ungrouped };
  if (isSession(call)) return commitBy(call.anchor, 'transaction', 'sessionSendsOffsets');
  const handedOver = call.entry('GreedyAutoCommit') ? undefined : call.habit('handsOver');
  const isManual = call.entry('DisableAutoCommit') ?? call.entry('TransactionalID');
  const needed = isManual ? /^Commit/ : call.entry('AutoCommitMarks') && /^(Mark|Commit(Records|Offsets))/;
  return {
    undecided: needed
      ? uncommitted(call.method(/^Poll/), call.method(needed))
      : remarkOn('handsOver', handedOver),
  };
}

export const franzGo: Calling = {
  options: [
    called({ key: 'RequiredAcks', name: 'acks', words: { NoAck: '0', LeaderAck: '1', AllISRAcks: 'all' } }),
    giving('DisableIdempotentWrite', 'enable.idempotence', 'false'),
    called({ key: 'RecordRetries', name: 'retries' }),
    called({ key: 'MaxProduceRequestsInflightPerBroker', name: IN_FLIGHT }),
    called({ key: 'TransactionalID', name: 'transactional.id', spell: quoted }),
    called(duration('RecordDeliveryTimeout', 'delivery.timeout.ms')),
    called(duration('ProducerLinger', 'linger.ms')),
    called(duration('TransactionTimeout', 'transaction.timeout.ms')),
    called({
      key: 'FetchIsolationLevel',
      name: 'isolation.level',
      words: { ReadCommitted: 'read_committed', ReadUncommitted: 'read_uncommitted' },
    }),
    giving('DisableAutoCommit', 'enable.auto.commit', 'false'),
    giving('GreedyAutoCommit', 'commit-strategy', 'greedy'),
    giving('AutoCommitMarks', 'commit-strategy', 'marks'),
    called(duration('AutoCommitInterval', 'auto.commit.interval.ms')),
    offset('ConsumeResetOffset'),
    offset('ConsumeStartOffset'),
  ],
  producer,
  consumer,
};
