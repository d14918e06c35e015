import { once } from 'node:events';
import { Command, InvalidArgumentError } from 'commander';
import envPaths from 'env-paths';
import { embeddedCluster } from '@/server/cluster/embedded/embedded-cluster';
import { PAGES_FOLDER } from '@/server/package-root';
import { clockFor } from '@/server/simulation/planned-run';
import { simulators } from '@/server/simulation/simulate';
import { builtPages } from '@/server/web/pages';
import { type RunningServer, startServer } from '@/server/web/server';
import { addressesOf } from '@/server/web/trust';
import { addClockOption, addClusterOptions, type ClusterOptions } from './cluster-options';
import { progress } from './exit';
import { listenFailure, parsePort } from './port';
import { withCluster } from './with-cluster';

interface ServeFlags extends ClusterOptions {
  port: number;
  host: string;
  publicUrl?: URL;
  dataDir: string;
}

function parseHost(text: string): string {
  if (text.trim()) return text.trim();
  throw new InvalidArgumentError('Name an address, such as 0.0.0.0 for every network.');
}

function parsePublicUrl(text: string): URL {
  const url = URL.parse(text);
  if (url && /^https?:$/.test(url.protocol) && url.pathname === '/') return url;
  throw new InvalidArgumentError('Give an address without a path, such as https://lab.example.org.');
}

function announce(flags: ServeFlags, { port, secret }: RunningServer): void {
  const { own, forOthers } = addressesOf(flags, port);
  for (const address of [...own, ...forOthers]) {
    console.log(`acklab is at ${address}`);
    if (secret) console.log(`  presenter's link, for runs and rooms: ${address}/workshop#secret=${secret}`);
  }
}

async function serve(flags: ServeFlags): Promise<void> {
  await withCluster(flags, async (cluster, signal) => {
    const interrupted = once(signal, 'abort');
    const server = await startServer({
      ...flags,
      warn: progress,
      clusters: cluster.kind === 'embedded' ? [cluster] : [cluster, embeddedCluster()],
      pages: () => builtPages(PAGES_FOLDER),
    }).catch((error: Error) => Promise.reject(listenFailure(error, flags.host, flags.port)));
    announce(flags, server);
    if (clockFor({ kind: 'embedded' }, flags.clock) === 'simulated') simulators.warmUp();
    await interrupted;
    await server.close();
  });
}

export function serveCommand(): Command {
  const command = new Command('serve')
    .description('serve the pages and print their address')
    .option('--port <port>', 'the port; 0 picks a free one', parsePort, 3000)
    .option(
      '--host <host>',
      "the address to listen on; beyond loopback, runs need the presenter's link or a seat",
      parseHost,
      '127.0.0.1',
    )
    .option('--public-url <url>', 'the address that browsers use, behind a reverse proxy', parsePublicUrl)
    .option('--data-dir <folder>', 'where workshop rooms are kept', envPaths('acklab', { suffix: '' }).data);
  return addClockOption(addClusterOptions(command)).action(serve);
}
