import { type ChildProcess, execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { connect, type Socket } from 'node:net';
import { createInterface } from 'node:readline';
import kafkajs from 'kafkajs';
import { localCluster } from '@/server/cluster/local/local-cluster';
import { freePort } from '@/server/cluster/local/ports';
import { Workspace } from '@/server/cluster/local/workspace';
import { formatAddress } from '@/server/cluster/remote/address';
import { type Measurement, median } from './measurement';

const TOXIPROXY = 'github.com/Shopify/toxiproxy/v2/cmd/server@v2.11.0';
const HOST = '127.0.0.1';
const ROUNDS = 11;
const WARM_UPS = 3;
const SENDS_AT_ONCE = 5;
const SENDS = 600;
const TARGET = 0.85;

let serial = 0;

/** Gives the sends a second that a producer reaches. `detour` leads a broker's port elsewhere. */
async function rateOf(bootstrap: string, topic: string, detour: (port: number) => number): Promise<number> {
  const kafka = new kafkajs.Kafka({
    brokers: [bootstrap],
    logLevel: kafkajs.logLevel.NOTHING,
    socketFactory: ({ port, onConnect }): Socket =>
      connect({ host: HOST, port: detour(port), noDelay: true }, onConnect),
  });
  const producer = kafka.producer({ createPartitioner: kafkajs.Partitioners.DefaultPartitioner });
  const send = (): Promise<unknown> =>
    producer.send({
      topic,
      messages: Array.from({ length: 10 }, () => ({ value: `${serial++}`.padEnd(1024, '.') })),
    });
  await producer.connect();
  await send();
  const began = performance.now();
  const lane = async (): Promise<void> => {
    for (let sent = 0; sent < SENDS / SENDS_AT_ONCE; sent++) await send();
  };
  await Promise.all(Array.from({ length: SENDS_AT_ONCE }, lane));
  const rate = (SENDS * 1000) / (performance.now() - began);
  await producer.disconnect();
  return rate;
}

async function printed(child: ChildProcess, pattern: RegExp): Promise<string> {
  for await (const line of createInterface(child.stderr ?? child.stdout ?? process.stdin)) {
    const found = pattern.exec(line);
    if (found) return found[1] ?? '';
  }
  throw new Error(`${child.spawnfile} ended before it was ready.`);
}

async function startToxiproxy(
  workspace: Workspace,
  brokerPorts: number[],
): Promise<{ child: ChildProcess; ports: Map<number, number> }> {
  execFileSync('go', ['install', TOXIPROXY], { env: { ...process.env, GOBIN: workspace.folder } });
  const apiPort = await freePort();
  const child = spawn(workspace.path('server'), ['-host', HOST, '-port', `${apiPort}`], {
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  await printed(child, /(Starting)/);
  child.stdout.resume();
  const ports = new Map<number, number>();
  for (const upstream of brokerPorts) {
    const body = JSON.stringify({
      name: `${upstream}`,
      listen: `${HOST}:0`,
      upstream: `${HOST}:${upstream}`,
    });
    const { listen } = await (
      await fetch(`http://${HOST}:${apiPort}/proxies`, { method: 'POST', body })
    ).json();
    ports.set(upstream, Number(listen.split(':')[1]));
  }
  return { child, ports };
}

/** Needs Java, Maven and Go. */
export async function proxy(): Promise<Measurement[]> {
  const workspace = new Workspace();
  const cluster = await localCluster({ progress: console.error });
  const children: ChildProcess[] = [];
  try {
    const [bootstrap = ''] = cluster.bootstrap.map(formatAddress);
    const admin = new kafkajs.Kafka({ brokers: [bootstrap], logLevel: kafkajs.logLevel.NOTHING }).admin();
    const replicaAssignment = [{ partition: 0, replicas: [1, 2, 3] }];
    await admin.createTopics({
      waitForLeaders: false,
      topics: ['ours', 'theirs'].map((topic) => ({ topic, replicaAssignment })),
    });
    await admin.disconnect();
    const toxiproxy = await startToxiproxy(
      workspace,
      cluster.bootstrap.map(({ port }) => port),
    );
    const args = ['bin/acklab.js', 'proxy', '--port', '0', '--bootstrap', bootstrap, '--topic', 'ours'];
    const ours = spawn(process.execPath, args, { stdio: ['ignore', 'ignore', 'pipe'] });
    children.push(toxiproxy.child, ours);
    const ourAddress = await printed(ours, /ready at (\S+),/);
    ours.stderr.resume();

    const ratios: number[] = [];
    for (let round = -WARM_UPS; round < ROUNDS; round++) {
      const through = (): Promise<number> => rateOf(ourAddress, 'ours', (port) => port);
      const beside = (): Promise<number> =>
        rateOf(bootstrap, 'theirs', (port) => toxiproxy.ports.get(port) ?? 0);
      const ratio =
        round % 2 === 0 ? (await through()) / (await beside()) : 1 / ((await beside()) / (await through()));
      if (round >= 0) ratios.push(ratio);
    }
    const spread = `${Math.min(...ratios).toFixed(2)} to ${Math.max(...ratios).toFixed(2)}`;
    return [
      {
        name: 'acklab proxy against Toxiproxy, to local Kafka, five sends at once of ten 1 KB records',
        figures: `${median(ratios).toFixed(2)} of its rate, median of ${ROUNDS} interleaved rounds (${spread})`,
        target: `${TARGET}`,
        met: median(ratios) >= TARGET,
      },
    ];
  } finally {
    await Promise.all(children.map((child) => child.kill() && once(child, 'exit')));
    await cluster.close();
    await workspace.close();
  }
}
