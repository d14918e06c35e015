import { judgeClients } from './check';
import { CONSUMER_RULES } from './clients/consumers';
import { readFiles, withOwnLines } from './files';
import { type Change, smallestChange } from './fix-search';
import type { Target } from './placements';
import type { JudgedConsumer } from './program';
import { consumerMeets } from './requirement';
import { idsOf } from './side-effects';
import type { CheckOptions, ConsumerCheck, SettingName, Wanted } from './types';

export type ConsumerFixGoal = 'guarantee' | 'earliest' | 'isolation';

export interface ConsumerFix extends Change {
  /** What checking the fixed file gives. */
  consumer: ConsumerCheck;
  /** With the changed settings alone, nothing would commit any more. */
  needsCode: boolean;
}

const SINGLE_SETTINGS: Record<Exclude<ConsumerFixGoal, 'guarantee'>, Wanted> = {
  earliest: ['auto.offset.reset', 'earliest'],
  isolation: ['isolation.level', 'read_committed'],
};

const valueIn = ({ settings }: ConsumerCheck, name: SettingName): string =>
  settings.find((setting) => setting.name === name)?.value ?? '';

/** The words that a refused value was most likely meant to be, whatever its case, quotes or comment. */
const MEANT: [value: RegExp, meant: string][] = [
  [/^(earliest|smallest|beginning)/i, 'earliest'],
  [/^(latest|largest|end)/i, 'latest'],
  [/^read.?committed/i, 'read_committed'],
  [/^read.?uncommitted/i, 'read_uncommitted'],
  [/^true/i, 'true'],
  [/^false/i, 'false'],
  [/^(\d{1,9})(\s|["']|$).*/, '$1'],
];

function repairs({ check }: JudgedConsumer): Wanted[] {
  return check.refusals.flatMap(({ code, key, detail = '' }): Wanted[] => {
    if (code === 'manualAckWithAutoCommit') return [['enable.auto.commit', 'false']];
    if (code === 'pollIntervalBelowSession') return [['max.poll.interval.ms', detail]];
    if (code === 'heartbeatTooSlow')
      return [
        ['heartbeat.interval.ms', String(Math.floor(Number(valueIn(check, 'session.timeout.ms')) / 3))],
      ];
    const value = detail.replace(/^["']/, '');
    const [pattern, meant = ''] = MEANT.find(([each]) => each.test(value)) ?? [];
    if (!pattern || !/^(badValue|trailingComment)$/.test(code)) return [];
    return [[key as SettingName, pattern.exec(value)?.[0].replace(pattern, meant) ?? meant]];
  });
}

function wantedFor(goal: ConsumerFixGoal, consumer: JudgedConsumer): Wanted[] {
  const { check, draft } = consumer;
  if (goal !== 'guarantee') {
    const [name, value] = SINGLE_SETTINGS[goal];
    return valueIn(check, name) === value ? [] : [[name, value]];
  }
  if (check.guarantee !== 'can-lose') return repairs(consumer);
  if (check.reason === 'newGroupAtEachStart') return [];
  return draft.cure ?? CONSUMER_RULES[check.client]?.cure ?? [];
}

const lacksOnlyItsCommit = ({ undecided }: ConsumerCheck): boolean =>
  undecided.length === 1 && undecided[0]?.code === 'noCommitInView';

function isReached(goal: ConsumerFixGoal, before: ConsumerCheck, after: ConsumerCheck): boolean {
  if (goal !== 'guarantee')
    return (
      after.guarantee === before.guarantee &&
      valueIn(after, SINGLE_SETTINGS[goal][0]) === SINGLE_SETTINGS[goal][1]
    );
  const starts = before.guarantee === 'refused';
  return lacksOnlyItsCommit(after) || consumerMeets(after.guarantee, starts ? 'can-lose' : 'at-least-once');
}

function isWritable(consumer?: JudgedConsumer): consumer is JudgedConsumer & Target {
  return Boolean(consumer?.draft.anchor && consumer.draft.place);
}

/** For `guarantee`, the fix makes a refused consumer start, and one that can lose at least once. Null if there is none. */
export function proposeConsumerFix(
  text: string,
  options: CheckOptions,
  index: number,
  goal: ConsumerFixGoal = 'guarantee',
): ConsumerFix | null {
  const files = readFiles(text, options);
  const { consumers, profiled } = judgeClients(files, options);
  const consumer = consumers[index];
  if (!isWritable(consumer)) return null;
  const id = idsOf(consumers)[index] as string;
  const found = smallestChange<JudgedConsumer & Target>(
    { files, client: consumer },
    {
      options,
      profiled,
      variants: [wantedFor(goal, consumer)],
      target: id,
      find: (judged) => [judged.consumers[idsOf(judged.consumers).indexOf(id)]].find(isWritable),
      repairs,
      isReached: ({ check }) => isReached(goal, consumer.check, check),
    },
  );
  if (!found) return null;
  const { check, draft } = found.after.client;
  const needsCode =
    consumer.check.guarantee === 'can-lose' &&
    goal === 'guarantee' &&
    (check.commit === 'manual' || lacksOnlyItsCommit(check)) &&
    !draft.codeCommits;
  return { ...found.change, consumer: withOwnLines(check, found.after.files), needsCode };
}
