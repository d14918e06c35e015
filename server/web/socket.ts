import type { Server as HttpServer } from 'node:http';
import { Server, type Socket } from 'socket.io';
import type { z } from 'zod';
import type { ClientMessages, Reply, ServerMessages } from '@/lib/contract/socket';
import { commandSchema, startSchema, unwatchSchema, watchSchema } from '@/lib/contract/socket-schemas';
import { LIMITS } from '@/lib/limits';
import { parseScenario } from '@/lib/scenario/parse';
import { ACKLAB_VERSION } from '@/lib/version';
import { apiErrorOf, Refusal } from './api-error';
import { ServerRun } from './server-run';
import { NEEDS_SECRET, type Services } from './services';
import { type Patience, type StartRun, WatchedRun } from './watched-run';

type Browser = Socket<ClientMessages, ServerMessages>;

/** The pages' side of the server: they start runs, steer them and follow their events. */
export class RunSocket {
  private readonly io: Server<ClientMessages, ServerMessages>;
  private readonly runs = new Map<string, WatchedRun>();

  constructor(
    http: HttpServer,
    private readonly services: Services,
    private readonly patience: Patience,
  ) {
    this.io = new Server(http, {
      serveClient: false,
      // In development, Next.js has a socket of its own on this server.
      destroyUpgrade: false,
      maxHttpBufferSize: 2 * LIMITS.scenarioBytes,
      allowRequest: (request, decide) => {
        const objection = services.trust.objectionTo(request);
        decide(objection, objection === undefined);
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
    const mayRun = this.services.trust.mayRun(browser.handshake.auth.secret);
    const answer =
      <Request, Value>(schema: z.ZodType<Request>, handle: (request: Request) => Value) =>
      (written: unknown, reply?: unknown): void => {
        const outcome = attempt(() => {
          if (!mayRun) throw new Refusal('forbidden', NEEDS_SECRET);
          const request = schema.safeParse(written);
          if (!request.success) throw new Refusal('bad-request', 'This message is malformed.');
          return handle(request.data) ?? null;
        });
        if (typeof reply === 'function') reply(outcome);
      };

    browser.on(
      'start',
      answer(startSchema, (request) => this.start(request)),
    );
    browser.on(
      'watch',
      answer(watchSchema, (request) => this.watch(browser, request)),
    );
    browser.on(
      'unwatch',
      answer(unwatchSchema, ({ runId }) => this.runs.get(runId)?.unwatch(browser, true)),
    );
    browser.on(
      'command',
      answer(commandSchema, ({ runId, command }) => this.find(runId).run.command(command)),
    );
    browser.on('disconnect', () => {
      for (const run of this.runs.values()) run.unwatch(browser, false);
    });
    const clusters = this.services.clusters.map(({ kind, kafkaVersion, brokerFaults }) => ({
      kind,
      kafka: kafkaVersion,
      brokerFaults,
    }));
    browser.emit('welcome', { version: ACKLAB_VERSION, clusters, mayRun });
  }

  private start({ scenario, stream, cluster: kind }: z.output<typeof startSchema>): { runId: string } {
    const { clusters, pool } = this.services;
    const cluster = clusters.find((offered) => offered.kind === kind);
    if (!cluster) throw new Refusal('bad-request', `This server was not started with the ${kind} cluster.`);
    const checked = parseScenario(scenario, { endless: stream });
    return {
      runId: this.host((observers) => new ServerRun(checked, { pool, cluster, stream, ...observers })).id,
    };
  }

  private watch(browser: Browser, { runId, cursor }: z.output<typeof watchSchema>): void {
    const run = this.find(runId);
    if (cursor > run.eventCount) throw new Refusal('bad-request', 'The cursor lies beyond the last event.');
    run.watch(browser, cursor, (update, received) => browser.emit('update', update, received));
  }

  private find(runId: string): WatchedRun {
    const run = this.runs.get(runId);
    if (!run) throw new Refusal('not-found', 'The server no longer has this run.');
    return run;
  }
}

function attempt<Value>(action: () => Value): Reply<Value> {
  try {
    return { ok: true, value: action() };
  } catch (error) {
    return { ok: false, error: apiErrorOf(error) };
  }
}
