import type { RunEvent } from '@/lib/core/events/types';
import { NotJudgedError } from '@/lib/core/judge/not-judged';
import { LIMITS } from '@/lib/limits';
import type { Cluster } from '@/server/cluster/cluster';
import { embeddedCluster } from '@/server/cluster/embedded/embedded-cluster';
import { PAGES_FOLDER } from '@/server/package-root';
import type { Run } from '@/server/run/run';
import { builtPages } from './pages';
import { type RunningServer, type ServerOptions, startServer } from './server';
import type { WatchedTrial } from './watched-trial';

/** The longest that a timer can wait: this run belongs to its command, not to whoever watches. */
const FOR_EVER_MS = 2 ** 31 - 1;
const DELIVERY_MS = 3000;

export interface LiveView {
  link: string;
  run: Run;
  /** Lets the browsers that are watching get the verdict first. */
  close(): Promise<void>;
}

function serveLocally(
  options: Pick<ServerOptions, 'clusters' | 'patience' | 'trial'>,
): Promise<RunningServer> {
  return startServer({ host: '127.0.0.1', port: 0, pages: () => builtPages(PAGES_FOLDER), ...options });
}

/** Serves the page of a trial. The trial's own cluster stays out of a browser's reach. */
export async function serveTrial(trial: WatchedTrial): Promise<Omit<LiveView, 'run'>> {
  const server = await serveLocally({ clusters: [embeddedCluster()], trial });
  return {
    link: `http://127.0.0.1:${server.port}/trial#trial=${trial.id}`,
    close: () => trial.awaitDelivery(DELIVERY_MS).then(() => server.close()),
  };
}

/** Serves the Lab for one run that the command line has started. */
export async function serveLiveView(
  cluster: Cluster,
  start: (onEvent: (event: RunEvent) => void) => Run,
  onTooLong: () => void,
): Promise<LiveView> {
  const server = await serveLocally({
    clusters: [cluster],
    patience: { unwatchedMs: FOR_EVER_MS, reloadMs: FOR_EVER_MS },
  });
  let run!: Run;
  let events = 0;
  const watched = server.host(({ onEvent }) => {
    run = start((event) => {
      if (++events < LIMITS.recordedEvents) onEvent(event);
      else if (events === LIMITS.recordedEvents) onTooLong();
    });
    return {
      // The command line reports a failure; the page only needs to know that there is no verdict.
      result: run.result.catch((error: Error) => Promise.reject(new NotJudgedError(error.message))),
      // A page cancels the run that it leaves. That must not end the user's program.
      command: (command) =>
        command.type === 'cancel' || command.type === 'skip' ? undefined : run.command(command),
      cancel: () => undefined,
      cutShort: () => undefined,
    };
  });
  return {
    link: `http://127.0.0.1:${server.port}/#watch=${watched.id}`,
    run,
    close: () => watched.awaitDelivery(DELIVERY_MS).then(() => server.close()),
  };
}
