import type { Emit, EventBody } from '@/lib/events/types';
import { range } from '@/lib/range';
import type { Scenario } from '@/lib/scenario/types';
import { producerNumberOf } from '@/server/actors/producer';
import { ProducerApplication } from '@/server/actors/producer-application';
import { identifyTransfer } from '@/server/actors/transfer';
import type { ClusterSession } from '@/server/cluster/cluster';
import type { FaultPlan } from '@/server/faults/fault-plan';
import { Inspector } from '@/server/proxy/inspector';
import { KafkaProxy } from '@/server/proxy/proxy';
import { brokerConnector } from './broker-connector';
import type { LiveSettings } from './live-settings';
import type { StallGuard } from './stall-guard';

export interface ProducerSideOptions {
  runId: string;
  scenario: Scenario;
  messages: number;
  session: ClusterSession;
  plan: FaultPlan;
  settings: LiveSettings;
  stallGuard: StallGuard;
  emit: Emit;
  signal: AbortSignal;
  /** Ends the run unjudged. */
  fail(error: unknown): void;
}

/** Whatever sends the run's messages: acklab's own application, or a client of the user's. */
export interface ProducerSide {
  proxy: KafkaProxy;
  application: Pick<ProducerApplication, 'sendAll' | 'stop' | 'crash' | 'close' | 'kill'>;
  transactionalIds: Set<string>;
  /** Called once the proxy has drained, so no answer can come any more. */
  conclude?(): void;
}

export type StartProducerSide = (options: ProducerSideOptions) => Promise<ProducerSide>;

/** The sending application, behind the proxy that the fault plan steers. */
export async function startProducerSide(options: ProducerSideOptions): Promise<ProducerSide> {
  const { runId, scenario, session, plan, settings, stallGuard, emit } = options;
  const transactions = new Map<number, number[]>();
  const transactionalIds = new Set<string>();
  const inspector = new Inspector({
    identify: identifyTransfer,
    partitionOf: (_topic, partition) => partition,
    producerOf: ({ clientId }) => producerNumberOf(clientId),
    transactionOf: (producer) => transactions.get(producer) ?? [],
    emit,
  });
  const proxy = await KafkaProxy.start(session.brokers, {
    connect: brokerConnector(session, options.fail),
    inspect: (arrival) => inspector.inspect(arrival),
    onRequest: plan.onRequest,
    latencyMs: () => settings.current.network.latencyMs,
    emit,
  });
  const application = new ProducerApplication({
    ports: proxy.ports,
    topic: session.names.input,
    seed: scenario.seed,
    messages: options.messages,
    partitions: scenario.topic.partitions,
    hooks: plan,
    signal: options.signal,
    fail: options.fail,
    settingsFrom: (message) => settings.from(message),
    awaitMarkers: (transactionalId) => session.awaitMarkers(transactionalId),
    transactionalId: (written) => {
      const unique = `acklab-${runId}-producer-${written}`;
      transactionalIds.add(unique);
      return unique;
    },
    onTimeout: (timeout) => {
      const exchange = proxy.pendingExchange(timeout.clientId, timeout.port, timeout.correlationId);
      if (exchange) emit({ type: 'timed-out', request: exchange.facts.request });
      stallGuard.timedOut(timeout, exchange);
    },
    emit: (event: EventBody) => {
      if (event.type === 'unit-begun' && event.transactional) {
        transactions.set(event.producer, range(event.first, event.last));
      }
      emit(event);
    },
  });
  return { proxy, application, transactionalIds };
}
