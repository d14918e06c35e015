import type { ClusterKind } from '@/lib/events/types';
import { ERROR_CODES, type ErrorName } from '@/lib/kafka/errors';
import type { ClusterSession } from '@/server/cluster/cluster';
import type { Screening } from '@/server/proxy/decisions';
import { produceRefusal } from '@/server/proxy/exchange';
import type { Arrival } from '@/server/proxy/inspector';
import { type ApiRange, offeredRanges } from '@/server/proxy/versions';
import { ApiVersions } from '@/server/wire/apis/api-versions';
import { DeleteTopics } from '@/server/wire/apis/delete-topics';
import { Metadata } from '@/server/wire/apis/metadata';
import { Produce } from '@/server/wire/apis/produce';
import { decodeRequest, encodeResponse, type RequestHeader } from '@/server/wire/messages';
import type { RecordNumbers } from './record-numbers';

/**
 * What may reach the operator's own cluster: producing and consuming (0-3), groups (8-16, 68, 69), versions and
 * new topics (18, 19), transactions (22-26, 28), and requests that only describe. Any key that is not here, also
 * one of a later Kafka, might delete or reconfigure.
 */
const HARMLESS_KEYS = new Set([
  0, 1, 2, 3, 8, 9, 10, 11, 12, 13, 14, 15, 16, 18, 19, 22, 23, 24, 25, 26, 28, 29, 32, 35, 46, 48, 61, 65,
  66, 68, 69, 71, 72, 75,
]);

export interface GateOptions {
  session: ClusterSession;
  cluster: ClusterKind;
  /** What the brokers serve. */
  served: ApiRange[];
  /** If any is named, no other topic may be written to. */
  topics: string[];
  numbers: RecordNumbers;
  /** Tells the operator; each line once. */
  note(line: string): void;
  fail(error: unknown): void;
}

/** Decides which of a client's requests may go on, and takes each topic that it uses into the run. */
export class Gatekeeper {
  /** The client's own name for itself, if it gave one. */
  software: string | undefined;
  private readonly adopted = new Map<string, number[]>();
  private readonly offered: Map<number, ApiRange>;
  private lastAdoption: Promise<void> = Promise.resolve();

  constructor(private readonly options: GateOptions) {
    this.offered = new Map(offeredRanges(options.served).map((range) => [range.apiKey, range]));
  }

  /** The real name of each of the run's partitions, by its number. */
  get partitionNames(): string[] {
    return [...this.adopted].flatMap(([topic, numbers]) =>
      numbers.map((_, partition) => `${topic}-${partition}`),
    );
  }

  partitionOf(topic: string, partition: number): number {
    return this.adopted.get(topic)?.[partition] ?? -1;
  }

  readonly screen = ({ frame, header }: Arrival): Promise<Screening> | Screening => {
    if (header.apiKey === ApiVersions.key) return this.screenVersions(frame, header);
    if (this.options.cluster === 'external' && !HARMLESS_KEYS.has(header.apiKey))
      return this.refuseHarm(frame, header);
    const range = this.offered.get(header.apiKey);
    if (!range || header.version < range.minVersion || header.version > range.maxVersion)
      return this.refuseUnserved(header);
    if (header.apiKey === Metadata.key) return this.screenMetadata(frame);
    return header.apiKey === Produce.key ? this.screenProduce(frame, header) : 'pass';
  };

  private screenVersions(frame: Buffer, header: RequestHeader): Screening {
    const [minVersion, maxVersion] = ApiVersions.versions;
    if (header.version > maxVersion) {
      const apiKeys = [{ apiKey: ApiVersions.key, minVersion, maxVersion }];
      return encodeResponse(
        ApiVersions,
        { ...header, version: 0 },
        { errorCode: ERROR_CODES.UNSUPPORTED_VERSION, apiKeys },
      );
    }
    const { clientSoftwareName: name, clientSoftwareVersion: version } = decodeRequest(ApiVersions, frame);
    if (name) this.software ??= `${name} ${version}`;
    return 'pass';
  }

  private refuseHarm(frame: Buffer, header: RequestHeader): Screening {
    this.options.note(
      `Refused a request (API key ${header.apiKey}) that could delete or reconfigure something on your cluster.`,
    );
    const [first, last] = DeleteTopics.versions;
    if (header.apiKey !== DeleteTopics.key || header.version < first || header.version > last)
      return 'hang-up';
    const errorCode = ERROR_CODES.TOPIC_AUTHORIZATION_FAILED;
    const topics = decodeRequest(DeleteTopics, frame).names.map((name) => ({ name, errorCode }));
    return encodeResponse(DeleteTopics, header, { topics });
  }

  /** Kafka, too, closes the connection on a request that it does not serve. */
  private refuseUnserved({ apiKey, version }: RequestHeader): Screening {
    const request = `API key ${apiKey}, version ${version}`;
    this.options.note(
      this.options.cluster === 'embedded'
        ? `The embedded cluster does not serve ${request}. Use --cluster local to run on Apache Kafka.`
        : `The proxy does not relay ${request}.`,
    );
    return 'hang-up';
  }

  private async screenMetadata(frame: Buffer): Promise<Screening> {
    const { topics, allowAutoTopicCreation } = decodeRequest(Metadata, frame);
    const names = (topics ?? []).flatMap(({ name }) => (name && this.mayWrite(name) ? [name] : []));
    if (allowAutoTopicCreation) await this.adopt(names, true);
    return 'pass';
  }

  private screenProduce(frame: Buffer, header: RequestHeader): Promise<Screening> | Screening {
    const { topics, acks } = decodeRequest(Produce, frame);
    const places = topics.flatMap(({ name, partitions }) =>
      partitions.map(({ partition }) => ({ topic: name, partition })),
    );
    const refusal = (error: ErrorName): Screening =>
      acks === 0 ? 'hang-up' : produceRefusal(header, places, error);
    const forbidden = topics.find(({ name }) => !this.mayWrite(name));
    if (forbidden) {
      this.options.note(`Refused a write to ${JSON.stringify(forbidden.name)}, which --topic does not name.`);
      return refusal('TOPIC_AUTHORIZATION_FAILED');
    }
    const allKnown = (): boolean =>
      places.every(({ topic, partition }) => this.partitionOf(topic, partition) >= 0);
    if (allKnown()) return 'pass';
    const names = topics.map(({ name }) => name);
    return this.adopt(names, false).then(() => (allKnown() ? 'pass' : refusal('UNKNOWN_TOPIC_OR_PARTITION')));
  }

  private mayWrite(topic: string): boolean {
    const { topics, cluster } = this.options;
    return topics.includes(topic) || (topics.length === 0 && cluster !== 'external');
  }

  private adopt(topics: string[], create: boolean): Promise<void> {
    const { session, numbers, fail } = this.options;
    if (topics.every((topic) => this.adopted.has(topic))) return Promise.resolve();
    this.lastAdoption = this.lastAdoption
      .then(async () => {
        for (const topic of topics) {
          if (this.adopted.has(topic)) continue;
          const partitions = await session.adopt(topic, (record) => numbers.find(record, topic), create);
          if (partitions) this.adopted.set(topic, partitions);
        }
      })
      .catch(fail);
    return this.lastAdoption;
  }
}
