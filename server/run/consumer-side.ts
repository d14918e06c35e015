import type { Emit } from '@/lib/events/types';
import type { ConsumerSettings } from '@/lib/scenario/types';
import { ConsumerApplication } from '@/server/actors/consumer-application';
import type { ActorHooks } from '@/server/actors/hooks';
import type { ClusterSession } from '@/server/cluster/cluster';
import type { Arrival } from '@/server/proxy/inspector';
import { KafkaProxy } from '@/server/proxy/proxy';
import { Fetch } from '@/server/wire/apis/fetch';
import { decodeRequest } from '@/server/wire/messages';
import { brokerConnector } from './broker-connector';

export interface ConsumerSideOptions {
  runId: string;
  settings: ConsumerSettings;
  session: ClusterSession;
  hooks: ActorHooks;
  emit: Emit;
  fail(error: unknown): void;
}

export interface ConsumerSide {
  proxy: KafkaProxy;
  application: ConsumerApplication;
  transactionalId: string;
}

/** The receiving application. Its proxy breaks and delays nothing; it only shows how far the consumer has read. */
export async function startConsumerSide(options: ConsumerSideOptions): Promise<ConsumerSide> {
  const { runId, session, emit } = options;
  const watchFetches = ({ header, frame }: Arrival): undefined => {
    if (header.apiKey !== Fetch.key) return;
    for (const { partition, fetchOffset } of decodeRequest(Fetch, frame).topics.flatMap(
      (topic) => topic.partitions,
    )) {
      application.sawFetch(header.clientId, partition, fetchOffset);
    }
  };
  const proxy = await KafkaProxy.start(session.brokers, {
    connect: brokerConnector(session, options.fail),
    inspect: watchFetches,
    onRequest: () => 'forward',
    latencyMs: () => 0,
    emit,
  });
  const transactionalId = `acklab-${runId}-consumer`;
  const application = new ConsumerApplication({
    ...options,
    ports: proxy.ports,
    names: session.names,
    transactionalId,
    awaitMarkers: (id) => session.awaitMarkers(id),
  });
  return { proxy, application, transactionalId };
}
