import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { expect, onTestFinished, vi } from 'vitest';
import { parseScenario } from '@/lib/core/scenario/parse';
import { snippetsFor } from '@/lib/features/code/snippets';
import { embeddedCluster } from '@/server/cluster/embedded/embedded-cluster';
import { sessionRequest } from '../kafka/support';

const NODE = { program: process.execPath, args: [] };

/** Each has the booking of transfer 2 throw. */
const POISON = [
  ["console.log('booked'", (rest) => `if (transfer === 2) throw new Error(); ${rest}`],
  [
    'System.out.println("booked',
    (rest) => `if (transfer.contains(":2,")) throw new RuntimeException(); ${rest}`,
  ],
  ['print(f"booked', (rest) => `assert ":2," not in transfer; ${rest}`],
];

/** Runs KafkaJS's producer and this client's consumer as they are shown, with only the address and the names replaced. */
export async function runShownCode(written, client = 'KafkaJS', launch = NODE) {
  const scenario = parseScenario({ ...written, application: { messages: 4, ...written.application } });
  const session = await embeddedCluster().open(
    sessionRequest({ output: true, deadLetter: true, consumer: true }),
  );
  const socket = await session.connect(1);
  const { input, output, deadLetter, group } = session.names;
  const names = { transfers: input, results: output, 'dead-letters': deadLetter, ledger: group };
  const address = `127.0.0.1:${socket.remotePort}`;
  socket.destroy();
  const seen = { input: [], output: [], deadLetter: [], committed: 0, printed: '' };
  session.watch(
    ({ value }) => JSON.parse(value).transfer,
    (event) => {
      if (event.type === 'batch') seen[event.topic].push(event);
      if (event.type === 'group-offset') seen.committed = Math.max(seen.committed, event.offset);
    },
  );
  const folder = mkdtempSync(join(tmpdir(), 'acklab-code-'));
  symlinkSync(resolve('node_modules'), join(folder, 'node_modules'), 'junction');
  const files = [
    snippetsFor(scenario, 'KafkaJS').files[0],
    ...snippetsFor(scenario, client).files.slice(1, -1),
  ];
  for (const { name, text } of files) {
    const placed = text
      .replace('localhost:9092', address)
      .replace(
        /(?<=topic = '|topic: '|groupId = '|group\.id=|\("|\[")(transfers|results|dead-letters|ledger)\b/g,
        (own) => names[own],
      );
    const poisoned = POISON.reduce((program, [line, change]) => program.replace(line, change), placed);
    writeFileSync(join(folder, name), scenario.consumer.onError === 'retry' ? placed : poisoned);
  }
  const children = [
    [NODE, files[0]],
    [launch, files.at(-1)],
  ].map(([{ program, args }, { name }]) => spawn(program, [...args, name], { cwd: folder }));
  for (const { stdout, stderr } of children)
    for (const stream of [stdout, stderr]) stream.on('data', (chunk) => (seen.printed += chunk));
  onTestFinished(async () => {
    for (const child of children) child.kill('SIGKILL');
    await session.close();
    rmSync(folder, { recursive: true, force: true });
  });
  expect(await once(children[0], 'close')).toEqual([0, null]);

  const { onError, output: writesOutput } = scenario.consumer;
  const booked = onError === 'retry' ? [1, 2, 3, 4] : [1, 3, 4];
  const messagesIn = (topic) => seen[topic].flatMap(({ messages }) => messages).sort();
  await vi.waitFor(() => {
    const printed = seen.printed.match(/(?<=booked (\{"transfer":)?)\d/g)?.map(Number);
    expect(printed?.sort(), seen.printed).toEqual(booked);
    expect(messagesIn('output')).toEqual(writesOutput ? booked : []);
    expect(messagesIn('deadLetter')).toEqual(onError === 'dead-letter' ? [2] : []);
    expect(seen.committed).toBeGreaterThanOrEqual(4);
  }, 40_000);
  return seen;
}

/** Between them they take every branch of a consumer's code. */
export const SHOWN_CONSUMERS = [
  { commit: 'auto', 'auto.commit.interval.ms': 100, workers: 2, deduplicate: true },
  { commit: 'before', onError: 'skip', 'session.timeout.ms': 6000 },
  { commit: 'after', output: true },
  { commit: 'after', workers: 2, onError: 'dead-letter' },
  { commit: 'batch' },
  { commit: 'batch', workers: 3, output: true },
  { commit: 'transaction', onError: 'dead-letter' },
];
