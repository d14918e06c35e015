import { execFileSync } from 'node:child_process';

export const CHILD_CLIENTS = ['java', 'librdkafka'];

const COMMANDS = { java: /\bDriver$/, librdkafka: /driver\.py$/ };

/** The living drivers of this client that `parent` has started. */
export function driversOf(client, parent = process.pid) {
  const rows = execFileSync('ps', ['-A', '-ww', '-o', 'pid=,ppid=,args='], { encoding: 'utf8' }).split('\n');
  return rows
    .map((row) => row.trim().split(/\s+/))
    .filter((words) => Number(words[1]) === parent && COMMANDS[client].test(words.at(-1)))
    .map(([pid]) => Number(pid));
}
