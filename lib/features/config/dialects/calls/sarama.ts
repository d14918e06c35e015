import { IN_FLIGHT } from '../../types';
import { type ConsumerDraft, type Draft, frameworkDefaults, remarkOn } from '../dialect';
import { type Call, type Calling, commitBy, duration, quoted, uncommitted } from './call';

function producer(call: Call): Partial<Draft> {
  const isSync = call.anchor.value.startsWith('NewSyncProducer');
  return { given: [...(isSync ? frameworkDefaults({ async: 'false' }) : []), ...call.given()] };
}

function consumer(call: Call): Partial<ConsumerDraft> {
  const { anchor } = call;
  if (/^NewConsumer(FromClient)?$/.test(anchor.value)) return { undecided: remarkOn('noGroup', anchor) };
  const marks = call.method(/^Mark/);
  const inTransaction = call.method(/^Add/);
  if (inTransaction && !marks) return commitBy(inTransaction, 'transaction', 'codeSendsOffsets');
  const isManual = call.value('Consumer.Offsets.AutoCommit.Enable') === 'false';
  return {
    undecided: uncommitted(call.method(/^Messages$/), marks && (!isManual || call.method(/^Commit$/))),
  };
}

export const sarama: Calling = {
  options: [
    {
      key: 'Producer.RequiredAcks',
      name: 'acks',
      words: { NoResponse: '0', WaitForLocal: '1', WaitForAll: 'all' },
    },
    { key: 'Producer.Idempotent', name: 'enable.idempotence' },
    { key: 'Producer.Retry.Max', name: 'retries' },
    { key: 'Net.MaxOpenRequests', name: IN_FLIGHT },
    { key: 'Producer.Transaction.ID', name: 'transactional.id', spell: quoted },
    duration('Producer.Retry.Backoff', 'retry.backoff.ms'),
    duration('Producer.Transaction.Timeout', 'transaction.timeout.ms'),
    { key: 'Producer.Return.Successes', name: 'return.successes' },
    { key: 'Producer.Return.Errors', name: 'return.errors' },
    {
      key: 'Version',
      name: 'api.version',
      words: { V2_8_0_0: '2.8.0', DefaultVersion: '2.8.0', MinVersion: '0.8.2' },
      read: (value) => /^V(\d+_\d+_\d+)_\d+$/.exec(value)?.[1]?.replaceAll('_', '.') ?? value,
    },
    {
      key: 'Consumer.IsolationLevel',
      name: 'isolation.level',
      words: {
        ReadCommitted: 'read_committed',
        ReadUncommitted: 'read_uncommitted',
        1: 'read_committed',
        0: 'read_uncommitted',
      },
    },
    { key: 'Consumer.Offsets.AutoCommit.Enable', name: 'enable.auto.commit' },
    duration('Consumer.Offsets.AutoCommit.Interval', 'auto.commit.interval.ms'),
    {
      key: 'Consumer.Offsets.Initial',
      name: 'auto.offset.reset',
      words: { OffsetOldest: 'earliest', OffsetNewest: 'latest', '-2': 'earliest', '-1': 'latest' },
    },
    duration('Consumer.Group.Session.Timeout', 'session.timeout.ms'),
    duration('Consumer.Group.Heartbeat.Interval', 'heartbeat.interval.ms'),
  ],
  producer,
  consumer,
};
