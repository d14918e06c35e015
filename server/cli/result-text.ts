import { type Mismatch, mismatches } from '@/lib/judge/expectation';
import type { RunResult } from '@/lib/judge/types';
import type { ListOf, VerdictPart } from '@/lib/scenario/types';

const MOST_NUMBERS_SHOWN = 20;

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
  phantom: 'booked, but not in the log',
};

/** A title is the user's text, and must not steer the terminal. */
export function printable(text: string): string {
  return text.replace(/\p{Cc}/gu, ' ');
}

export function numberList(messages: number[]): string {
  const more = messages.length - MOST_NUMBERS_SHOWN;
  const shown = messages.slice(0, MOST_NUMBERS_SHOWN).join(', ') || 'none';
  return more > 0 ? `${shown} and ${more.toLocaleString('en')} more` : shown;
}

/** Empty if no list holds a message. */
export function findingsText(lists: Partial<Record<ListOf<VerdictPart>, number[]>>): string {
  return (Object.entries(lists) as [ListOf<VerdictPart>, number[]][])
    .filter(([, messages]) => messages.length > 0)
    .map(([list, messages]) => `${LISTS[list]}: ${numberList(messages)}`)
    .join('; ');
}

function partLines({ verdict }: RunResult): string[] {
  return (Object.keys(PARTS) as VerdictPart[]).flatMap((part) => {
    const { name, clean } = PARTS[part];
    const lists = verdict[part];
    return lists ? [`${name}: ${findingsText(lists) || `${clean}, under these faults`}`] : [];
  });
}

export function mismatchText(mismatch: Mismatch, { faults }: RunResult): string {
  if ('unfiredFault' in mismatch) {
    return `fault ${mismatch.unfiredFault + 1} (${faults[mismatch.unfiredFault]?.kind}) never fired`;
  }
  const { part, list, expected, actual } = mismatch;
  return `${part}.${list} should be ${numberList(expected)}, but is ${numberList(actual)}`;
}

function expectLines(result: RunResult): string[] {
  if (Object.keys(result.scenario.expect).length === 0) return [];
  const unmet = mismatches(result).map((mismatch) => `Expect NOT met: ${mismatchText(mismatch, result)}`);
  return unmet.length > 0 ? unmet : ['Expect: met'];
}

/** The result as `acklab run` prints it for people. */
export function resultText(result: RunResult, stories: string[] = []): string {
  const { file = '', scenario, environment, faults, durationMs } = result;
  const kafka = environment.kafka ? ` (Apache Kafka ${environment.kafka})` : '';
  const sent = scenario.application.messages.toLocaleString('en');
  const fired = faults.slice(0, MOST_NUMBERS_SHOWN).map(({ kind, fired }) => `${kind} ×${fired}`);
  const lines = [
    `${sent} sent by ${environment.client} to the ${environment.cluster} cluster${kafka}, in ${durationMs} ms`,
    `Faults fired: ${fired.join(', ') || 'none planned'}${faults.length > fired.length ? ', …' : ''}`,
    ...partLines(result),
    ...stories,
    ...expectLines(result),
  ];
  const heading = printable(scenario.title ? `${file}: ${scenario.title}` : file);
  return [heading, ...lines.map((line) => `  ${line}`)].join('\n');
}
