import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import type { ClusterKind, CommandEnd, EventOf, ServiceParts } from '@/lib/core/events/types';
import { warningAbout } from '@/lib/core/judge/warnings';
import { errorName } from '@/lib/core/kafka/errors';
import { LIMITS } from '@/lib/limits';
import { askBroker } from '@/server/participants/ask-broker';
import { type JoinRun, openProxy, type RunContext } from '@/server/participants/participant';
import type { KafkaProxy } from '@/server/proxy/proxy';
import { ApiVersions } from '@/server/wire/generated/api-versions';
import { Consumers } from './consumers/consumers';
import { Gatekeeper } from './gatekeeper';
import type { Identity } from './message-ids';
import { partsOf, roleOf, type ServicePlan } from './supervision/plan';
import { Supervisor } from './supervision/supervisor';
import type { Topics } from './topics';
import { Traffic } from './traffic';
import { faultsOnTheWire } from './wire-faults';

/** What a program wrote just before its end may still be unread; its connections get this long to end by themselves. */
const FAREWELL_MS = 1000;

export interface OwnClientOptions {
  cluster: ClusterKind;
  port: number;
  topics: string[];
  identity: Identity;
  keepPayloads: boolean;
  /**
   * A service that acklab looks after, or else what runs the user's client against the proxy's port. That resolves
   * when the client is done, or soon after `stop`: with the command's end, if there was a command.
   */
  client: ServicePlan | ((port: number, stop: AbortSignal) => Promise<CommandEnd | undefined>);
  /** Tells the operator at once. */
  note(line: string): void;
}

/** A program of the user's as a run's participant. All that is known of its dealings with Kafka comes from the wire. */
export class OwnClient {
  readonly service: ServiceParts | undefined;
  /** These two once the run has started. */
  traffic: Traffic | undefined;
  consumers: Consumers | undefined;
  /** Resolves once nothing of the program is left. */
  closed: Promise<void> = Promise.resolve();
  private readonly plan: ServicePlan | undefined;
  private supervisor: Supervisor | undefined;
  private gatekeeper: Gatekeeper | undefined;
  private readonly stopping = new AbortController();
  private readonly refusals = new Set<string>();

  constructor(private readonly options: OwnClientOptions) {
    this.plan = typeof options.client === 'function' ? undefined : options.client;
    this.service = this.plan && partsOf(this.plan);
  }

  /** The client's software as it names itself, or else its client id. */
  get clientName(): string | undefined {
    const consumer = this.consumers?.roster.all[0];
    return this.gatekeeper?.software ?? this.traffic?.firstClientId ?? consumer?.clientId ?? undefined;
  }

  readonly join: JoinRun = async (context) => {
    const { stopping, options, plan } = this;
    const emit: RunContext['emit'] = (event) => {
      context.emit(event);
      this.supervisor?.add(event);
    };
    const run = { ...context, emit };
    const traffic = new Traffic(run, {
      ...options,
      inputIdentity: plan?.input && { fields: plan.input.idFields },
      roleOf: (topic) => (plan ? roleOf(plan, topic) : 'input'),
      onTransaction: (id, origin) => this.supervisor?.sawTransaction(id, origin),
      onFull: () => this.stopAtLimit(),
    });
    const named = await this.createTopics(traffic.topics);
    const served = (await askBroker(run.session, run.session.brokers[0] ?? 0, ApiVersions, 0, {})).apiKeys;
    this.traffic = traffic;
    this.gatekeeper = new Gatekeeper({
      cluster: options.cluster,
      named,
      onlyNamed: options.cluster === 'external' || (!plan && named.length > 0),
      topics: traffic.topics,
      served,
      refused: (detail) => this.refuse('request', detail, run),
    });
    const supervisor = plan && new Supervisor(run, traffic, { ...options, plan, topics: named });
    const consumers = supervisor?.consumers ?? new Consumers(run, traffic);
    Object.assign(this, { supervisor, consumers });
    const proxy = await this.openProxy(run, traffic, this.gatekeeper);
    return {
      proxy,
      transactionalIds: traffic.transactionalIds,
      start: () => supervisor?.perform(proxy, stopping.signal) ?? this.runClient(proxy, run),
      stop: () => stopping.abort(),
      kill: (_instance, message, origin) => supervisor?.kill(message, origin),
      halt: (message, origin) => supervisor?.halt(message, origin),
      settle: async () => {
        run.faults.releaseConsumers();
        await Promise.race([proxy.drain(), sleep(FAREWELL_MS, undefined, { ref: false })]);
        await proxy.dismissClients();
        await proxy.drain();
        traffic.conclude();
        consumers.conclude();
        supervisor?.conclude();
        if (supervisor) this.nameClient(run);
      },
      close: () => {
        stopping.abort();
        if (supervisor) this.closed = supervisor.close();
      },
    };
  };

  /** Gives all that the command line names. */
  private async createTopics(topics: Topics): Promise<string[]> {
    const { plan, options } = this;
    const required = [plan?.input?.topic, plan?.output, plan?.deadLetter].filter(
      (name) => name !== undefined,
    );
    const further = options.topics.filter((name) => !required.includes(name));
    for (const name of required) await topics.require(name);
    if (options.cluster !== 'external') for (const name of further) await topics.provide(name);
    return [...required, ...further];
  }

  private openProxy(run: RunContext, traffic: Traffic, gatekeeper: Gatekeeper): Promise<KafkaProxy> {
    const { supervisor } = this;
    const { topics } = traffic;
    return openProxy(run, {
      participant: 'service',
      screen: (arrival) => {
        supervisor?.sawRequest(arrival.origin);
        return gatekeeper.screen(arrival);
      },
      messages: traffic,
      group: this.consumers,
      topics: {
        created: (name) => {
          topics.createdByClient.add(name);
          if (supervisor) run.session.claim('topic', name);
        },
        deleted: (name) => topics.deleted(name),
        // Many programs go on after a refusal, with other settings.
        refused: (name, code, message) =>
          this.refuse(
            'topic-setting',
            `${JSON.stringify(name)} got ${errorName(code)}. ${message ?? ''}`.trim(),
            run,
          ),
      },
      onRequest: faultsOnTheWire(run.faults, async ({ origin }, message) =>
        supervisor?.kill(message, origin),
      ),
      onCommit: run.faults.onCommit,
      onMalformed: ({ message }) => this.refuse('request', `Closed a connection. ${message}`, run),
      latencyMs: () => run.settings.current.network.latencyMs,
      emit: traffic.emit,
    });
  }

  private async runClient(proxy: KafkaProxy, { emit }: RunContext): Promise<void> {
    const { client, port } = this.options;
    const { signal } = this.stopping;
    const end = typeof client === 'function' && (await client(await proxy.openEntrance(port), signal));
    if (end) emit({ type: 'command-ended', ...end, stopped: signal.aborted });
  }

  private nameClient({ emit }: RunContext): void {
    const [client = '', assignor] = [this.clientName, this.consumers?.assignor].map((name) =>
      name?.slice(0, LIMITS.idLength),
    );
    emit({ type: 'client-named', client, ...(assignor && { assignor }) });
  }

  private stopAtLimit(): void {
    this.options.note(
      `The proxy has seen ${LIMITS.messages.toLocaleString('en')} messages, which is the limit.`,
    );
    this.stopping.abort();
  }

  /** A client asks again and again, so each refusal is told once. */
  private refuse(what: EventOf<'refused'>['what'], text: string, { emit }: RunContext): void {
    const detail = text.slice(0, LIMITS.refusalLength);
    if (this.refusals.has(detail) || this.refusals.size >= LIMITS.refusals) return;
    this.refusals.add(detail);
    this.options.note(warningAbout(`${what}-refused`, detail).message);
    emit({ type: 'refused', what, detail });
  }
}

/** For a client that acklab does not start: the run lasts until it is stopped. */
export async function untilStopped(stop: AbortSignal): Promise<undefined> {
  if (!stop.aborted) await once(stop, 'abort');
}
