// `npm run scoreboard [-- --cluster local]`: the same faults against each example client, as a table for docs/clients.md.
import { Command } from 'commander';
import { KAFKAJS_VERSION } from '@/lib/version';
import { addClusterOptions, chooseCluster } from '@/server/cli/cluster-options';
import { findingsText } from '@/server/cli/result-text';
import { Workspace } from '@/server/cluster/local/workspace';
import { buildExamples, judgeProgram } from './example-clients';

const lostAck = { kind: 'lose-ack', message: 2 };
const plain = ['enable.idempotence=false', 'await'];
const awaited = ['enable.idempotence=true', 'await'];
const overlapping = ['enable.idempotence=true', 'retry.backoff.ms=400'];

const ROWS: [name: string, words: string[], fault: object][] = [
  ["The client's defaults, ack lost", ['await'], lostAck],
  ['No idempotence, ack lost', plain, lostAck],
  ['Idempotent, each send awaited, ack lost', awaited, lostAck],
  ['Idempotent, sends overlap, ack lost', overlapping, lostAck],
  ['Idempotent, sends overlap, request lost', overlapping, { ...lostAck, kind: 'lose-request' }],
  [
    'Idempotent, each send awaited, leader dies before its ack',
    awaited,
    { ...lostAck, kind: 'crash-leader', when: 'before-ack' },
  ],
];

const workspace = new Workspace();
const cluster = await chooseCluster(addClusterOptions(new Command()).parse().opts(), console.error);
try {
  const examples = Object.entries(await buildExamples(workspace));
  const headings = new Map([['KafkaJS', `KafkaJS ${KAFKAJS_VERSION}`]]);
  const lines: string[][] = [];
  for (const [row, words, fault] of ROWS) {
    const cells = [row];
    for (const [name, command] of examples) {
      const { verdict, faults, clientName } = await judgeProgram(cluster, { faults: [fault] }, [
        ...command,
        ...words,
      ]);
      if (!headings.has(name)) headings.set(name, `${name} ${clientName?.split(' ')[1]}`);
      cells.push(
        faults[0]?.fired ? findingsText(verdict.log) || 'each once, in order' : 'the fault did not fire',
      );
    }
    lines.push(cells);
  }
  const heading = [`On the ${cluster.kind} cluster`, ...examples.map(([name]) => headings.get(name))];
  for (const cells of [heading, heading.map(() => '---'), ...lines]) console.log(`| ${cells.join(' | ')} |`);
} finally {
  await cluster.close();
  await workspace.close();
}
