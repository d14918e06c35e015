import { type Mismatch, mismatches, obstacleOf } from '@/lib/core/judge/expectation';
import { commandEndText } from '@/lib/core/judge/own-client';
import type { RunResult, Untested } from '@/lib/core/judge/types';
import type { ListOf, VerdictPart } from '@/lib/core/scenario/types';
import { byGravity } from '@/lib/core/view/anomalies';
import { translatorFor } from '@/lib/i18n';

const MOST_NUMBERS_SHOWN = 20;

type Ids = Partial<Record<number, string>>;

const PARTS: Record<VerdictPart, { name: string; clean: string }> = {
  log: { name: 'Log', clean: 'each message is stored once, in order' },
  output: { name: 'Output topic', clean: 'each stored message is there once' },
  ledger: { name: 'Ledger', clean: 'each stored message is booked once' },
};

const LISTS: Record<ListOf<VerdictPart>, string> = {
  lost: 'lost',
  duplicated: 'duplicated',
  reordered: 'out of order',
  failed: 'failed',
  writtenDespiteError: 'error, but stored',
  aborted: 'aborted',
  phantom: 'phantom, not in the log',
  deadLettered: 'in the dead-letter topic',
};

const OWN_CLEAN = "each message that reached the proxy is stored once, in its producer's order";

const UNTESTED: Record<Untested, string> = {
  accepted: 'what the program accepted but never sent',
  identity: 'whether equal records are one message',
  retry: 'whether what it sent again after a failure was the same message',
  'other-topics': 'what it wrote to other topics',
  consumer: 'a consumer',
  output: 'an output topic',
  ledger: 'any effect outside Kafka',
};

/** A title is the user's text, and must not steer the terminal. */
export function printable(text: string): string {
  return text.replace(/\p{Cc}/gu, ' ');
}

export function numberList(messages: (number | string)[]): string {
  const more = messages.length - MOST_NUMBERS_SHOWN;
  const shown = messages.slice(0, MOST_NUMBERS_SHOWN).join(', ') || 'none';
  return more > 0 ? `${shown} and ${more.toLocaleString('en')} more` : shown;
}

/** The gravest first. Empty if no list holds a message. */
export function findingsText(lists: Partial<Record<ListOf<VerdictPart>, number[]>>, ids: Ids = {}): string {
  const named = (message: number): string | number =>
    [undefined, String(message)].includes(ids[message]) ? message : `${message} (id ${ids[message]})`;
  return (Object.entries(lists) as [ListOf<VerdictPart>, number[]][])
    .filter(([, messages]) => messages.length > 0)
    .sort(([a], [b]) => byGravity(a, b))
    .map(([list, messages]) => `${LISTS[list]}: ${numberList(messages.map(named))}`)
    .join('; ');
}

function partLines({ verdict, warnings, notTested, ids, service }: RunResult & { ids?: Ids }): string[] {
  const torn = warnings.find(({ code }) => code === 'transaction-torn');
  const parts = (Object.keys(PARTS) as VerdictPart[]).flatMap((part) => {
    const lists = verdict[part];
    const clean = part === 'log' && notTested.includes('accepted') ? OWN_CLEAN : PARTS[part].clean;
    const findings = [
      part === 'log' &&
        torn &&
        `a reader sees only a part of the transaction with ${numberList(torn.messages)}`,
      lists && findingsText(lists, service && ids),
    ].filter(Boolean);
    // acklab has written a service's input itself.
    if (part === 'log' && service?.input && findings.length === 0) return [];
    return lists ? [`${PARTS[part].name}: ${findings.join('; ') || `${clean}, under these faults`}`] : [];
  });
  return notTested.length > 0
    ? [...parts, `Not tested: ${notTested.map((code) => UNTESTED[code]).join('; ')}`]
    : parts;
}

export function groupLines({ groups = [] }: RunResult): string[] {
  return groups.map(({ group, topic, delivered, deliveredAgain, committed }) => {
    const who = group === null ? 'Without a group' : `Group ${group}`;
    return `${who}, on ${topic}: ${delivered} delivered, ${deliveredAgain} delivered again, ${committed} committed`;
  });
}

export function mismatchText(mismatch: Mismatch, { faults }: RunResult): string {
  if ('unfiredFault' in mismatch) {
    return `fault ${mismatch.unfiredFault + 1} (${faults[mismatch.unfiredFault]?.kind}) never fired`;
  }
  if ('field' in mismatch)
    return `${mismatch.field} should be ${mismatch.expected}, but is ${mismatch.actual}`;
  const { part, list, expected, actual } = mismatch;
  return `${part}.${list} should be ${numberList(expected)}, but is ${numberList(actual)}`;
}

function expectLines(result: RunResult): string[] {
  const obstacle = obstacleOf(result);
  if (obstacle) return [`Not judged: ${obstacle.message}`];
  if (Object.keys(result.scenario.expect).length === 0) return [];
  const unmet = mismatches(result).map((mismatch) => `Expect NOT met: ${mismatchText(mismatch, result)}`);
  return unmet.length > 0 ? unmet : ['Expect: met'];
}

/** The result as `acklab run` prints it for people. */
export function resultText(result: RunResult, stories: string[] = []): string {
  const { file = '', scenario, environment, faults, durationMs, command, sessionsEnded, service } = result;
  const kafka = environment.kafka ? ` (Apache Kafka ${environment.kafka})` : '';
  const sent = scenario.application.messages.toLocaleString('en');
  const fired = faults.slice(0, MOST_NUMBERS_SHOWN).map(({ kind, fired }) => `${kind} ×${fired}`);
  const lines = [
    `${sent} ${service?.input ? 'fed to' : 'sent by'} ${environment.client} ${service?.input ? 'on' : 'to'} the ${environment.cluster} cluster${kafka}, in ${durationMs} ms of ${environment.clock} time`,
    `Faults fired: ${fired.join(', ') || 'none planned'}${faults.length > fired.length ? ', …' : ''}`,
    ...(command ? [`Command: ended with ${commandEndText(command)}`] : []),
    ...groupLines(result),
    ...partLines(result),
    ...(sessionsEnded ? [translatorFor('en')('warnings.sessionsEnded', { count: sessionsEnded })] : []),
    ...stories,
    ...expectLines(result),
  ];
  const heading = [file, scenario.title].filter(Boolean).join(': ') || 'acklab proxy';
  return [heading, ...lines.map((line) => `  ${line}`)].map(printable).join('\n');
}
