import { describe, expect, test } from 'vitest';
import { parseScenario } from '@/lib/core/scenario/parse';
import { COMMIT_MODES } from '@/lib/features/compare/questions';
import { CHALLENGES, markOf } from '@/lib/features/lessons/challenges';
import { outcomeOf } from '@/lib/features/lessons/outcome';
import { LESSONS } from '@/lib/features/lessons/shipped';
import { expectBorneOut, stepsOn } from './support/lessons';
import { viewOf } from './support/view';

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
  const bookedOnce = { commit: 'after', 'auto.offset.reset': 'earliest', deduplicate: true };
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
    ['book-once', 'without its faults', { consumer: bookedOnce, faults: [] }, 'rules'],
    ['book-once', 'with a late consumer', { consumer: { ...bookedOnce, start: 'after-producer' } }, 'rules'],
  ];

  test.for(cases)('%s, %s', async ([id, , changes, expected]) => {
    expect((await mark(id, changes)).mark).toBe(expected);
  });

  test('of all its settings, only those that are safe book each transfer once', async () => {
    const won = [];
    for (const commit of COMMIT_MODES)
      for (const reset of ['latest', 'earliest'])
        for (const deduplicate of [false, true]) {
          const output = commit === 'transaction';
          const consumer = { commit, output, 'auto.offset.reset': reset, deduplicate };
          const marked = await mark('book-once', { consumer });
          if (marked.mark !== 'won') continue;
          expect(marked.result.faults.map(({ fired }) => fired)).toEqual([1, 1, 1]);
          won.push(`${commit} ${reset} ${deduplicate}`);
        }
    expect(won).toEqual(['after earliest true', 'batch earliest true', 'auto earliest true']);
  });

  test('book-once cannot be won without a consumer', async () => {
    const { start } = CHALLENGES['book-once'];
    const view = await viewOf({ ...start, consumer: undefined, faults: [] });
    expect(CHALLENGES['book-once'].isWon(view.verdict())).toBe(false);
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
