import { randomBytes } from 'node:crypto';
import { cpus, loadavg, platform } from 'node:os';
import { setImmediate as nextTick } from 'node:timers/promises';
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
import { errorNameOf } from '@/server/clients/driver';
import { kafkaJsClient } from '@/server/clients/kafkajs/client';
import { type Cluster, ClusterError, type ClusterSession } from '@/server/cluster/cluster';
import { KafkaProxy } from '@/server/proxy/proxy';
import { environmentOf } from '@/server/run/run';
import { Sender } from './sender';

export const DEFAULT_ROUNDS = 7;
const SLICE_MS = 500;
/** It bounds what a measurement writes to a cluster. */
const SLICE_MESSAGES = 10_000;
const LONGEST_TRANSACTION_MS = 5000;

export interface CostOptions {
  cluster: Cluster;
  conditions: Conditions;
  /** They must include acks=all. */
  modes?: ModeName[];
  rounds?: number;
  signal: AbortSignal;
  onProgress?(progress: CostProgress): void;
}

/** A producer for each way of sending, all behind one proxy that counts and delays. */
class Rig {
  private readonly senders = new Map<ModeName, Sender>();
  private readonly sent = { requests: 0, bytes: 0 };
  private proxy: KafkaProxy | undefined;
  private latencyMs = 0;

  constructor(
    private readonly session: ClusterSession,
    private readonly runId: string,
    private readonly options: CostOptions,
    private readonly fail: (error: unknown) => void,
  ) {}

  async connect(): Promise<void> {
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
    const shared = { conditions: options.conditions, topic: session.names.input };
    for (const name of options.modes ?? MODE_NAMES) {
      const client = kafkaJsClient({ clientId: 'acklab-cost', ports: this.proxy.ports }, { fail: this.fail });
      this.senders.set(
        name,
        new Sender(client, { ...shared, mode: MODES[name], transactionalId: this.idOf(name) }),
      );
    }
    await Promise.all([...this.senders.values()].map((sender) => sender.producer.connect()));
  }

  /** The second send or transaction of each, when its connections are open and nothing is under way. */
  async countTraffic(): Promise<Traffic[]> {
    const { signal } = this.options;
    const traffic: Traffic[] = [];
    for (const [mode, sender] of this.senders) {
      const transactional = MODES[mode].transactionSize !== undefined;
      await (transactional ? sender.slice(() => false) : sender.flush('all'));
      if (transactional) await this.session.awaitMarkers(this.idOf(mode));
      const before = { ...this.sent };
      const { messages } = await sender.slice(() => false);
      // With acks=0 the send resolves before the proxy has seen it.
      while (this.sent.requests === before.requests) await nextTick(undefined, { signal });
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
      for (const [mode, sender] of senders) slices.set(mode, await this.timeSlice(mode, sender));
      if (round > 0) timed.push(slices);
    }
    return pricesOf(
      senders.map(([mode]) => mode),
      timed,
    );
  }

  silence(): void {
    for (const { client } of this.senders.values()) client.kill();
  }

  async close(): Promise<void> {
    this.silence();
    await this.proxy?.close();
  }

  private async timeSlice(mode: ModeName, sender: Sender): Promise<Slice> {
    const startedAt = performance.now();
    const slice = await sender.slice(
      (messages) => messages < SLICE_MESSAGES && performance.now() - startedAt < SLICE_MS,
    );
    // What only sits in a buffer is not throughput, and what the followers lack must not burden the next turn.
    if (MODES[mode].acks === 0) await sender.flush(1);
    const ms = performance.now() - startedAt;
    if (MODES[mode].acks !== 'all') await sender.flush('all');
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
  const { cluster, conditions, rounds = DEFAULT_ROUNDS } = options;
  const environment = environmentOf({ cluster }, 'kafkajs');
  await rig.connect();
  const traffic = await rig.countTraffic();
  const counted = { version: 1, environment, conditions, messageBytes: MESSAGE_BYTES, traffic } as const;
  if (cluster.kind === 'embedded') return { ...counted, timing: shippedTiming(conditions) };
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
  const { cluster } = options;
  const failing = new AbortController();
  const signal = AbortSignal.any([options.signal, failing.signal]);
  const runId = randomBytes(6).toString('hex');
  // A session that may break brokers has the cluster to itself, and so is not slowed by other runs.
  const needs = { output: false, consumer: false, transactions: true, brokerFaults: cluster.brokerFaults };
  const session = await cluster.open({ runId, signal, topic: DEFAULT_SCENARIO.topic, ...needs });
  const rig = new Rig(session, runId, { ...options, signal }, (error) => failing.abort(error));
  void session.lost.then((reason) => failing.abort(reason));
  const cancel = (): void => rig.silence();
  signal.addEventListener('abort', cancel);
  try {
    return await measureWith(rig, options);
  } catch (error) {
    signal.throwIfAborted();
    if (error instanceof ClusterError) throw error;
    throw new NotJudgedError(`A send failed (${errorNameOf(error)}), so nothing was measured.`, {
      cause: error,
    });
  } finally {
    signal.removeEventListener('abort', cancel);
    await rig.close();
    await session.close();
  }
}
