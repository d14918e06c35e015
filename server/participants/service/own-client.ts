import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import type { ClusterKind, CommandEnd, EventOf } from '@/lib/core/events/types';
import { warningAbout } from '@/lib/core/judge/warnings';
import { errorName } from '@/lib/core/kafka/errors';
import { LIMITS } from '@/lib/limits';
import type { ClusterSession } from '@/server/cluster/cluster';
import { type JoinRun, openProxy, type RunContext } from '@/server/participants/participant';
import type { OnRequest } from '@/server/proxy/decisions';
import { WireClient } from '@/server/wire/client';
import { ApiVersions } from '@/server/wire/generated/api-versions';
import type { ApiRange } from '@/server/wire/versions';
import { Gatekeeper } from './gatekeeper';
import type { Identity } from './message-ids';
import { Traffic } from './traffic';

/** What a program wrote just before its end may still be unread; its connections get this long to end by themselves. */
const FAREWELL_MS = 1000;

export interface OwnClientOptions {
  cluster: ClusterKind;
  port: number;
  topics: string[];
  identity: Identity;
  keepPayloads: boolean;
  /**
   * Runs the user's client against the proxy's port. It resolves when the client is done, or soon after `stop`:
   * with the command's end, if there was a command.
   */
  client(port: number, stop: AbortSignal): Promise<CommandEnd | undefined>;
  /** Tells the operator at once. */
  note(line: string): void;
}

async function servedBy(session: ClusterSession): Promise<ApiRange[]> {
  const client = new WireClient(await session.connect(session.brokers[0] ?? 0));
  return (await client.call(ApiVersions, 0, {}).finally(() => client.close())).apiKeys;
}

/** `stop-followers` strikes before a send, and the nearest that a proxy gets to that is before it forwards one. */
function faultsOnTheWire({ faults }: RunContext): OnRequest {
  return (exchange) => {
    const { messages, api } = exchange.facts;
    if (api !== 'produce' || faults.size === 0) return faults.onRequest(exchange);
    const partitionOf = async (message: number): Promise<number> => exchange.partitionOf(message);
    return faults
      .at({ name: 'before-send', messages, attempt: exchange.attempts[0] ?? 1, partitionOf })
      .then(() => faults.onRequest(exchange));
  };
}

/** A client of the user's as a run's participant. All that is known of it comes from the wire. */
export class OwnClient {
  /** Once the run has started. */
  traffic: Traffic | undefined;
  private gatekeeper: Gatekeeper | undefined;
  private readonly stopping = new AbortController();
  private readonly refusals = new Set<string>();

  constructor(private readonly options: OwnClientOptions) {}

  /** The client's software as it names itself, or else its client id. */
  get clientName(): string | undefined {
    return this.gatekeeper?.software ?? this.traffic?.firstClientId;
  }

  readonly join: JoinRun = async (run) => {
    const { session, settings } = run;
    const { stopping, options } = this;
    const traffic = new Traffic(run, { ...options, onFull: () => this.stopAtLimit() });
    const { topics, transactionalIds } = traffic;
    const refused = (what: EventOf<'refused'>['what']) => (detail: string) => this.refuse(what, detail, run);
    const served = await servedBy(session);
    const gatekeeper = new Gatekeeper({
      ...options,
      named: options.topics,
      topics,
      served,
      refused: refused('request'),
    });
    this.traffic = traffic;
    this.gatekeeper = gatekeeper;
    const proxy = await openProxy(run, {
      participant: 'service',
      screen: gatekeeper.screen,
      messages: traffic,
      topics: {
        created: (name) => topics.createdByClient.add(name),
        deleted: (name) => topics.deleted(name),
        // Many programs go on after a refusal, with other settings.
        refused: (name, code, message) =>
          refused('topic-setting')(`${JSON.stringify(name)} got ${errorName(code)}. ${message ?? ''}`.trim()),
      },
      onRequest: faultsOnTheWire(run),
      onMalformed: ({ message }) => refused('request')(`Closed a connection. ${message}`),
      latencyMs: () => settings.current.network.latencyMs,
      emit: traffic.emit,
    });
    return {
      proxy,
      transactionalIds,
      start: async () => {
        const end = await options.client(await proxy.openEntrance(options.port), stopping.signal);
        if (end) run.emit({ type: 'command-ended', ...end, stopped: stopping.signal.aborted });
      },
      stop: () => stopping.abort(),
      settle: async () => {
        await Promise.race([proxy.drain(), sleep(FAREWELL_MS, undefined, { ref: false })]);
        await proxy.dismissClients();
        await proxy.drain();
        traffic.conclude();
      },
      close: () => stopping.abort(),
    };
  };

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
