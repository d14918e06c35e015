import { setTimeout as sleep } from 'node:timers/promises';
import { errorName } from '@/lib/core/kafka/errors';
import type { ClusterSession } from '@/server/cluster/cluster';
import { COORDINATOR_REPLICAS } from '@/server/cluster/placement';
import type { Api, ResponseOf } from '@/server/wire/api';
import { WireClient } from '@/server/wire/client';
import { Metadata } from '@/server/wire/generated/metadata';
import type { Draft } from '@/server/wire/schema';

export const TIMEOUT_MS = 60_000;
export const [GROUP_COORDINATOR = 0] = COORDINATOR_REPLICAS.groups;
export const [TRANSACTION_COORDINATOR = 0] = COORDINATOR_REPLICAS.transactions;

export type TopicView = ResponseOf<typeof Metadata>['topics'][number];

/** Gives the first result that is not false or undefined. */
export async function until<Result>(
  what: string,
  look: () => Promise<Result | false | undefined>,
): Promise<Result> {
  for (const deadline = performance.now() + TIMEOUT_MS; performance.now() < deadline; await sleep(5)) {
    const result = await look();
    if (result !== false && result !== undefined) return result;
  }
  throw new Error(`Waited in vain for ${what}.`);
}

export function firstRow<Row>({ topics }: { topics: { partitions: Row[] }[] }): Row {
  const row = topics[0]?.partitions[0];
  if (!row) throw new Error('The answer names no partition.');
  return row;
}

/** An answer as a transcript has it: its error, or else all that it says except texts for people. */
export function told(answer: { errorCode: number } | undefined, changes: object = {}): string {
  if (answer?.errorCode !== 0) return errorName(answer?.errorCode ?? Number.NaN);
  const isTold = (key: string): boolean => !['errorCode', 'errorMessage', 'throttleTimeMs'].includes(key);
  return `NONE ${JSON.stringify({ ...answer, ...changes }, (key, value) => (isTold(key) ? value : undefined))}`;
}

/** One program's connections to a cluster. */
export class Line {
  private readonly shared = new Map<number, Promise<WireClient>>();
  private readonly opened: WireClient[] = [];

  constructor(readonly session: ClusterSession) {}

  /** In the latest version, unless another is given. */
  async call<Request, Response>(
    broker: number,
    api: Api<Request, Response>,
    body: NoInfer<Draft<Request>>,
    version = api.versions[1],
  ): Promise<Response> {
    const client = this.shared.get(broker) ?? this.connect(broker);
    this.shared.set(broker, client);
    return (await client).call(api, version, body);
  }

  /** For a request that may have to wait, and would block those behind it. */
  async connect(broker: number): Promise<WireClient> {
    const client = new WireClient(await this.session.connect(broker));
    this.opened.push(client);
    return client;
  }

  /** Resolves once every broker's view of the topic fits. */
  async topic(name: string, fits = (view: TopicView): boolean => view.errorCode === 0): Promise<TopicView> {
    const viewOf = (broker: number): Promise<TopicView> =>
      until(`broker ${broker}'s view of a topic`, async () => {
        const [view] = (
          await this.call(broker, Metadata, { topics: [{ name }], allowAutoTopicCreation: false })
        ).topics;
        return view && fits(view) && view;
      });
    const [view] = await Promise.all([viewOf(1), viewOf(2), viewOf(3)]);
    return view;
  }

  close(): void {
    for (const client of this.opened) client.close();
  }
}
