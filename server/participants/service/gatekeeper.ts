import type { ClusterKind } from '@/lib/core/events/types';
import { ERROR_CODES, type ErrorName } from '@/lib/core/kafka/errors';
import type { Screening } from '@/server/proxy/decisions';
import { produceRefusal, readProduce } from '@/server/proxy/readers/produce';
import type { Arrival } from '@/server/proxy/readers/reader';
import { offeredRanges } from '@/server/proxy/versions';
import { ApiVersions } from '@/server/wire/generated/api-versions';
import { CreateTopics } from '@/server/wire/generated/create-topics';
import { DeleteRecords } from '@/server/wire/generated/delete-records';
import { DeleteTopics } from '@/server/wire/generated/delete-topics';
import { DescribeTopicPartitions } from '@/server/wire/generated/describe-topic-partitions';
import { Metadata } from '@/server/wire/generated/metadata';
import { Produce } from '@/server/wire/generated/produce';
import { decodeRequest, encodeResponse, isReadable, type RequestHeader } from '@/server/wire/messages';
import { flatPartitions, NO_TOPIC_ID } from '@/server/wire/topics';
import { type ApiRange, unsupportedVersionAnswer } from '@/server/wire/versions';
import type { Topics } from './topics';

/**
 * What may reach the operator's own cluster: producing and consuming (0-3), groups of every kind (8-16, 68, 69, 76-79,
 * 88, 89), versions and new topics (18, 19), transactions (22-26, 28), and requests that only describe. Any key that
 * is not here might delete or reconfigure.
 */
const HARMLESS_KEYS = new Set([
  0, 1, 2, 3, 8, 9, 10, 11, 12, 13, 14, 15, 16, 18, 19, 22, 23, 24, 25, 26, 28, 29, 32, 35, 46, 48, 55, 60,
  61, 65, 66, 68, 69, 71, 72, 74, 75, 76, 77, 78, 79, 88, 89, 90,
]);

export interface GateOptions {
  cluster: ClusterKind;
  /** What the brokers serve. */
  served: ApiRange[];
  named: string[];
  /** No other topic may be written to. */
  onlyNamed: boolean;
  topics: Topics;
  refused(detail: string): void;
}

/** Decides which of a client's requests may go on, and takes each topic that it uses into the run. */
export class Gatekeeper {
  /** The client's own name for itself, if it gave one. */
  software: string | undefined;
  private readonly offered: Map<number, ApiRange>;

  constructor(private readonly options: GateOptions) {
    this.offered = new Map(offeredRanges(options.served).map((range) => [range.apiKey, range]));
  }

  readonly screen = (arrival: Arrival): Promise<Screening> | Screening => {
    const { frame, header } = arrival;
    if (header.apiKey === ApiVersions.key) return this.screenVersions(frame, header);
    if (this.options.cluster === 'external' && !HARMLESS_KEYS.has(header.apiKey))
      return this.refuseHarm(frame, header);
    const range = this.offered.get(header.apiKey);
    if (!range || header.version > range.maxVersion) return this.refuseUnserved(header);
    if (header.version < range.minVersion) return this.refuseOutdated(header, range);
    if (header.apiKey === Metadata.key) return this.screenLookUp(decodeRequest(Metadata, frame));
    if (header.apiKey === DescribeTopicPartitions.key)
      return this.screenLookUp(decodeRequest(DescribeTopicPartitions, frame));
    if (header.apiKey === DeleteTopics.key || header.apiKey === DeleteRecords.key)
      return this.options.topics.beforeDeletion().then(() => 'pass');
    if (isReadable(CreateTopics, header)) return this.screenCreation(frame);
    return header.apiKey === Produce.key ? this.screenProduce(arrival) : 'pass';
  };

  private screenVersions(frame: Buffer, header: RequestHeader): Screening {
    if (header.version > ApiVersions.versions[1]) return unsupportedVersionAnswer(header);
    const { clientSoftwareName: name, clientSoftwareVersion: version } = decodeRequest(ApiVersions, frame);
    if (name) this.software ??= `${name} ${version}`;
    return 'pass';
  }

  private refuseHarm(frame: Buffer, header: RequestHeader): Screening {
    this.options.refused(`API key ${header.apiKey} could delete or reconfigure something on your cluster.`);
    if (!isReadable(DeleteTopics, header)) return 'hang-up';
    const errorCode = ERROR_CODES.TOPIC_AUTHORIZATION_FAILED;
    const { names, topics: withIds } = decodeRequest(DeleteTopics, frame);
    const topics = [...names.map((name) => ({ name })), ...withIds].map((topic) => ({ ...topic, errorCode }));
    return encodeResponse(DeleteTopics, header, { topics });
  }

  /** Kafka, too, closes the connection on a request that it does not serve. */
  private refuseUnserved({ apiKey, version }: RequestHeader): Screening {
    const request = `API key ${apiKey}, version ${version}`;
    this.options.refused(
      this.options.cluster === 'embedded'
        ? `The embedded cluster does not serve ${request}. Use --cluster local to run on Apache Kafka.`
        : `The proxy does not relay ${request}.`,
    );
    return 'hang-up';
  }

  /** Kafka 4 has dropped the oldest versions (KIP-896), so another cluster would not help. */
  private refuseOutdated({ apiKey, version }: RequestHeader, { minVersion }: ApiRange): Screening {
    this.options.refused(
      `API key ${apiKey} begins at version ${minVersion} on these brokers, and the client sent ${version}. Set it to a later Kafka, or upgrade it.`,
    );
    return 'hang-up';
  }

  /** franz-go, for one, never asks for a topic to be created. */
  private async screenLookUp(request: {
    topics: { name: string | null }[] | null;
    allowAutoTopicCreation?: boolean;
  }): Promise<Screening> {
    const { topics, named, cluster } = this.options;
    const { topics: asked, allowAutoTopicCreation } = request;
    for (const { name } of asked ?? []) {
      if (!name || !this.mayWrite(name)) continue;
      if (allowAutoTopicCreation) await topics.offer(name, 'asked-for');
      else if (named.includes(name) && cluster !== 'external') await topics.offer(name, 'offered');
    }
    return 'pass';
  }

  private async screenCreation(frame: Buffer): Promise<Screening> {
    for (const { name } of decodeRequest(CreateTopics, frame).topics)
      await this.options.topics.makeWayFor(name);
    return 'pass';
  }

  private screenProduce(arrival: Arrival): Promise<Screening> | Screening {
    const { topics, refused } = this.options;
    const request = readProduce(arrival);
    const names = request.topics.map(({ name }) => name);
    const places = flatPartitions(request.topics, ({ partition }, topic) => ({ topic, partition }));
    const refuse = (error: ErrorName, detail: string): Screening => {
      refused(detail);
      return request.acks === 0 ? 'hang-up' : produceRefusal(arrival.header, request, ERROR_CODES[error]);
    };
    const unnamed = request.topics.find(({ name, topicId }) => name === '' && topicId !== NO_TOPIC_ID);
    // The client then asks for metadata, from which the proxy learns the name.
    if (unnamed)
      return refuse(
        'UNKNOWN_TOPIC_ID',
        `It writes to the topic id ${unnamed.topicId}, which no broker told it.`,
      );
    const forbidden = names.find((name) => !this.mayWrite(name));
    if (forbidden !== undefined)
      return refuse(
        'TOPIC_AUTHORIZATION_FAILED',
        `It writes to ${JSON.stringify(forbidden)}, which --topic does not name.`,
      );
    for (const name of names) topics.written(name);
    const findUnknown = (): (typeof places)[number] | undefined =>
      places.find(({ topic, partition }) => topics.partitionOf(topic, partition) < 0);
    if (!findUnknown()) return 'pass';
    return Promise.all(names.map((name) => topics.adopt(name))).then(() => {
      const unknown = findUnknown();
      if (!unknown) return 'pass';
      const name = JSON.stringify(`${unknown.topic}-${unknown.partition}`);
      return refuse('UNKNOWN_TOPIC_OR_PARTITION', `It writes to ${name}, which does not exist.`);
    });
  }

  private mayWrite(topic: string): boolean {
    return !this.options.onlyNamed || this.options.named.includes(topic);
  }
}
