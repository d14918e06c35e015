import { isDeepStrictEqual } from 'node:util';
import { errorName } from '@/lib/core/kafka/errors';
import { range } from '@/lib/range';
import { spreadReplicas } from '@/server/cluster/placement';
import { AlterConfigs } from '@/server/wire/generated/alter-configs';
import { CreatePartitions } from '@/server/wire/generated/create-partitions';
import { CreateTopics } from '@/server/wire/generated/create-topics';
import { DeleteRecords } from '@/server/wire/generated/delete-records';
import { DeleteTopics } from '@/server/wire/generated/delete-topics';
import { DescribeCluster } from '@/server/wire/generated/describe-cluster';
import { DescribeConfigs } from '@/server/wire/generated/describe-configs';
import { DescribeTopicPartitions } from '@/server/wire/generated/describe-topic-partitions';
import { IncrementalAlterConfigs } from '@/server/wire/generated/incremental-alter-configs';
import { ListOffsets } from '@/server/wire/generated/list-offsets';
import { Metadata } from '@/server/wire/generated/metadata';
import { Produce } from '@/server/wire/generated/produce';
import { encodeBatch } from '@/server/wire/record-batch';
import { firstRow, type Line, TIMEOUT_MS as timeoutMs, told, until } from './line';
import { Logs, TWO_SMALL_BATCHES } from './log-steps';
import { OLDEST_S, type TopicStep } from './topic-steps';

const DELETION_PATIENCE_MS = 2000;
const EARLIEST = -2;

const TOPIC_RESOURCE = 2;
const SET_ON_TOPIC = 1;
/** Their defaults are not Kafka's own, on one of the clusters. */
const OTHER_DEFAULTS = ['min.insync.replicas', 'file.delete.delay.ms', 'segment.index.bytes'];

type Step<Op> = Extract<TopicStep, { op: Op }>;

function shown(
  configs: { name: string; value: string | null; source: number; configType?: number }[] | null,
): string[] {
  return (configs ?? [])
    .filter(({ name, source }) => source === SET_ON_TOPIC || !OTHER_DEFAULTS.includes(name))
    .map(({ name, value, source, configType = '' }) => `${name}=${value} ${source} ${configType}`)
    .sort();
}

/** A topic of the program's own, as services and operators treat it. */
export class Topics {
  private readonly name: string;
  private readonly oldest = Date.now() - OLDEST_S * 1000;
  private topicId = '';
  private logs: Logs | undefined;
  private hasBrokerTime = false;
  private repacks = false;
  private readonly unconfirmedDeletions = new Set<number>();
  private marks = 0;

  constructor(private readonly line: Line) {
    this.name = line.session.names.output;
  }

  async run(steps: TopicStep[]): Promise<string[]> {
    const answers: string[] = [];
    for (const step of steps) answers.push(await this.perform(step));
    return answers;
  }

  private async perform(step: TopicStep): Promise<string> {
    const { line, name, logs } = this;
    if (step.op === 'create') return this.create(step);
    if (!logs) throw new Error('The topic was not created.');
    switch (step.op) {
      case 'write':
        return this.write(step, logs);
      case 'delete-records': {
        await logs.replicated(step.partition);
        const request = { topics: logs.rows(step), timeoutMs: DELETION_PATIENCE_MS };
        const leader = logs.leaderOf(step.partition);
        const answer = told(firstRow(await line.call(leader, DeleteRecords, request)));
        if (answer === 'REQUEST_TIMED_OUT') this.unconfirmedDeletions.add(step.partition);
        else if (!answer.startsWith('NONE') || !this.unconfirmedDeletions.has(step.partition)) return answer;
        // Now and then Kafka deletes the records and never confirms it, and its low watermark stays behind. The start
        // of the leader's log then stands in.
        const topics = logs.rows({ partition: step.partition, timestamp: EARLIEST });
        const { errorCode, offset } = firstRow(
          await line.call(leader, ListOffsets, { replicaId: -1, topics }),
        );
        return told({ errorCode }, { partition: step.partition, lowWatermark: offset });
      }
      case 'try-creating': {
        const topics = [{ ...step, name: { new: `${name}-2`, same: name, bad: 'a b' }[step.name] }];
        const [answer] = (await line.call(1, CreateTopics, { topics, validateOnly: true })).topics;
        return told(answer, { name: undefined, topicId: undefined, configs: shown(answer?.configs ?? null) });
      }
      case 'alter':
        return this.alter(step);
      case 'grow': {
        const topics = [
          {
            name,
            count: step.count,
            assignments: step.assignments?.map((replicas) => ({ replicas })) ?? null,
          },
        ];
        const [answer] = (
          await line.call(1, CreatePartitions, { topics, timeoutMs, validateOnly: step.validateOnly })
        ).topics;
        if (answer?.errorCode === 0 && !step.validateOnly)
          await line.topic(name, ({ partitions }) => partitions.length === step.count);
        return told(answer, { name: undefined });
      }
      case 'describe-partitions': {
        const request = {
          topics: [{ name }],
          responsePartitionLimit: step.limit,
          cursor: { name, partition: step.from },
        };
        const { topics, nextCursor } = await line.call(1, DescribeTopicPartitions, request);
        // Kafka places the replicas of new partitions at random.
        const partitions = topics[0]?.partitions.map((one) =>
          one.partition < 2 ? { ...one, isr: one.isr.toSorted() } : one.partition,
        );
        return told(topics[0], {
          name: undefined,
          topicId: topics[0]?.topicId === this.topicId,
          partitions,
          next: nextCursor?.partition,
        });
      }
      case 'describe-cluster': {
        const answer = await line.call(1, DescribeCluster, {
          ...step,
          includeClusterAuthorizedOperations: true,
        });
        return told(answer, {
          clusterId: undefined,
          controllerId: undefined,
          brokers: answer.brokers.map(({ nodeId }) => nodeId).sort(),
        });
      }
      case 'delete':
        return this.delete(step);
      case 'find-offset':
        // Which of the broker's own timestamps are equal is a matter of timing.
        if (step.timestamp === -3 && this.hasBrokerTime) return 'left out';
        return logs.perform({
          ...step,
          timestamp: step.timestamp < 0 ? step.timestamp : this.oldest + step.timestamp * 1000,
        });
      case 'read':
        // Two compressors differ by a few bytes, which decides whether a second small batch fits.
        return logs.perform(
          this.repacks && step.maxBytes === TWO_SMALL_BATCHES ? { ...step, maxBytes: 1 } : step,
        );
      default:
        return logs.perform(step);
    }
  }

  private async create({ configs }: Step<'create'>): Promise<string> {
    const { line, name } = this;
    const assignments = spreadReplicas(2, 3, [1, 2, 3]).map((replicas, partition) => ({
      partition,
      replicas,
    }));
    const [answer] = (await line.call(1, CreateTopics, { topics: [{ name, assignments, configs }] })).topics;
    this.topicId = (await line.topic(name)).topicId;
    this.repacks = configs.some(({ value }) => value === 'lz4' || value === 'zstd');
    this.hasBrokerTime = configs.some(({ value }) => value === 'LogAppendTime');
    this.logs = new Logs(
      line,
      { name, topicId: this.topicId },
      { owner: String, time: (timestamp) => this.timeOf(timestamp) },
    );
    for (const partition of [0, 1]) await this.logs.replicated(partition);
    return told(answer, {
      name: undefined,
      topicId: answer?.topicId === this.topicId,
      configs: shown(answer?.configs ?? null),
    });
  }

  private timeOf(timestamp: number): number | string {
    if (timestamp < 0) return timestamp;
    return this.hasBrokerTime ? "the broker's" : (timestamp - this.oldest) / 1000;
  }

  private async write(
    { partition, keyed, age, records, padding }: Step<'write'>,
    logs: Logs,
  ): Promise<string> {
    const batch = encodeBatch({
      timestamp: this.oldest + (OLDEST_S - age) * 1000,
      records: range(1, records).map((number) => ({
        key: keyed || number === 2 ? Buffer.from('key') : null,
        value: Buffer.alloc(number === 1 ? padding : 0),
      })),
    });
    const row = firstRow(
      await this.line.call(logs.leaderOf(partition), Produce, {
        acks: -1,
        timeoutMs,
        topics: logs.rows({ partition, records: batch }),
      }),
    );
    return `${told(row, { logAppendTimeMs: this.timeOf(row.logAppendTimeMs) })} [${row.recordErrors.map(({ batchIndex }) => batchIndex)}]`;
  }

  private async alter({ whole, validateOnly, configs }: Step<'alter'>): Promise<string> {
    const { line, name } = this;
    const resource = { type: TOPIC_RESOURCE, name };
    const request = { resources: [{ ...resource, configs }], validateOnly };
    const [answer] = (
      await (whole ? line.call(1, AlterConfigs, request) : line.call(1, IncrementalAlterConfigs, request))
    ).resources;
    // A broker learns of changes in their order, so once it shows this later one, it has the step's.
    const mark = { name: 'segment.jitter.ms', value: String(1000 + ++this.marks) };
    await line.call(1, IncrementalAlterConfigs, { resources: [{ ...resource, configs: [mark] }] });
    const described = await until('a changed setting', async () => {
      const found = (await line.call(1, DescribeConfigs, { resources: [resource] })).resources[0]?.configs;
      return found?.some(({ name, value }) => isDeepStrictEqual({ name, value }, mark)) && found;
    });
    return `${errorName(answer?.errorCode ?? Number.NaN)} ${shown(described)}`;
  }

  private async delete({ byId }: Step<'delete'>): Promise<string> {
    const { line, name, topicId } = this;
    const request = { topics: [byId ? { topicId } : { name }], timeoutMs };
    const [first] = (await line.call(1, DeleteTopics, request)).topics;
    await line.topic(name, ({ errorCode }) => errorCode !== 0);
    const records = encodeBatch({ timestamp: Date.now(), records: [{}] });
    return [
      told(first, { name: first?.name === name, topicId: first?.topicId === topicId }),
      told((await line.call(1, DeleteTopics, request)).topics[0]),
      told((await line.call(1, Metadata, { topics: [{ topicId, name: null }] })).topics[0]),
      told(
        firstRow(await line.call(1, Produce, { acks: 1, topics: [{ topicId, partitions: [{ records }] }] })),
      ),
    ].join(', ');
  }
}
