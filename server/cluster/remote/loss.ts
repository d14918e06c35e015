import { ClusterError } from '../cluster';
import { ignoreUnreachable } from './address';
import type { Brokers, ClusterMetadata } from './brokers';
import { leadersServe, partitionsIn } from './log-ends';

const PAUSE_MS = 500;
/** By then a send with the default settings has spent its retries, and no fault was the cause. */
const SILENCE_LIMIT_MS = 5000;
/** Kafka's default settings need 9 s to miss a broker, and a run may ride out that failover. */
const LEADERLESS_LIMIT_MS = 30_000;

/**
 * For a cluster whose processes acklab cannot see. Resolves, with the reason, once it has stopped serving these
 * topics, or `link` is closed.
 */
export async function awaitLoss(link: Brokers, topics: string[]): Promise<ClusterError> {
  const ask = (): Promise<ClusterMetadata> => link.metadata(topics);
  const serves = async (): Promise<boolean> => {
    // The first failure may be that of a single broker which hangs, so the wait begins after it.
    const metadata =
      (await ask().catch(ignoreUnreachable)) ?? (await link.until('any broker', SILENCE_LIMIT_MS, ask));
    const partitions = partitionsIn(metadata);
    return partitions.every(({ leader }) => leader >= 0) && leadersServe(link, partitions);
  };
  try {
    for (;;) {
      await link.pause(PAUSE_MS);
      await link.until('every partition to have a leader', LEADERLESS_LIMIT_MS, serves);
    }
  } catch (error) {
    return new ClusterError(`Kafka went away during the run: ${(error as Error).message}`, { cause: error });
  }
}
