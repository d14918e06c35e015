// `npm run dev`: the real server, with Next.js serving the pages so that they reload as they are edited.
import next from 'next';
import { embeddedCluster } from '@/server/cluster/embedded/embedded-cluster';
import { startServer } from '@/server/web/server';

process.env.NEXT_TELEMETRY_DISABLED = '1';
const host = '127.0.0.1';
const port = Number(process.env.PORT ?? 3000);

await startServer({
  host,
  port,
  clusters: [embeddedCluster()],
  pages: async (httpServer) => {
    const app = next({ dev: true, hostname: host, port, httpServer });
    await app.prepare();
    const handle = app.getRequestHandler();
    return (request, response) => void handle(request, response);
  },
});
console.log(`acklab is at http://${host}:${port}`);
