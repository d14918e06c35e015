import type { ClusterSession } from '@/server/cluster/cluster';
import type { Api } from '@/server/wire/api';
import { WireClient } from '@/server/wire/client';
import type { Draft } from '@/server/wire/schema';

/** One request of acklab's own, past the proxy. It rejects if the broker is down. */
export async function askBroker<Request, Response>(
  session: ClusterSession,
  broker: number,
  api: Api<Request, Response>,
  version: number,
  body: NoInfer<Draft<Request>>,
): Promise<Response> {
  const client = new WireClient(await session.connect(broker));
  return client.call(api, version, body).finally(() => client.close());
}
