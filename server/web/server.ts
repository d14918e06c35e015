import { once } from 'node:events';
import { createServer, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { RunPool } from '@/server/run/pool';
import { Refusal } from './api-error';
import type { PageHandler } from './pages';
import { sendError, serveApi } from './routes';
import type { Services } from './services';
import { RunSocket } from './socket';
import { type Exposure, Trust } from './trust';
import { PATIENCE, type Patience } from './watched-run';

export interface ServerOptions extends Exposure {
  port: number;
  clusters: Services['clusters'];
  pages(http: Server): PageHandler | Promise<PageHandler>;
  pool?: RunPool;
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
  const trust = new Trust(options);
  const services = { trust, clusters: options.clusters, pool: options.pool ?? new RunPool() };
  const http = createServer();
  const servePage = await options.pages(http);
  http.on('request', (request, response) => {
    response.setHeader('X-Content-Type-Options', 'nosniff').setHeader('Referrer-Policy', 'no-referrer');
    const objection = trust.objectionTo(request);
    if (objection) sendError(response, new Refusal('forbidden', objection));
    else if (request.url?.startsWith('/api/')) void serveApi(request, response, services);
    else servePage(request, response);
  });
  const socket = new RunSocket(http, services, options.patience ?? PATIENCE);
  await once(http.listen(options.port, options.host), 'listening');
  return {
    port: (http.address() as AddressInfo).port,
    secret: trust.secret,
    host: (start) => socket.host(start),
    close: async () => {
      http.close();
      http.closeAllConnections();
      await socket.close();
    },
  };
}
