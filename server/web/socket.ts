import type { Server as HttpServer } from 'node:http';
import { Server } from 'socket.io';
import type { Request } from '@/lib/contract/requests';
import type { ClientMessages, ServerMessages } from '@/lib/contract/socket';
import { PING_INTERVAL_MS } from '@/lib/contract/socket';
import type { ClientObstacles } from '@/lib/core/clients/types';
import type { ClusterKind } from '@/lib/core/events/types';
import { parseScenario } from '@/lib/core/scenario/parse';
import type { Scenario } from '@/lib/core/scenario/types';
import { LIMITS } from '@/lib/limits';
import { ACKLAB_VERSION } from '@/lib/version';
import { missingToolOf } from '@/server/clients/child/drivers';
import { BROKER_IDS } from '@/server/cluster/embedded/settings';
import { clockFor } from '@/server/simulation/planned-run';
import { Refusal } from './api-error';
import { answer, type Browser, type Caller } from './caller';
import { serveCost } from './cost-socket';
import { RoomSocket } from './rooms/room-socket';
import { ServerRun, type ServerRunOptions } from './server-run';
import { clusterOf, type Services } from './services';
import { type Patience, type StartRun, WatchedRun } from './watched-run';

const NEEDS_SEAT =
  "This server is open to a network, so a run needs the presenter's secret or a seat in a room.";
/** A page shows a silence long before this. Then the socket is given up, and a new one is tried. */
const PING_TIMEOUT_MS = 12_000;
const GONE = 'The server no longer has this run.';

/** Only the secret reaches a real cluster. */
const mayUse = ({ presenter }: Caller, kind: ClusterKind): boolean => presenter || kind === 'embedded';

async function clientObstacles({ presenter }: Caller): Promise<ClientObstacles> {
  if (!presenter) return { java: 'seat', librdkafka: 'seat' };
  const [java, librdkafka] = await Promise.all([missingToolOf('java'), missingToolOf('librdkafka')]);
  return { java, librdkafka };
}

/** The pages' side of the server: they start runs, steer them and follow their events. */
export class RunSocket {
  private readonly io: Server<ClientMessages, ServerMessages, Record<string, never>, Caller>;
  private readonly rooms: RoomSocket;
  private readonly runs = new Map<string, WatchedRun>();
  /** The seat that started a run, or null for a run that a whole room shares. */
  private readonly owners = new WeakMap<WatchedRun, string | null>();

  constructor(
    http: HttpServer,
    private readonly services: Services,
    private readonly patience: Patience,
  ) {
    this.io = new Server(http, {
      serveClient: false,
      pingInterval: PING_INTERVAL_MS,
      pingTimeout: PING_TIMEOUT_MS,
      maxHttpBufferSize: 8 * LIMITS.scenarioBytes,
      allowRequest: (request, decide) => {
        const objection = services.trust.objectionTo(request);
        decide(objection, objection === undefined);
      },
    });
    this.rooms = new RoomSocket(services.rooms, {
      addresses: services.addressesForOthers,
      welcome: (browser) => this.welcome(browser),
      startRun: (scenario, kind) => {
        const run = this.launch(scenario, {
          cluster: clusterOf(services, kind),
          stream: false,
          played: true,
        });
        this.owners.set(run, null);
        return run;
      },
    });
    this.io.on('connection', (browser) => this.serve(browser));
  }

  /** Starts a run, and lets browsers watch it by its id. */
  host(start: StartRun): WatchedRun {
    const run = new WatchedRun(start, this.patience, () => this.runs.delete(run.id));
    this.runs.set(run.id, run);
    return run;
  }

  async close(): Promise<void> {
    this.io.engine.close();
    await Promise.all([...this.runs.values()].map((run) => run.forget()));
  }

  private serve(browser: Browser): void {
    const caller = browser.data;
    caller.presenter = this.services.trust.mayRun(browser.handshake.auth.secret);
    this.rooms.serve(browser);
    serveCost(browser, this.services);
    const admit = (): void => {
      if (!caller.presenter && !caller.seat) throw new Refusal('forbidden', NEEDS_SEAT);
    };
    answer(browser, admit, {
      clients: () => clientObstacles(caller),
      start: (request) => this.start(caller, request),
      watch: (request) => this.watch(browser, request),
      unwatch: ({ runId }) => this.runs.get(runId)?.unwatch(browser, true),
      command: (request) => this.command(caller, request),
      'trial:watch': ({ trialId }) => {
        const { trial } = this.services;
        if (trial?.id !== trialId) throw new Refusal('not-found', 'The server does not have this trial.');
        trial.watch(browser);
      },
    });
    browser.on('disconnect', () => {
      for (const run of this.runs.values()) run.unwatch(browser, false);
      this.services.trial?.unwatch(browser);
    });
    this.welcome(browser);
  }

  private welcome(browser: Browser): void {
    const { presenter, seat } = browser.data;
    const clusters = this.services.clusters
      .filter(({ kind }) => mayUse(browser.data, kind))
      .map(({ kind, kafkaVersion, brokerFaults }) => ({
        kind,
        kafka: kafkaVersion,
        brokerFaults,
        brokers: kind === 'external' ? undefined : BROKER_IDS.length,
        clock: clockFor({ kind }, this.services.clock),
      }));
    browser.emit('welcome', { version: ACKLAB_VERSION, clusters, mayRun: presenter || seat !== undefined });
  }

  private launch(
    scenario: Scenario,
    options: Pick<ServerRunOptions, 'cluster' | 'stream' | 'seat' | 'played' | 'order'>,
  ): WatchedRun {
    const { pool, clock } = this.services;
    return this.host((observers) => new ServerRun(scenario, { pool, clock, ...options, ...observers }));
  }

  private start(caller: Caller, request: Request<'start'>): { runId: string } {
    const { scenario, stream, cluster: kind, played, order } = request;
    const { presenter, seat } = caller;
    if (!mayUse(caller, kind)) throw new Refusal('forbidden', 'A seat runs on the embedded cluster only.');
    const options = {
      cluster: clusterOf(this.services, kind),
      stream,
      played,
      order,
      seat: presenter ? undefined : seat?.id,
    };
    const run = this.launch(parseScenario(scenario, { endless: stream }), options);
    if (seat) this.owners.set(run, seat.id);
    // What a search or a preview finds is not the seat's own work.
    if (seat && played) this.rooms.runs.keepForSeat(seat, run);
    return { runId: run.id };
  }

  private owns({ presenter, seat }: Caller, run: WatchedRun | undefined): boolean {
    return presenter || (seat !== undefined && run !== undefined && this.owners.get(run) === seat.id);
  }

  private watch(browser: Browser, { runId, cursor }: Request<'watch'>): void {
    const { seat } = browser.data;
    const run = this.runs.get(runId);
    const mayWatch = this.owns(browser.data, run) || (seat && this.rooms.runs.belongsTo(seat.code, runId));
    const recording = mayWatch && !run ? this.rooms.runs.recording(runId) : undefined;
    const events = mayWatch ? (run ?? recording)?.events : undefined;
    if (!events) throw new Refusal('not-found', GONE);
    if (cursor > events.length) throw new Refusal('bad-request', 'The cursor lies beyond the last event.');
    run?.watch(browser, cursor, (update, received) => browser.emit('update', update, received));
    if (!recording) return;
    const { events: _sent, eventsVersion: _version, ...result } = recording;
    const status = { phase: 'judged', result } as const;
    browser.emit('update', { runId, from: cursor, events: events.slice(cursor), status }, () => undefined);
  }

  private command(caller: Caller, { runId, command }: Request<'command'>): Promise<void> | void {
    const run = this.runs.get(runId);
    // A page cancels the run that it leaves. That must not end what a whole room is watching.
    if (run && this.owners.get(run) === null && !(caller.presenter && command.type === 'skip'))
      throw new Refusal('forbidden', "Nobody steers a room's run, and only the presenter skips it.");
    if (!run || !this.owns(caller, run)) throw new Refusal('not-found', GONE);
    return run.run.command(command);
  }
}
