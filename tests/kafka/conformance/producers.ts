import type { ClusterEventBody } from '@/lib/core/events/types';
import { ERROR_CODES, errorName } from '@/lib/core/kafka/errors';
import { range } from '@/lib/range';
import { AddPartitionsToTxn } from '@/server/wire/generated/add-partitions-to-txn';
import { DescribeProducers } from '@/server/wire/generated/describe-producers';
import { DescribeTransactions } from '@/server/wire/generated/describe-transactions';
import { EndTxn } from '@/server/wire/generated/end-txn';
import { InitProducerId } from '@/server/wire/generated/init-producer-id';
import { ListTransactions } from '@/server/wire/generated/list-transactions';
import { Produce } from '@/server/wire/generated/produce';
import { encodeBatch } from '@/server/wire/record-batch';
import { firstRow, type Line, TIMEOUT_MS, TRANSACTION_COORDINATOR, told, until } from './line';
import { Logs, READ_ALL } from './log-steps';
import { PARTITIONS, type Producer, type ProduceStep, type Step } from './producer-steps';

const VERSIONS = {
  old: { produce: 7, add: 0, end: 1, init: 1 },
  lastClassic: { produce: 11, add: 3, end: 4, init: 4 },
  protocol2: { produce: 13, add: 3, end: 5, init: 5 },
};

function versionsOf(who: Producer): (typeof VERSIONS)['old'] {
  if (who.endsWith('-b')) return VERSIONS.lastClassic;
  return who.endsWith('-a') ? VERSIONS.old : VERSIONS.protocol2;
}

interface Identity {
  who: Producer;
  transactionalId: string | null;
  producerId: number;
  producerEpoch: number;
  /** No coordinator gave it this epoch. */
  isMadeUp?: boolean;
  /** The batches that each partition has accepted. */
  sent: Map<number, { first: number; count: number }[]>;
}

export async function runProducerSteps(
  line: Line,
  steps: Step[],
): Promise<{ answers: string[]; logs: string[] }> {
  const name = line.session.names.input;
  return new Producers(line, { name, topicId: (await line.topic(name)).topicId }).run(steps);
}

/** Each step waits for the markers and replication that the one before set off, so timing decides no answer. */
class Producers {
  private readonly identities = new Map<Producer, Identity[]>();
  /** Producer ids differ from cluster to cluster, so a transcript names their owners. */
  private readonly owners = new Map<number, Producer>([[-1, 'plain']]);
  private readonly acknowledgedEnds = new Map<number, number>();
  private readonly events: ClusterEventBody[] = [];
  private readonly logs: Logs;
  private messages = 0;

  constructor(
    private readonly line: Line,
    topic: { name: string; topicId: string },
  ) {
    this.logs = new Logs(line, topic, {
      owner: (producerId) => this.owners.get(producerId),
      time: Math.sign,
    });
  }

  async run(program: Step[]): Promise<{ answers: string[]; logs: string[] }> {
    const { session } = this.line;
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
      logs.push(`${this.log(partition)} (${await this.logs.perform({ ...READ_ALL, partition })})`);
    return { answers, logs };
  }

  private async perform(step: Step): Promise<string> {
    if (!('who' in step)) return this.logs.perform(step);
    const identity = await this.identity(step.who, 'stale' in step && step.stale);
    switch (step.op) {
      case 'init':
        return this.init(step.who);
      case 'ask-for-epoch':
        return this.init(step.who, identity);
      case 'new-epoch':
        this.adopt({ ...identity, producerEpoch: identity.producerEpoch + 1, isMadeUp: true });
        return 'noted';
      case 'describe':
        return this.describe(identity);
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
    if (who === 'plain')
      return { who, transactionalId: null, producerId: -1, producerEpoch: -1, sent: new Map() };
    if (!this.identities.has(who)) await this.init(who);
    const [latest, previous] = this.identities.get(who) ?? [];
    if (!latest) throw new Error(`${who} got no producer id.`);
    return (stale && previous) || latest;
  }

  /** An identity that it has already stays as it is. */
  private adopt({ who, transactionalId, producerId, producerEpoch, isMadeUp }: Omit<Identity, 'sent'>): void {
    const earlier = this.identities.get(who) ?? [];
    if (earlier[0]?.producerId === producerId && earlier[0].producerEpoch === producerEpoch) return;
    this.identities.set(who, [
      { who, transactionalId, producerId, producerEpoch, isMadeUp, sent: new Map() },
      ...earlier,
    ]);
    this.owners.set(producerId, who);
  }

  /** With `own`, it is no successor, but asks for its own next epoch. */
  private async init(who: Producer, own?: Identity): Promise<string> {
    const { line } = this;
    const transactionalId = who.startsWith('transactional') ? `${line.session.names.input}-${who}` : null;
    const request = { ...own, transactionalId, transactionTimeoutMs: TIMEOUT_MS };
    const ask = (): Promise<{ errorCode: number; producerId: number; producerEpoch: number }> =>
      until('a producer id', async () => {
        const answer = await line.call(
          TRANSACTION_COORDINATOR,
          InitProducerId,
          request,
          Math.max(versionsOf(who).init, own ? 3 : 0),
        );
        // Kafka turns a request away while it fetches its next block of producer ids.
        return answer.errorCode !== ERROR_CODES.COORDINATOR_LOAD_IN_PROGRESS && answer;
      });
    let answer = await ask();
    const aborted = transactionalId !== null && answer.errorCode === ERROR_CODES.CONCURRENT_TRANSACTIONS;
    if (aborted) {
      await line.session.awaitMarkers(transactionalId);
      answer = await ask();
    }
    if (answer.errorCode) return errorName(answer.errorCode);
    const known = this.owners.has(answer.producerId);
    this.adopt({ who, transactionalId, ...answer });
    return `${aborted ? 'CONCURRENT_TRANSACTIONS, then ' : ''}${known ? 'same' : 'new'} id, epoch ${answer.producerEpoch}`;
  }

  private async add(identity: Identity, partition: number): Promise<string> {
    const request = {
      ...identity,
      transactionalId: identity.transactionalId ?? '',
      topics: this.logs.rows(partition),
    };
    const answer = await this.line.call(
      TRANSACTION_COORDINATOR,
      AddPartitionsToTxn,
      request,
      versionsOf(identity.who).add,
    );
    return errorName(firstRow(answer).errorCode);
  }

  private async end(identity: Identity, commit: boolean): Promise<string> {
    const transactionalId = identity.transactionalId ?? '';
    const request = { ...identity, transactionalId, commit };
    const answer = await this.line.call(
      TRANSACTION_COORDINATOR,
      EndTxn,
      request,
      versionsOf(identity.who).end,
    );
    await this.line.session.awaitMarkers(transactionalId);
    if (answer.producerId < 0) return errorName(answer.errorCode);
    this.adopt({ ...identity, ...answer, isMadeUp: false });
    return `BUMPED to ${answer.producerEpoch}`;
  }

  private async describe({ transactionalId, producerId }: Identity): Promise<string> {
    const { line, logs } = this;
    const [described] = (
      await line.call(TRANSACTION_COORDINATOR, DescribeTransactions, {
        transactionalIds: [transactionalId ?? ''],
      })
    ).transactions;
    const listed = await line.call(TRANSACTION_COORDINATOR, ListTransactions, {
      producerIdFilters: [producerId],
      stateFilters: ['Ongoing', 'CompleteAbort', 'Sleepy'],
    });
    const { producers } = firstRow(
      await line.call(logs.leaderOf(0), DescribeProducers, { topics: logs.rows(0) }),
    );
    const nameless = { transactionalId: undefined, producerId: undefined };
    const topics = described?.topics.flatMap(({ partitions }) => partitions).sort();
    return [
      told(described, {
        ...nameless,
        topics,
        transactionStartTimeMs: Math.sign(described?.transactionStartTimeMs ?? 0),
      }),
      told(listed, { transactions: listed.transactions.map(({ state }) => state) }),
      JSON.stringify(
        producers
          .filter((one) => one.producerId === producerId)
          .map((one) => [one.producerEpoch, one.lastSequence, one.currentTxnStartOffset]),
      ),
    ].join(', ');
  }

  private async produce(identity: Identity, step: ProduceStep): Promise<string> {
    const { partition, acks, slip, padding } = step;
    const versions = versionsOf(identity.who);
    const transactional = identity.transactionalId !== null && slip !== 'not-flagged';
    // The partition would take that epoch and refuse the coordinator's markers, so Kafka would never end the transaction.
    if (identity.transactionalId !== null && !transactional && identity.isMadeUp) return 'left out';
    const adds = transactional && slip === 'none' && versions !== VERSIONS.protocol2;
    const added = adds ? `${await this.add(identity, partition)}, ` : '';
    const sent = identity.sent.get(partition) ?? [];
    const batch = batchFor(step, sent);
    const records = encodeBatch({
      ...identity,
      baseSequence: identity.producerId < 0 ? -1 : batch.first,
      transactional,
      timestamp: Date.now(),
      records: range(1, batch.count).map(() => ({
        value: Buffer.from(String(++this.messages).padEnd(padding)),
      })),
    });
    const request = {
      transactionalId: transactional ? identity.transactionalId : null,
      acks,
      timeoutMs: TIMEOUT_MS,
      topics: this.logs.rows({ partition, records }),
    };
    let before: number | undefined;
    // While other programs run, Kafka now and then gives the refusal of another version. So it counts once it repeats.
    const { errorCode, baseOffset } = await until('a steady answer', async () => {
      const row = firstRow(
        await this.line.call(this.logs.leaderOf(partition), Produce, request, versions.produce),
      );
      const isSteady =
        row.errorCode === before ||
        !/^(TRANSACTION_ABORTABLE|INVALID_TXN_STATE)$/.test(errorName(row.errorCode));
      before = row.errorCode;
      return isSteady && row;
    });
    if (errorCode !== 0) return `${added}${errorName(errorCode)}`;
    const appended = baseOffset >= (this.acknowledgedEnds.get(partition) ?? 0);
    if (!appended) return `${added}DEDUPLICATED @${baseOffset}`;
    identity.sent.set(partition, [...sent, batch]);
    this.acknowledgedEnds.set(partition, baseOffset + batch.count);
    return `${added}APPENDED @${baseOffset}`;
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
