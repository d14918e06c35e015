import { execFileSync } from 'node:child_process';
import { onTestFinished } from 'vitest';
import { DriverProcess } from '@/server/clients/child/driver-process';
import { javaInstaller } from '@/server/clients/child/java';
import { librdkafkaInstaller } from '@/server/clients/child/librdkafka';
import { embeddedCluster } from '@/server/cluster/embedded/embedded-cluster';
import { KafkaProxy } from '@/server/proxy/proxy';
import { sessionRequest } from '../kafka/support';

export const CHILD_CLIENTS = ['java', 'librdkafka'];

const COMMANDS = { java: /\bDriver$/, librdkafka: /driver\.py$/ };

/** A driver with no application above it, and an embedded cluster for it. */
export async function bareDriver(client) {
  const installer = client === 'java' ? javaInstaller : librdkafkaInstaller;
  const child = new DriverProcess(await installer.install(console.warn));
  const session = await embeddedCluster().open(sessionRequest({ brokerFaults: true }));
  const proxy = await KafkaProxy.start(session.brokers, { connect: (broker) => session.connect(broker) });
  onTestFinished(() => Promise.all([child.kill(), proxy.close(), session.close()]));
  return { child, session, proxy, bootstrap: { 'bootstrap.servers': `127.0.0.1:${proxy.ports[0]}` } };
}

/** The living drivers of this client that `parent` has started; with `state`, those that `ps` shows so. */
export function driversOf(client, parent = process.pid, state = '') {
  const rows = execFileSync('ps', ['-A', '-ww', '-o', 'pid=,ppid=,stat=,args='], { encoding: 'utf8' }).split(
    '\n',
  );
  return rows
    .map((row) => row.trim().split(/\s+/))
    .filter(
      (words) =>
        Number(words[1]) === parent && words[2].startsWith(state) && COMMANDS[client].test(words.at(-1)),
    )
    .map(([pid]) => Number(pid));
}
