import { NotJudgedError } from '@/lib/core/judge/not-judged';
import type { Cluster } from '@/server/cluster/cluster';
import { type ClusterOptions, chooseCluster } from './cluster-options';
import { progress } from './exit';
import { onInterrupt } from './interrupt';

/**
 * Does one piece of work on the chosen cluster, and leaves nothing behind on it, even after Ctrl-C.
 * Starting Apache Kafka takes long, so that waits until the work first asks for the cluster.
 */
export function withClusterOnDemand<Result>(
  flags: ClusterOptions,
  work: (cluster: () => Promise<Cluster>, signal: AbortSignal) => Promise<Result>,
): Promise<Result> {
  const interrupt = new AbortController();
  let chosen: Promise<Cluster> | undefined;
  let ready: Cluster | undefined;
  const cluster = async (): Promise<Cluster> => {
    chosen ??= chooseCluster(flags, progress);
    ready = await chosen;
    return ready;
  };
  onInterrupt((exit) => {
    progress('Stopping…');
    interrupt.abort(new NotJudgedError('Interrupted.'));
    // A cluster that is still starting holds nothing of a run's, and goes with the process.
    if (ready) working.then(exit, exit);
    else exit();
  });
  const working = work(cluster, interrupt.signal).finally(() => ready?.close());
  return working;
}

export function withCluster<Result>(
  flags: ClusterOptions,
  work: (cluster: Cluster, signal: AbortSignal) => Promise<Result>,
): Promise<Result> {
  return withClusterOnDemand(flags, async (cluster, signal) => work(await cluster(), signal));
}
