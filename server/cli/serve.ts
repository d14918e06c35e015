import { join } from 'node:path';
import { Command, InvalidArgumentError } from 'commander';
import envPaths from 'env-paths';
import { embeddedCluster } from '@/server/cluster/embedded/embedded-cluster';
import { PACKAGE_ROOT } from '@/server/package-root';
import { builtPages } from '@/server/web/pages';
import type { RunningServer } from '@/server/web/server';
import { addressesOf } from '@/server/web/trust';
import { addClusterOptions, type ClusterOptions, chooseCluster } from './cluster-options';
import { onInterrupt, progress } from './exit';
import { InputError } from './input-error';

interface ServeFlags extends ClusterOptions {
  port: number;
  host: string;
  publicUrl?: URL;
  dataDir: string;
}

export function parsePort(text: string): number {
  if (/^\d+$/.test(text) && Number(text) <= 65_535) return Number(text);
  throw new InvalidArgumentError('A port is a number from 0 to 65535.');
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

function listenFailure(error: NodeJS.ErrnoException, { host, port }: ServeFlags): Error {
  if (error.code === 'EADDRINUSE')
    return new InputError(`Port ${port} is in use. Choose another with --port.`);
  if (error.syscall !== 'listen' && error.syscall !== 'getaddrinfo') return error;
  return new InputError(`Cannot listen on ${host}, port ${port} (${error.code}). Check --host and --port.`);
}

function announce(flags: ServeFlags, { port, secret }: RunningServer): void {
  const { own, forOthers } = addressesOf(flags, port);
  for (const address of [...own, ...forOthers]) {
    console.log(`acklab is at ${address}`);
    if (secret) console.log(`  presenter's link, for runs and rooms: ${address}/workshop#secret=${secret}`);
  }
}

async function serve(flags: ServeFlags): Promise<void> {
  // socket.io takes a while to load, and no other command needs it.
  const { startServer } = await import('@/server/web/server');
  const cluster = await chooseCluster(flags, progress);
  const server = await startServer({
    ...flags,
    warn: progress,
    clusters: cluster.kind === 'embedded' ? [cluster] : [cluster, embeddedCluster()],
    pages: () => builtPages(join(PACKAGE_ROOT, 'out')),
  }).catch(async (error: NodeJS.ErrnoException) => {
    await cluster.close();
    throw listenFailure(error, flags);
  });
  onInterrupt(() => server.close().then(() => cluster.close()));
  announce(flags, server);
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
  return addClusterOptions(command).action(serve);
}
