import type { Fault, Scenario } from '@/lib/core/scenario/types';
import { briefFault } from '@/lib/core/scenario/write';
import { wordsWithoutPasswords } from '@/server/processes/passwords';
import { IDLE_MS, type Program, setsMessageCount } from './program';
import type { ProgramFlags } from './program-flags';

/** Those that say what a run is. The others are about the search or its output. */
const CARRIED: (keyof ProgramFlags)[] = [
  ...([
    'cluster',
    'bootstrap',
    'clientConfig',
    'input',
    'records',
    'output',
    'deadLetter',
    'topic',
    'group',
  ] as const),
  ...(['idHeader', 'idKey', 'idField', 'booked', 'accepted', 'before', 'drive', 'timeout'] as const),
];

function quoted(word: string): string {
  return /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

export function shellLine(words: string[]): string {
  return wordsWithoutPasswords(words).map(quoted).join(' ');
}

function wordsOf(name: string, value: unknown): string[] {
  const flag = `--${name.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`)}`;
  if (value === undefined || value === true) return value ? [flag] : [];
  if (name === 'idField') return [flag, String(value)];
  return [value]
    .flat()
    .flatMap((one) => [flag, name === 'idle' || name === 'timeout' ? `${one}ms` : String(one)]);
}

function faultText(fault: Fault): string {
  return Object.entries(briefFault(fault))
    .flatMap(([key, value]) => (value === undefined ? [] : `${key}: ${value}`))
    .join(', ');
}

/** The one shell command that runs this plan on the same service again. */
export function repeatCommand({ file, command, flags }: Program, { faults, application }: Scenario): string {
  const words = [
    ...['acklab', 'proxy', ...(file === undefined ? [] : [file])],
    ...faults.flatMap((fault) => wordsOf('fault', faultText(fault))),
    ...wordsOf('messages', setsMessageCount(flags) ? application.messages : undefined),
    ...CARRIED.flatMap((name) => wordsOf(name, flags[name])),
    // Without any flag of a service's, the proxy would wait for the program to end by itself.
    ...wordsOf('idle', flags.idle ?? (flags.input === undefined ? IDLE_MS : undefined)),
    ...wordsOf('port', flags.port),
    ...['--', ...command],
  ];
  return shellLine(words);
}
