import type { ClusterKind, Emit } from '@/lib/events/types';
import { isBrokerFault, usesTransactions } from '@/lib/scenario/rules';
import type { ConsumerSettings, Scenario } from '@/lib/scenario/types';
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
  frugal: boolean;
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

/**
 * Only where the verdict cannot depend on when the consumer reads, and its group ends with the run's own cluster.
 * What it has read before a broker fault matters, and so do the batches that it gets with auto commit or aborts.
 */
export function mayBeFrugal(scenario: Scenario, cluster: ClusterKind): boolean {
  const timingMatters =
    scenario.consumer?.commit === 'auto' || usesTransactions(scenario) || scenario.faults.some(isBrokerFault);
  return cluster === 'embedded' && !timingMatters;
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
