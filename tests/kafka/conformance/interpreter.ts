import { randomBytes } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import type { ClusterEventBody } from '@/lib/core/events/types';
import { ERROR_CODES, errorName } from '@/lib/core/kafka/errors';
import { DEFAULT_SCENARIO } from '@/lib/core/scenario/defaults';
import { range } from '@/lib/range';
import type { Cluster, ClusterSession } from '@/server/cluster/cluster';
import { WireClient } from '@/server/wire/client';
import { AddPartitionsToTxn } from '@/server/wire/generated/add-partitions-to-txn';
import { EndTxn } from '@/server/wire/generated/end-txn';
import { Fetch } from '@/server/wire/generated/fetch';
import { FindCoordinator } from '@/server/wire/generated/find-coordinator';
import { InitProducerId } from '@/server/wire/generated/init-producer-id';
import { Produce } from '@/server/wire/generated/produce';
import { encodeBatch } from '@/server/wire/record-batch';
import { PARTITIONS, type Producer, type ProduceStep, type Step } from './programs';

const READ_COMMITTED = 1;
const TIMEOUT_MS = 60_000;

interface Identity {
  transactionalId: string | null;
  producerId: number;
  producerEpoch: number;
  /** The batches that each partition has accepted. */
  sent: Map<number, { first: number; count: number }[]>;
}

/** What a cluster made of a program: one answer for each step, then each partition's log as it was watched. */
export interface Transcript {
  answers: string[];
  logs: string[];
}

export async function interpret(cluster: Cluster, program: Step[]): Promise<Transcript> {
  const runId = randomBytes(6).toString('hex');
  const session = await cluster.open({
    runId,
    topic: { ...DEFAULT_SCENARIO.topic, partitions: PARTITIONS },
    output: false,
    consumer: false,
    transactions: true,
    brokerFaults: false,
    signal: new AbortController().signal,
  });
  try {
    return await new Interpreter(session, runId).run(program);
  } finally {
    await session.close();
  }
}

/** Each step waits for the markers and replication that the one before set off, so timing decides no answer. */
class Interpreter {
  private readonly clients = new Map<number, WireClient>();
  private readonly identities = new Map<Producer, Identity[]>();
  /** Producer ids differ from cluster to cluster, so a transcript names their owners. */
  private readonly owners = new Map<number, Producer>([[-1, 'plain']]);
  private readonly acknowledgedEnds = new Map<number, number>();
  private readonly events: ClusterEventBody[] = [];
  private messages = 0;

  constructor(
    private readonly session: ClusterSession,
    private readonly runId: string,
  ) {}

  async run(program: Step[]): Promise<Transcript> {
    const { session } = this;
    session.watch(
      ({ value }) => Number(value),
      (event) => this.events.push(event),
    );
    const answers: string[] = [];
    for (const step of program) answers.push(await this.perform(step));
    for (const [first] of this.identities.values()) {
      if (first?.transactionalId) await session.abortAbandoned(first.transactionalId);
    }
    await session.settle();
    const logs: string[] = [];
    for (const partition of range(0, PARTITIONS - 1))
      logs.push(`${this.log(partition)} (${await this.read(partition)})`);
    for (const client of this.clients.values()) client.close();
    return { answers, logs };
  }

  private async perform(step: Step): Promise<string> {
    if (step.op === 'read') return this.read(step.partition);
    const identity = await this.identity(step.who, 'stale' in step && step.stale);
    switch (step.op) {
      case 'init':
        return this.init(step.who);
      case 'new-epoch':
        this.adopt(step.who, { ...identity, producerEpoch: identity.producerEpoch + 1, sent: new Map() });
        return 'noted';
      case 'add-partition':
        return this.add(identity, step.partition);
      case 'commit':
      case 'abort':
        return this.end(identity, step.op === 'commit');
      default:
        return this.produce(identity, step);
    }
  }

  private async identity(who: Producer, stale: boolean): Promise<Identity> {
    if (who === 'plain') return { transactionalId: null, producerId: -1, producerEpoch: -1, sent: new Map() };
    if (!this.identities.has(who)) await this.init(who);
    const [latest, previous] = this.identities.get(who) ?? [];
    if (!latest) throw new Error(`${who} got no producer id.`);
    return (stale && previous) || latest;
  }

  private adopt(who: Producer, identity: Identity): void {
    this.identities.set(who, [identity, ...(this.identities.get(who) ?? [])]);
    this.owners.set(identity.producerId, who);
  }

  private async init(who: Producer): Promise<string> {
    const transactionalId = who.startsWith('transactional') ? `acklab-${this.runId}-${who}` : null;
    const client = await (transactionalId ? this.coordinator(transactionalId) : this.client(1));
    const request = { transactionalId, transactionTimeoutMs: TIMEOUT_MS };
    let answer = await client.call(InitProducerId, 1, request);
    const aborted = transactionalId !== null && answer.errorCode === ERROR_CODES.CONCURRENT_TRANSACTIONS;
    if (aborted) await this.session.awaitMarkers(transactionalId);
    // Kafka also turns a request away while it fetches its next block of producer ids.
    for (
      let ask = aborted;
      ask || answer.errorCode === ERROR_CODES.COORDINATOR_LOAD_IN_PROGRESS;
      ask = false
    ) {
      answer = await client.call(InitProducerId, 1, request);
    }
    if (answer.errorCode) return errorName(answer.errorCode);
    const { producerId, producerEpoch } = answer;
    const known = this.owners.has(producerId);
    this.adopt(who, { transactionalId, producerId, producerEpoch, sent: new Map() });
    return `${aborted ? 'CONCURRENT_TRANSACTIONS, then ' : ''}${known ? 'same' : 'new'} id, epoch ${producerEpoch}`;
  }

  private async add(identity: Identity, partition: number): Promise<string> {
    const transactionalId = identity.transactionalId ?? '';
    const request = {
      ...identity,
      transactionalId,
      topics: [{ name: this.session.names.input, partitions: [partition] }],
    };
    const { topics } = await (await this.coordinator(transactionalId)).call(AddPartitionsToTxn, 0, request);
    return errorName(topics[0]?.partitions[0]?.errorCode ?? Number.NaN);
  }

  private async end(identity: Identity, commit: boolean): Promise<string> {
    const transactionalId = identity.transactionalId ?? '';
    const client = await this.coordinator(transactionalId);
    const { errorCode } = await client.call(EndTxn, 1, { ...identity, transactionalId, commit });
    await this.session.awaitMarkers(transactionalId);
    return errorName(errorCode);
  }

  private async produce(identity: Identity, step: ProduceStep): Promise<string> {
    const { partition, acks, slip } = step;
    const transactional = identity.transactionalId !== null && slip !== 'not-flagged';
    const added = transactional && slip === 'none' ? `${await this.add(identity, partition)}, ` : '';
    const sent = identity.sent.get(partition) ?? [];
    const batch = batchFor(step, sent);
    const records = encodeBatch({
      ...identity,
      baseSequence: identity.producerId < 0 ? -1 : batch.first,
      transactional,
      timestamp: Date.now(),
      records: range(1, batch.count).map(() => ({ value: Buffer.from(String(++this.messages)) })),
    });
    const { topics } = await (await this.leader(partition)).call(Produce, 7, {
      transactionalId: transactional ? identity.transactionalId : null,
      acks,
      timeoutMs: TIMEOUT_MS,
      topics: [{ name: this.session.names.input, partitions: [{ partition, records }] }],
    });
    const { errorCode = Number.NaN, baseOffset = -1 } = topics[0]?.partitions[0] ?? {};
    if (errorCode !== 0) return `${added}${errorName(errorCode)}`;
    const appended = baseOffset >= (this.acknowledgedEnds.get(partition) ?? 0);
    if (!appended) return `${added}DEDUPLICATED @${baseOffset}`;
    identity.sent.set(partition, [...sent, batch]);
    this.acknowledgedEnds.set(partition, baseOffset + batch.count);
    return `${added}APPENDED @${baseOffset}`;
  }

  private async read(partition: number): Promise<string> {
    const topics = [{ name: this.session.names.input, partitions: [{ partition, maxBytes: 1 << 20 }] }];
    for (const deadline = performance.now() + TIMEOUT_MS; ; await sleep(2)) {
      const answer = await (await this.leader(partition)).call(Fetch, 11, {
        isolationLevel: READ_COMMITTED,
        topics,
      });
      const row = answer.topics[0]?.partitions[0];
      if (row?.errorCode !== 0) return errorName(row?.errorCode ?? Number.NaN);
      const { highWatermark, lastStableOffset, abortedTransactions } = row;
      if (highWatermark < (this.acknowledgedEnds.get(partition) ?? 0) && performance.now() < deadline)
        continue;
      // Kafka's sparse index may list transactions beyond what it returns; a reader ignores them.
      const aborted = (abortedTransactions ?? [])
        .filter(({ firstOffset }) => firstOffset < lastStableOffset)
        .map(({ producerId, firstOffset }) => `${this.owners.get(producerId)}@${firstOffset}`);
      return `high ${highWatermark}, stable ${lastStableOffset}, aborted [${aborted.join(' ')}]`;
    }
  }

  private log(partition: number): string {
    const entries = this.events.flatMap((event) => {
      if ((event.type !== 'batch' && event.type !== 'marker') || event.partition !== partition) return [];
      const head = `@${event.offset} ${this.owners.get(event.producerId)} e${event.epoch}`;
      if (event.type === 'marker') return `${head} ${event.commit ? 'commit' : 'abort'}`;
      return `${head} s${event.sequence}${event.transactional ? ' in transaction' : ''} [${event.messages}]`;
    });
    return entries.join('; ');
  }

  private async coordinator(key: string): Promise<WireClient> {
    const { nodeId } = await (await this.client(1)).call(FindCoordinator, 2, { key, keyType: 1 });
    return this.client(nodeId);
  }

  private leader(partition: number): Promise<WireClient> {
    return this.client(partition + 1);
  }

  private async client(broker: number): Promise<WireClient> {
    const client = this.clients.get(broker) ?? new WireClient(await this.session.connect(broker));
    this.clients.set(broker, client);
    return client;
  }
}

function batchFor(
  { op, records, back }: ProduceStep,
  sent: { first: number; count: number }[],
): { first: number; count: number } {
  const last = sent.at(-1);
  const next = last ? last.first + last.count : 0;
  const earlier = sent.at(-Math.min(back, sent.length));
  if (op === 'repeat' && earlier) return earlier;
  const first = {
    produce: next,
    repeat: next,
    overlap: earlier?.first ?? 0,
    gap: next + back,
    'from-zero': 0,
  }[op];
  return { first, count: records };
}
