import { createServer, type Server } from 'node:http';
import { RunPool } from '@/server/run/pool';
import { listen } from '@/server/wire/sockets';
import { Refusal } from './api-error';
import type { PageHandler } from './pages';
import { PlainRequest } from './plain-request';
import { RoomStore } from './rooms/room-store';
import { sendError, serveApi } from './routes';
import type { Services } from './services';
import { RunSocket } from './socket';
import { addressesOf, type Exposure, Trust } from './trust';
import { PATIENCE, type Patience } from './watched-run';

export interface ServerOptions extends Exposure {
  port: number;
  clusters: Services['clusters'];
  clock?: Services['clock'];
  pages(http: Server): PageHandler | Promise<PageHandler>;
  /** The folder of the rooms file. Without one, rooms last as long as the server. */
  dataDir?: string;
  warn?(line: string): void;
  pool?: RunPool;
  trial?: Services['trial'];
  patience?: Patience;
}

export interface RunningServer {
  port: number;
  secret: string | null;
  host: RunSocket['host'];
  close(): Promise<void>;
}

/** One process, one port: the pages, the two routes and the socket. */
export async function startServer(options: ServerOptions): Promise<RunningServer> {
  const http = createServer({ IncomingMessage: PlainRequest });
  const servePage = await options.pages(http);
  const port = await listen(http, options.port, options.host);
  // Only now, so that a server which cannot listen leaves the rooms file alone.
  const rooms = new RoomStore(options.dataDir, options.warn ?? console.warn);
  const trust = new Trust(options, rooms.secret);
  const services: Services = {
    trust,
    rooms,
    clusters: options.clusters,
    clock: options.clock,
    trial: options.trial,
    pool: options.pool ?? new RunPool(),
    addressesForOthers: () => addressesOf(options, port).forOthers,
  };
  http.on('request', (request, response) => {
    response.setHeader('X-Content-Type-Options', 'nosniff').setHeader('Referrer-Policy', 'no-referrer');
    const objection = trust.objectionTo(request);
    if (objection) sendError(response, new Refusal('forbidden', objection));
    else if (request.url?.startsWith('/api/')) void serveApi(request, response, services);
    else servePage(request, response);
  });
  const socket = new RunSocket(http, services, options.patience ?? PATIENCE);
  return {
    port,
    secret: trust.secret,
    host: (start) => socket.host(start),
    close: async () => {
      http.close();
      http.closeAllConnections();
      await socket.close();
      await rooms.close();
    },
  };
}
