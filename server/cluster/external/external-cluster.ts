import type { Socket } from 'node:net';
import { WireClient } from '@/server/wire/client';
import { ApiVersions } from '@/server/wire/generated/api-versions';
import { DescribeTransactions } from '@/server/wire/generated/describe-transactions';
import { type Cluster, ClusterError, type ClusterSession } from '../cluster';
import {
  type Address,
  formatAddress,
  type Route,
  UnansweredError,
  UnreachableError,
} from '../remote/address';
import { Brokers } from '../remote/brokers';
import { dial } from '../remote/dial';
import { awaitLoss } from '../remote/loss';
import { Sessions } from '../remote/sessions';
import type { Security } from './client-config';
import { logIn } from './sasl';

/** With Kafka's default settings. */
const DEFAULT_FIRST_FETCH_MS = 1500;

export interface ExternalOptions {
  bootstrap: Address[];
  security: Security;
  warn: (line: string) => void;
}

/** The operator's own cluster. Resolves once each of its brokers has let acklab in. */
export async function externalCluster({ bootstrap, security, warn }: ExternalOptions): Promise<Cluster> {
  const route: Route = {
    seeds: bootstrap,
    dial: (address, signal) =>
      dial(address, signal, { tls: security.tls, greet: (socket) => greet(socket, address, security) }),
  };
  await checkAccess(route, security);
  const sessions = new Sessions({ route, warn, firstFetchMs: DEFAULT_FIRST_FETCH_MS, awaitLoss });
  return {
    kind: 'external',
    brokerFaults: false,
    async open(request): Promise<ClusterSession> {
      if (!request.brokerFaults) return sessions.begin(request);
      throw new ClusterError(
        'Broker faults kill brokers and hold back their replication, which acklab does only to a cluster that ' +
          'it started itself. Run this scenario on the embedded cluster, or with --cluster local.',
      );
    },
    close: () => sessions.close(),
  };
}

async function greet(socket: Socket, address: Address, { sasl }: Security): Promise<void> {
  const client = new WireClient(socket);
  const place = formatAddress(address);
  const { apiKeys } = await client.call(ApiVersions, 0, {});
  if (!apiKeys.some(({ apiKey }) => apiKey === DescribeTransactions.key)) {
    throw new ClusterError(`${place} is not a broker of Kafka 3.0 or later, which acklab needs.`);
  }
  if (sasl) await logIn(client, place, sasl);
  client.release();
}

async function checkAccess(route: Route, { sasl }: Security): Promise<void> {
  const link = new Brokers(route);
  try {
    const { brokers } = await link.metadata([]).catch((error: unknown) => {
      // A SASL listener answers ApiVersions to anyone, and hangs up at the next request.
      if (sasl || !(error instanceof UnansweredError)) throw error;
      throw new ClusterError(`${error.message} If it needs a SASL login, set that in --client-config.`);
    });
    await Promise.all(
      brokers.map(({ nodeId }) =>
        link.metadata([], nodeId).catch((error: Error) => {
          const hint = `The cluster names this address for broker ${nodeId}; see its advertised.listeners.`;
          throw error instanceof UnreachableError ? new ClusterError(`${error.message} ${hint}`) : error;
        }),
      ),
    );
  } finally {
    link.close();
  }
}
