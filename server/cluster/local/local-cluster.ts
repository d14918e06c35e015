import type { Cluster } from '../cluster';
import type { Address, Route } from '../remote/address';
import { dial } from '../remote/dial';
import { Sessions } from '../remote/sessions';
import { BROKERS } from './compose';
import { LocalControl } from './control';
import { clearLeftovers } from './leftovers';
import { type LaunchOptions, prepareNodes } from './nodes';
import { Supervisor } from './supervisor';
import { Workspace } from './workspace';

export interface LocalCluster extends Cluster {
  readonly bootstrap: Address[];
}

/** Apache Kafka as child processes: one controller and three brokers. Resolves once they are warmed up. */
export async function localCluster(options: LaunchOptions): Promise<LocalCluster> {
  for (const folder of await clearLeftovers())
    options.progress(`Cleared what a killed acklab left in ${folder}`);
  const workspace = new Workspace();
  try {
    return await launch(workspace, options);
  } catch (error) {
    await workspace.close();
    throw error;
  }
}

async function launch(workspace: Workspace, options: LaunchOptions): Promise<LocalCluster> {
  const { progress } = options;
  const startedAt = performance.now();
  const nodes = await prepareNodes(workspace, options);
  const { kafkaVersion } = nodes;
  const route: Route = { seeds: [...nodes.brokers.values()].map(({ address }) => address), dial };
  const supervisor = new Supervisor(nodes, route);
  workspace.onClose(() => supervisor.close());

  progress(`Starting Apache Kafka ${kafkaVersion}: one controller and three brokers in ${workspace.folder}`);
  await supervisor.format();
  await supervisor.restore();
  progress(`Apache Kafka is ready after ${Math.round((performance.now() - startedAt) / 1000)} s`);

  const { settings } = supervisor.broker(1).node;
  const sessions = new Sessions({
    route,
    placement: BROKERS,
    firstFetchMs:
      Number(settings['replica.fetch.backoff.ms']) + Number(settings['replica.fetch.wait.max.ms']),
    controlFor: (run) => new LocalControl(supervisor, run),
    restore: () => supervisor.restore(),
    cleansInBackground: true,
    // Whatever stays behind goes with the data folder.
    warn: () => undefined,
  });
  supervisor.onDeath((failure) => sessions.lose(failure));
  return {
    kind: 'local',
    kafkaVersion,
    brokerFaults: true,
    bootstrap: route.seeds,
    open: (request) => sessions.begin(request),
    close(): Promise<void> {
      sessions.abandon();
      return workspace.close();
    },
  };
}
