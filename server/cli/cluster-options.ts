import { type Command, Option } from 'commander';
import { CLIENT_IDS, type ClientId } from '@/lib/core/clients/types';
import type { ClockKind } from '@/lib/core/events/types';
import { LIMITS } from '@/lib/limits';
import type { Cluster } from '@/server/cluster/cluster';
import { parseBootstrap } from '@/server/cluster/external/bootstrap';
import type { Security } from '@/server/cluster/external/client-config';
import { InputError } from './input-error';
import { readWithin } from './read-input';

export interface ClusterOptions {
  cluster?: 'embedded' | 'local';
  bootstrap?: string;
  clientConfig?: string;
  clock?: ClockKind;
  client?: ClientId;
}

export function addClusterOptions(command: Command): Command {
  const cluster = new Option(
    '--cluster <kind>',
    'embedded (the default), or local: Apache Kafka, started by acklab',
  );
  return command
    .addOption(cluster.choices(['embedded', 'local']))
    .option(
      '--bootstrap <host:port>',
      'run on your own Kafka cluster; separate several addresses with commas',
    )
    .option('--client-config <file>', 'a client.properties with TLS and SASL settings for --bootstrap');
}

/** For the commands that make planned runs. */
export function addClockOption(command: Command): Command {
  const clock = new Option('--clock <kind>', 'simulated (the default on the embedded cluster), or real');
  return command.addOption(clock.choices(['simulated', 'real']));
}

export function addClientOption(command: Command): Command {
  const client = new Option(
    '--client <name>',
    'the client library that runs (default: a scenario’s own, or kafkajs)',
  );
  return command.addOption(client.choices(CLIENT_IDS));
}

/** A simulated run has a cluster in its own thread, and never opens this one. */
function embeddedOnDemand(): Cluster {
  let loading: Promise<Cluster> | undefined;
  return {
    kind: 'embedded',
    brokerFaults: true,
    open: async (request) => {
      loading ??= import('@/server/cluster/embedded/embedded-cluster').then((code) => code.embeddedCluster());
      return (await loading).open(request);
    },
    close: async () => (await loading)?.close(),
  };
}

/** A cluster's code is loaded only when it is needed, so that a first verdict comes at once. */
export async function chooseCluster(
  options: ClusterOptions,
  progress: (line: string) => void,
): Promise<Cluster> {
  const { cluster, bootstrap: list, clientConfig } = options;
  if (options.clock === 'simulated' && (list !== undefined || cluster === 'local'))
    throw new InputError('Apache Kafka runs on the real clock only. Leave out --clock simulated.');
  if (list === undefined) {
    if (clientConfig !== undefined) throw new InputError('--client-config needs --bootstrap HOST:PORT.');
    if (cluster !== 'local') return embeddedOnDemand();
    const { localCluster } = await import('@/server/cluster/local/local-cluster');
    return localCluster({ progress });
  }
  if (cluster)
    throw new InputError('--cluster and --bootstrap each choose a cluster. Give only one of them.');
  const bootstrap = parseBootstrap(list);
  // The value is not quoted: it may be a URL with a password in it.
  if (!bootstrap)
    throw new InputError('--bootstrap takes HOST:PORT, or several of them separated by commas.');
  const security = clientConfig === undefined ? {} : await securityFrom(clientConfig);
  const { externalCluster } = await import('@/server/cluster/external/external-cluster');
  return externalCluster({ bootstrap, security, warn: progress });
}

async function securityFrom(file: string): Promise<Security> {
  const { ClientConfigError } = await import('@/server/cluster/external/client-properties');
  const { readClientConfig } = await import('@/server/cluster/external/client-config');
  const content = await readWithin(file, LIMITS.configurationBytes);
  if (!content)
    throw new InputError(
      `${file}: a client configuration may have ${LIMITS.configurationBytes / 1024 ** 2} MB at most.`,
    );
  try {
    return readClientConfig(file, content);
  } catch (error) {
    throw error instanceof ClientConfigError ? new InputError(error.message) : error;
  }
}
