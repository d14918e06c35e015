import { randomBytes } from 'node:crypto';
import { cpus, loadavg, platform } from 'node:os';
import { CLIENTS } from '@/lib/core/clients/profile';
import type { ClientId } from '@/lib/core/clients/types';
import { NotJudgedError } from '@/lib/core/judge/not-judged';
import { DEFAULT_SCENARIO } from '@/lib/core/scenario/defaults';
import { MODE_NAMES, MODES, type ModeName } from '@/lib/features/cost/modes';
import { pricesOf, type Round, type Slice } from '@/lib/features/cost/prices';
import { shippedTiming } from '@/lib/features/cost/shipped';
import {
  type Conditions,
  type CostProgress,
  type CostResult,
  MESSAGE_BYTES,
  type Price,
  type Timing,
  type Traffic,
} from '@/lib/features/cost/types';
import { range } from '@/lib/range';
import { type ClientDriver, errorNameOf } from '@/server/clients/driver';
import { leaseDriver } from '@/server/clients/lease';
import { type Cluster, ClusterError, type ClusterSession } from '@/server/cluster/cluster';
import { KafkaProxy } from '@/server/proxy/proxy';
import { environmentOf } from '@/server/run/run';
import { LogEnd } from './log-end';
import { Sender } from './sender';

export const DEFAULT_ROUNDS = 7;
const SLICE_MS = 500;
/** It bounds what a measurement writes to a cluster. */
const SLICE_MESSAGES = 10_000;
const LONGEST_TRANSACTION_MS = 5000;

export interface CostOptions {
  cluster: Cluster;
  client: ClientId;
  conditions: Conditions;
  /** They must include acks=all. */
  modes?: ModeName[];
  rounds?: number;
  signal: AbortSignal;
  onProgress?(progress: CostProgress): void;
  /** Hears what is being fetched for the client. */
  onFetch?(line: string): void;
}

function withinSlice(): (messages: number) => boolean {
  const startedAt = performance.now();
  return (messages) => messages < SLICE_MESSAGES && performance.now() - startedAt < SLICE_MS;
}

/** A producer for each way of sending, all behind one proxy that counts and delays. */
class Rig {
  private readonly senders = new Map<ModeName, Sender>();
  private readonly sent = { requests: 0, bytes: 0 };
  private proxy: KafkaProxy | undefined;
  private latencyMs = 0;

  constructor(
    private readonly session: ClusterSession,
    private readonly log: LogEnd,
    private readonly runId: string,
    private readonly options: CostOptions,
    private readonly fail: (error: unknown) => void,
  ) {}

  async connect(driver: ClientDriver): Promise<void> {
    const { session, options } = this;
    this.proxy = await KafkaProxy.start(session.brokers, {
      participant: 'cost',
      connect: (broker) => session.connect(broker),
      screen: ({ frame }) => {
        this.sent.requests++;
        this.sent.bytes += frame.length;
        return 'pass';
      },
      latencyMs: () => this.latencyMs,
    });
    options.signal.throwIfAborted();
    const linger = CLIENTS[options.client].defaults['linger.ms'];
    const lingerMs = linger === undefined ? undefined : Number(linger);
    const shared = { conditions: options.conditions, topic: session.names.input, lingerMs };
    for (const name of options.modes ?? MODE_NAMES) {
      const client = driver({ clientId: 'acklab-cost', ports: this.proxy.ports }, { fail: this.fail });
      this.senders.set(
        name,
        new Sender(client, { ...shared, mode: MODES[name], transactionalId: this.idOf(name) }),
      );
    }
    await Promise.all([...this.senders.values()].map((sender) => sender.producer.connect(shared.topic)));
  }

  /** The second send or transaction of each, when its connections are open and nothing is under way. */
  async countTraffic(): Promise<Traffic[]> {
    const traffic: Traffic[] = [];
    for (const [mode, sender] of this.senders) {
      await this.turn(mode, sender, () => false);
      const before = { ...this.sent };
      const { messages } = await this.turn(mode, sender, () => false);
      const requestsPerMessage = (this.sent.requests - before.requests) / messages;
      const bytesPerMessage = Math.round((this.sent.bytes - before.bytes) / messages);
      traffic.push({ mode, requestsPerMessage, bytesPerMessage });
    }
    return traffic;
  }

  /** The modes take turns within each round, so that all meet the same state of the machine. */
  async time(rounds: number): Promise<Price[]> {
    const { conditions, onProgress } = this.options;
    this.latencyMs = conditions.roundTripMs / 2;
    const senders = [...this.senders].filter(([mode]) => {
      const sends = Math.ceil((MODES[mode].transactionSize ?? 1) / conditions.batchSize);
      return sends * conditions.roundTripMs <= LONGEST_TRANSACTION_MS;
    });
    const timed: Round[] = [];
    for (const round of range(0, rounds)) {
      onProgress?.({ round, rounds });
      const slices: Round = new Map();
      for (const [mode, sender] of senders) slices.set(mode, await this.turn(mode, sender, withinSlice()));
      if (round > 0) timed.push(slices);
    }
    return pricesOf(
      senders.map(([mode]) => mode),
      timed,
    );
  }

  silence(): void {
    for (const { client } of this.senders.values()) client.kill();
    this.log.close();
  }

  async close(): Promise<void> {
    this.silence();
    await this.proxy?.close();
  }

  private async turn(mode: ModeName, sender: Sender, more: (messages: number) => boolean): Promise<Slice> {
    const from = await this.log.offset('written');
    const startedAt = performance.now();
    const slice = await sender.slice(more);
    // What only sits in a buffer is not throughput, and what is left to do must not burden the next turn.
    if (MODES[mode].acks === 0) await this.log.reaches('written', from + slice.messages);
    const ms = performance.now() - startedAt;
    await this.log.reaches('replicated', from + slice.messages);
    if (MODES[mode].transactionSize) await this.session.awaitMarkers(this.idOf(mode));
    return { ...slice, ms };
  }

  private idOf(mode: ModeName): string {
    return `acklab-${this.runId}-${mode}`;
  }
}

function thisMachine(): Timing['machine'] {
  const cpu = cpus()[0]?.model.trim() ?? '';
  return { cpu, cores: cpus().length, platform: platform(), load: Number(loadavg()[0]?.toFixed(1)) };
}

async function measureWith(rig: Rig, options: CostOptions): Promise<CostResult> {
  const { cluster, client, conditions, rounds = DEFAULT_ROUNDS } = options;
  const environment = environmentOf({ cluster }, client);
  const traffic = await rig.countTraffic();
  const counted = { version: 1, environment, conditions, messageBytes: MESSAGE_BYTES, traffic } as const;
  if (cluster.kind === 'embedded') return { ...counted, timing: shippedTiming(client, conditions) };
  const made = {
    environment,
    conditions,
    machine: thisMachine(),
    date: new Date().toISOString().slice(0, 10),
  };
  return { ...counted, timing: { source: 'measured', ...made, rounds, prices: await rig.time(rounds) } };
}

/** Counts what each guarantee sends and, on Apache Kafka, times it. */
export async function measureCost(options: CostOptions): Promise<CostResult> {
  const { client, modes = MODE_NAMES, onFetch = () => undefined } = options;
  const { driver, release } = await leaseDriver(client, modes.length, onFetch);
  return measureOn(driver, options).finally(release);
}

async function measureOn(driver: ClientDriver, options: CostOptions): Promise<CostResult> {
  const { cluster } = options;
  const failing = new AbortController();
  const signal = AbortSignal.any([options.signal, failing.signal]);
  const runId = randomBytes(6).toString('hex');
  // A session that may break brokers has the cluster to itself, and so is not slowed by other runs.
  const needs = { output: false, consumer: false, transactions: true, brokerFaults: cluster.brokerFaults };
  const session = await cluster.open({ runId, signal, topic: DEFAULT_SCENARIO.topic, ...needs });
  let rig: Rig | undefined;
  void session.lost.then((reason) => failing.abort(reason));
  const cancel = (): void => rig?.silence();
  signal.addEventListener('abort', cancel);
  try {
    const log = await LogEnd.open(session);
    rig = new Rig(session, log, runId, { ...options, signal }, (error) => failing.abort(error));
    await rig.connect(driver);
    return await measureWith(rig, options);
  } catch (error) {
    signal.throwIfAborted();
    if (error instanceof ClusterError) throw error;
    throw new NotJudgedError(`A send failed (${errorNameOf(error)}), so nothing was measured.`, {
      cause: error,
    });
  } finally {
    signal.removeEventListener('abort', cancel);
    await rig?.close();
    await session.close();
  }
}
