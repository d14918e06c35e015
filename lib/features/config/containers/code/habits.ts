import { marker } from '../sightings';
import type { Entry, Habit } from '../source';
import { blockAround, isGoverned, type Range } from './blocks';
import { type Code, chainStart, expressionEnd, joined, spanOf, textAt } from './tokens';
import { mayWaitBetween } from './waiting';

/** A mention anywhere in the file shows these. */
const NAMES: [Habit, RegExp][] = [
  ['listenerContainer', /^(DefaultKafkaConsumerFactory|\w*Kafka(Message)?ListenerContainer(Factory)?)$/],
  ['reactive', /^(ReceiverOptions|KafkaReceiver)$/],
  ['commitsFirst', /^receiveAt[mM]ostOnce$/],
  // Vert.x polls on a thread of its own.
  ['handsOver', /^(KafkaReadStream|vertx)$/],
];
const COMMITS = /^(commit(Sync|Async|_message|_consumer_state)?|Commit(Message|Offsets)?)$/;
const STORES = /^(store_offsets?(_from_message)?|Store(Offsets?|Message))$/;
/** A call of a method does. */
const METHODS: [Habit, RegExp][] = [
  ['commits', COMMITS],
  ['stores', STORES],
  ['commitsInTransaction', /^send_?offsets_?to_?transaction$/i],
  ['assigns', /^assign$/],
  ['polls', /^(poll|Poll|consume|Consume|ReadMessage|recv)$/],
];
const TO_ANOTHER_THREAD =
  /^(submit|execute|runAsync|supplyAsync|startVirtualThread|Thread|launch|Future|spawn|StartNew)$/;
const WAITS = /^(get|join|await\w*|invokeAll|allOf|pause)$/;
const FOR_ANOTHER_THREAD = /queue|executor|pool|worker|thread|service/i;

const indexesIn = ({ from, to }: Range): number[] =>
  Array.from({ length: Math.max(0, to - from) }, (_, at) => from + at);

const isCalled = (code: Code, index: number): boolean =>
  textAt(code, index - 1) === '.' && textAt(code, index + 1) === '(';

/** A JDBC statement has an execute() too, and a map a put(). */
function handsOver(code: Code, index: number): boolean {
  const name = textAt(code, index);
  if (name === 'go') return code.tokens[index + 1]?.kind === 'name';
  if (!/^[({]$/.test(textAt(code, index + 1))) return false;
  if (name === 'Run') return textAt(code, index - 2) === 'Task';
  if (/^(execute|put|offer|add)$/.test(name)) {
    const receiver = textAt(code, index - 2);
    return isCalled(code, index) && (name === 'execute' ? FOR_ANOTHER_THREAD : /queue/i).test(receiver);
  }
  return TO_ANOTHER_THREAD.test(name);
}

/** A database connection commits too. */
const isDatabases = (code: Code, method: number): boolean =>
  /^(db|conn\w*|tx|trans\w+|session|cursor)$/i.test(textAt(code, method - 2).replace(/^.*_/, ''));

/** Whether the polling thread then commits what it has just read. Offsets that it names may be those of finished work. */
function commitsAtOnce(code: Code, poll: number, passing: number, rest: number[]): boolean {
  const namesIn = (range: Range): string[] =>
    indexesIn(range).flatMap((at) => (code.tokens[at]?.kind === 'name' ? textAt(code, at) : []));
  const line = code.tokens.findLastIndex(({ beginsLine }, at) => beginsLine && at <= poll);
  const read = namesIn({ from: line, to: chainStart(code, poll) });
  const end = expressionEnd(code, passing);
  const commit = rest.find((index) => {
    const name = textAt(code, index);
    if (index < end || !isCalled(code, index) || isDatabases(code, index)) return false;
    const given = namesIn({ from: index + 2, to: code.tokens[index + 1]?.close ?? 0 });
    const isAllRead =
      given.length === 0 || given[0] === 'asynchronous' || given.some((each) => read.includes(each));
    return (COMMITS.test(name) || STORES.test(name)) && isAllRead;
  });
  const startOf = (index: number): number => spanOf(code, index, index).start;
  return commit !== undefined && !mayWaitBetween(code.text, startOf(passing), startOf(commit));
}

/** What follows a poll, up to the end of its block. */
function habitsAfter(code: Code, poll: number): [Habit, number][] {
  const block = blockAround(code, poll);
  const rest = indexesIn({ from: poll, to: block.to });
  const passing = rest.find((index) => handsOver(code, index));
  const waits =
    passing !== undefined &&
    rest.some(
      (index) =>
        index > passing && /future|latch/i.test(textAt(code, index - 2)) && WAITS.test(textAt(code, index)),
    );
  const records = code.assigned.get(chainStart(code, poll));
  const used = rest.find(
    (index) =>
      textAt(code, index) === records && !/^\.(isEmpty|count)$/.test(joined(code, index + 1, index + 3)),
  );
  const early = rest.find(
    (index) =>
      index < (used ?? 0) &&
      /^commit(Sync|Async)\(\)$/.test(joined(code, index, index + 3)) &&
      blockAround(code, index).from === block.from &&
      !isGoverned(code, index),
  );
  return [
    ...(passing === undefined || waits ? [] : [['handsOver', passing] satisfies [Habit, number]]),
    ...(passing !== undefined && commitsAtOnce(code, poll, passing, rest)
      ? [['commitsHandedOver', passing] satisfies [Habit, number]]
      : []),
    ...(early === undefined ? [] : [['commitsFirst', early] satisfies [Habit, number]]),
  ];
}

/** A mark for the first sign of each habit. */
export function habitsOf(code: Code): Entry[] {
  const mentions = (signs: [Habit, RegExp][]): [Habit, number][] =>
    [...code.uses].flatMap(([name, uses]) =>
      signs.flatMap(([habit, sign]) =>
        sign.test(name) ? uses.map((at): [Habit, number] => [habit, at]) : [],
      ),
    );
  const called = mentions(METHODS).filter(
    ([habit, at]) => isCalled(code, at) && !(habit === 'commits' && isDatabases(code, at)),
  );
  const polls = called.filter(([habit]) => habit === 'polls').slice(0, 20);
  const found = [...mentions(NAMES), ...called, ...polls.flatMap(([, at]) => habitsAfter(code, at))];
  return [...new Map(found.toReversed())].map(([habit, at]) => ({
    ...marker(code.tokens[at]?.start ?? 0, textAt(code, at)),
    habit,
  }));
}
