import { describe, expect, test } from 'vitest';
import { parseScenario } from '@/lib/core/scenario/parse';
import { CHALLENGES, markOf } from '@/lib/features/lessons/challenges';
import { outcomeOf } from '@/lib/features/lessons/outcome';
import { LESSONS } from '@/lib/features/lessons/shipped';
import { viewOf } from './support/generated';
import { expectBorneOut, stepsOn } from './support/lessons';

describe('the run of every shipped step bears out its text', () => {
  test.for(stepsOn('kafkajs'))('$name', ({ step }) => expectBorneOut(step));
});

describe.concurrent('the answer comes from the run', () => {
  const [, retry, idempotent] = LESSONS['lost-ack'].steps;
  const quick = (scenario) => ({ ...scenario, application: { ...scenario.application, intervalMs: 0 } });

  test('another outcome picks another option and contradicts the explanation', async () => {
    const view = await viewOf(quick({ ...idempotent.scenario, expect: retry.scenario.expect }));
    expect(outcomeOf(retry, view)).toMatchObject({
      right: { is: '1' },
      contradictions: [
        'copies: 1 ≠ 2',
        'bookings: 1 ≠ 2',
        'log.duplicated: [] ≠ [3]',
        'ledger.duplicated: [] ≠ [3]',
      ],
    });
  });

  test('a defect of KafkaJS answers no question', async () => {
    const view = await viewOf({
      producer: { 'enable.idempotence': true, retries: 1 },
      faults: [{ kind: 'lose-ack', message: 2, times: 2 }],
    });
    expect(outcomeOf(idempotent, view)).toMatchObject({
      reading: '0',
      right: undefined,
      objection: 'kafkajs',
    });
  });
});

describe.concurrent('challenges', () => {
  async function mark(id, { faults, ...sections }) {
    const { start: base } = CHALLENGES[id];
    const changed = Object.entries(sections).map(([name, values]) => [name, { ...base[name], ...values }]);
    const scenario = parseScenario({
      ...base,
      ...Object.fromEntries(changed),
      faults: faults ?? base.faults,
    });
    const result = (await viewOf(scenario)).judge.result();
    return { mark: markOf(CHALLENGES[id], result), result };
  }

  const ackTwice = [{ kind: 'lose-ack', message: 3, times: 2 }];
  const cured = {
    producer: { acks: 'all' },
    application: { source: 'outbox' },
    consumer: { commit: 'after', deduplicate: true },
  };
  const cases = [
    ['break-idempotence', 'as it starts', {}, 'notYet'],
    ['break-idempotence', 'a crash', { faults: [{ kind: 'crash-producer', message: 3 }] }, 'won'],
    ['break-idempotence', 'a zombie', { faults: [{ kind: 'zombie-producer', message: 3 }] }, 'won'],
    [
      'break-idempotence',
      'a restart',
      { producer: { retries: 1 }, application: { onError: 'restart' }, faults: ackTwice },
      'won',
    ],
    ['break-idempotence', 'idempotence off', { producer: { 'enable.idempotence': false } }, 'rules'],
    ['lose-acks-all', 'as it starts', {}, 'notYet'],
    [
      'lose-acks-all',
      'an unclean election',
      {
        topic: { 'min.insync.replicas': 1, 'unclean.leader.election.enable': true },
        faults: [
          { kind: 'stop-followers', message: 3 },
          { kind: 'crash-leader', message: 5 },
        ],
      },
      'won',
    ],
    ['survive', 'as it starts', {}, 'notYet'],
    ['survive', 'cured', cured, 'won'],
    ['survive', 'cured but for acks', { ...cured, producer: {} }, 'notYet'],
    ['survive', 'cured but for the outbox', { ...cured, application: {} }, 'notYet'],
    ['survive', 'without its faults', { ...cured, faults: [] }, 'rules'],
  ];

  test.for(cases)('%s, %s', async ([id, , changes, expected]) => {
    expect((await mark(id, changes)).mark).toBe(expected);
  });

  test('a duplicate that KafkaJS causes wins nothing', async () => {
    const marked = await mark('break-idempotence', {
      application: { awaitEachSend: false },
      faults: [{ kind: 'lose-ack', message: 2, holdMs: 700 }],
    });
    expect(marked.result.verdict.log.duplicated).toEqual([2]);
    expect(marked.mark).toBe('kafkajs');
  });
});
