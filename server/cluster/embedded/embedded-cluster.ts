import { type Cluster, ClusterError, type ClusterSession } from '../cluster';
import { type EmbeddedOptions, EmbeddedSession } from './session';
import { BROKER_IDS } from './settings';

/** Gives each run three brokers of its own, in memory. docs/embedded-cluster.md lists how they differ from Kafka. */
export function embeddedCluster(options: EmbeddedOptions = {}): Cluster {
  const sessions = new Set<ClusterSession>();
  return {
    kind: 'embedded',
    brokerFaults: true,
    async open(request): Promise<ClusterSession> {
      const factor = request.topic['replication.factor'];
      if (factor > BROKER_IDS.length) {
        throw new ClusterError(
          `replication.factor is ${factor}, but the embedded cluster has only ${BROKER_IDS.length} brokers.`,
        );
      }
      const session: EmbeddedSession = new EmbeddedSession(request, options, () => sessions.delete(session));
      try {
        await session.listen();
      } catch (cause) {
        await session.close();
        throw new ClusterError(`The embedded cluster cannot listen: ${(cause as Error).message}`, { cause });
      }
      sessions.add(session);
      return session;
    },
    async close(): Promise<void> {
      await Promise.all([...sessions].map((session) => session.close()));
    },
  };
}
