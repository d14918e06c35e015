import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import type { ClusterKind } from '@/lib/events/types';
import { LIMITS } from '@/lib/limits';
import type { ClusterSession } from '@/server/cluster/cluster';
import type { OnRequest } from '@/server/proxy/decisions';
import { Inspector, type Sender } from '@/server/proxy/inspector';
import { KafkaProxy } from '@/server/proxy/proxy';
import type { ApiRange } from '@/server/proxy/versions';
import { ApiVersions } from '@/server/wire/apis/api-versions';
import { WireClient } from '@/server/wire/client';
import { brokerConnector } from '../broker-connector';
import type { ProducerSide, ProducerSideOptions } from '../producer-side';
import { Gatekeeper } from './gatekeeper';
import { WireOutcomes } from './outcomes';
import { type Identity, RecordNumbers } from './record-numbers';

/** What a program wrote just before its end may still be unread; its connections get this long to end by themselves. */
const FAREWELL_MS = 1000;

export interface OwnClientOptions {
  cluster: ClusterKind;
  port: number;
  topics: string[];
  identity: Identity;
  keepPayloads: boolean;
  /** Runs the user's client against the proxy's port. It resolves when the client is done, or soon after `stop`. */
  client(port: number, stop: AbortSignal): Promise<void>;
  note(line: string): void;
}

async function servedBy(session: ClusterSession): Promise<ApiRange[]> {
  const client = new WireClient(await session.connect(session.brokers[0] ?? 0));
  return (await client.call(ApiVersions, 0, {}).finally(() => client.close())).apiKeys;
}

/** `stop-followers` strikes before a send, and the nearest that a proxy gets to that is before it forwards one. */
function faultsOnTheWire({ plan }: ProducerSideOptions): OnRequest {
  return (exchange) => {
    const { messages, batches } = exchange.facts;
    if (batches.length === 0 || plan.size === 0) return plan.onRequest(exchange);
    const partitionOf = (message: number): number =>
      batches.find((batch) => batch.messages.includes(message))?.partition ?? 0;
    const moment = {
      name: 'before-send',
      messages,
      attempt: exchange.attempts[0] ?? 1,
      partitionOf,
    } as const;
    return plan.at(moment).then(() => plan.onRequest(exchange));
  };
}

/** The sending side of a run, when that is a client of the user's. All that is known of it comes from the wire. */
export class OwnClient {
  readonly numbers: RecordNumbers;
  private gatekeeper: Gatekeeper | undefined;
  private readonly producers = new Map<string, number>();
  private readonly transactionalIds = new Set<string>();
  private readonly stopping = new AbortController();
  private firstClientId: string | undefined;

  constructor(private readonly options: OwnClientOptions) {
    this.numbers = new RecordNumbers(options.identity, options.keepPayloads);
  }

  /** The client's software as it names itself, or else its client id. */
  get clientName(): string | undefined {
    return this.gatekeeper?.software ?? this.firstClientId;
  }

  get partitionNames(): string[] {
    return this.gatekeeper?.partitionNames ?? [];
  }

  readonly start = async (run: ProducerSideOptions): Promise<ProducerSide> => {
    const { session, settings, fail } = run;
    const { numbers, stopping, transactionalIds } = this;
    const gatekeeper = new Gatekeeper({
      ...this.options,
      session,
      served: await servedBy(session),
      numbers,
      fail,
    });
    this.gatekeeper = gatekeeper;
    const outcomes = new WireOutcomes(run.emit);
    const inspector = new Inspector({
      identify: (record, topic) => this.identify(numbers.assign(record, topic)),
      partitionOf: (topic, partition) => gatekeeper.partitionOf(topic, partition),
      producerOf: (sender) => this.producerOf(sender, run),
      transactionOf: (producer) => outcomes.transactionOf(producer),
      emit: outcomes.emit,
    });
    const proxy = await KafkaProxy.start(session.brokers, {
      connect: brokerConnector(session, fail),
      screen: gatekeeper.screen,
      inspect: (arrival) => inspector.inspect(arrival),
      onRequest: faultsOnTheWire(run),
      onMalformed: ({ message }) => this.options.note(`Closed a connection. ${message}`),
      latencyMs: () => settings.current.network.latencyMs,
      emit: outcomes.emit,
    });
    const application: ProducerSide['application'] = {
      sendAll: async () => this.options.client(await proxy.openEntrance(this.options.port), stopping.signal),
      stop: () => stopping.abort(),
      kill: () => stopping.abort(),
      crash: () => undefined,
      close: async () => {
        await Promise.race([proxy.drain(), sleep(FAREWELL_MS, undefined, { ref: false })]);
        await proxy.dismissClients();
      },
    };
    return { proxy, application, transactionalIds, conclude: () => outcomes.conclude() };
  };

  private identify(message: number): number {
    if (message === LIMITS.messages) {
      this.options.note(
        `The proxy has seen ${LIMITS.messages.toLocaleString('en')} messages, which is the limit.`,
      );
      this.stopping.abort();
    }
    return message;
  }

  private producerOf(sender: Sender, { settings, emit }: ProducerSideOptions): number {
    const { clientId, producerId, transactionalId, acks, timeoutMs } = sender;
    const key = `${producerId} ${clientId}`;
    const known = this.producers.get(key);
    if (known) return known;
    const producer = this.producers.size + 1;
    this.producers.set(key, producer);
    this.firstClientId ??= clientId ?? undefined;
    if (transactionalId !== null) this.transactionalIds.add(transactionalId);
    const seen = {
      ...settings.current.producer,
      acks,
      'enable.idempotence': producerId >= 0,
      'transactional.id': transactionalId,
      ...(timeoutMs && { 'request.timeout.ms': timeoutMs }),
    };
    settings.current = { ...settings.current, producer: seen };
    emit({ type: 'producer-started', producer, settings: seen, reason: producer === 1 ? 'first' : 'change' });
    return producer;
  }
}

/** For a client that acklab does not start: the run lasts until it is stopped. */
export async function untilStopped(stop: AbortSignal): Promise<void> {
  if (!stop.aborted) await once(stop, 'abort');
}
