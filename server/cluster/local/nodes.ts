import { writeFileSync } from 'node:fs';
import { escapeKey, escapeValue } from 'properties-file/escape';
import type { Child } from '@/server/processes/child';
import { findJava } from '@/server/processes/java';
import { LOOPBACK } from '@/server/wire/sockets';
import { ClusterError } from '../cluster';
import type { Address } from '../remote/address';
import { BROKERS, CONTROLLER, composeRecipe, type NodeRecipe, type NodeSettings } from './compose';
import { findJars } from './jars';
import { freePort } from './ports';
import { ReplicationRelay } from './replication-relay';
import type { Workspace } from './workspace';

// Four small, short-lived JVMs: a quick start matters more than peak speed.
const JVM_OPTIONS = [
  '-XX:+UseSerialGC',
  '-XX:TieredStopAtLevel=1',
  '-XX:-UsePerfData',
  '-Djava.awt.headless=true',
  '-Djava.net.preferIPv4Stack=true',
  '-Dorg.slf4j.simpleLogger.defaultLogLevel=warn',
];
const SHUTDOWN_LIMIT_MS = 30_000;

export interface LaunchOptions {
  progress: (line: string) => void;
  /** Changes a node's settings before it first starts, for example to add a listener. */
  adjust?: (node: number, settings: NodeSettings) => NodeSettings;
}

/** One of Kafka's processes, which can die and start again on the same ports and data. */
export class KafkaNode {
  /** Called if the process ends though acklab did not end it. */
  onDeath: (failure: ClusterError) => void = () => undefined;
  private child: Child | undefined;
  private ending: Promise<unknown> | undefined;
  private readonly name: string;
  private readonly settingsFile: string;

  constructor(
    readonly id: number,
    private readonly recipe: NodeRecipe,
    private readonly java: { command: string; classPath: string },
    private readonly workspace: Workspace,
  ) {
    this.name = `node-${id}`;
    this.settingsFile = workspace.path(`${this.name}.properties`);
    const lines = Object.entries(recipe.settings).map(
      ([key, value]) => `${escapeKey(key)}=${escapeValue(value, true)}\n`,
    );
    writeFileSync(this.settingsFile, lines.join(''));
  }

  get settings(): NodeSettings {
    return this.recipe.settings;
  }

  get running(): boolean {
    return this.child?.running ?? false;
  }

  async format(): Promise<void> {
    const options = [`--cluster-id=${this.recipe.clusterId}`, '--config', this.settingsFile];
    const { status } = await this.run('kafka.tools.StorageTool', 'format', ...options).exited;
    if (status !== 0) throw this.failure();
  }

  async start(): Promise<void> {
    await this.ending;
    if (this.running) return;
    this.ending = undefined;
    this.child = this.run('kafka.Kafka', this.settingsFile);
    void this.child.exited.then(() => this.ending ?? this.onDeath(this.failure()));
  }

  async end(signal: 'SIGTERM' | 'SIGKILL'): Promise<void> {
    this.ending = this.child?.end(signal, SHUTDOWN_LIMIT_MS);
    await this.ending;
  }

  failure(): ClusterError {
    const who = this.id === CONTROLLER ? 'The controller' : `Broker ${this.id}`;
    return new ClusterError(
      `${who} of the local cluster has ended.\n${this.workspace.logTail(this.name)}`.trim(),
    );
  }

  private run(...mainAndArguments: string[]): Child {
    // Native codecs unpack themselves into the temporary folder, and a killed JVM would leave them there.
    const options = [...this.recipe.heapOptions, ...JVM_OPTIONS, `-Djava.io.tmpdir=${this.workspace.folder}`];
    const { command, classPath } = this.java;
    return this.workspace.spawn(this.name, command, [...options, '-cp', classPath, ...mainAndArguments]);
  }
}

export interface LocalBroker {
  node: KafkaNode;
  address: Address;
  relay: ReplicationRelay;
}

export interface Nodes {
  kafkaVersion: string;
  controller: KafkaNode;
  brokers: Map<number, LocalBroker>;
}

/** Lays out one controller and three brokers on loopback. None of them runs yet. */
export async function prepareNodes(workspace: Workspace, options: LaunchOptions): Promise<Nodes> {
  const command = findJava();
  const jars = await findJars(composeRecipe(CONTROLLER).kafkaVersion, options.progress);
  const controllerAddress = `${LOOPBACK}:${await freePort()}`;
  const nodeWith = (id: number, addresses: NodeSettings): KafkaNode => {
    const recipe = composeRecipe(id);
    const own = {
      ...recipe.settings,
      ...addresses,
      'controller.quorum.voters': `${CONTROLLER}@${controllerAddress}`,
      'log.dirs': workspace.path(`data-${id}`),
    };
    const settings = options.adjust?.(id, own) ?? own;
    return new KafkaNode(id, { ...recipe, settings }, { command, classPath: jars.classPath }, workspace);
  };

  const brokers = new Map<number, LocalBroker>();
  for (const id of BROKERS) {
    const [port, internalPort] = [await freePort(), await freePort()];
    const relay = new ReplicationRelay(internalPort);
    const listenersWith = (internal: number): string =>
      `INTERNAL://${LOOPBACK}:${internal},CLIENT://${LOOPBACK}:${port}`;
    const addresses = {
      listeners: listenersWith(internalPort),
      'advertised.listeners': listenersWith(await relay.listen()),
    };
    workspace.onClose(() => relay.close());
    brokers.set(id, { node: nodeWith(id, addresses), address: { host: LOOPBACK, port }, relay });
  }
  const controller = nodeWith(CONTROLLER, { listeners: `CONTROLLER://${controllerAddress}` });
  return { kafkaVersion: jars.version, controller, brokers };
}
