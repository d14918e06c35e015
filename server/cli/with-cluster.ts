import type { Cluster } from '@/server/cluster/cluster';
import { NotJudgedError } from '@/server/run/errors';
import { type ClusterOptions, chooseCluster } from './cluster-options';
import { onInterrupt, progress } from './exit';

/** Does one piece of work on the chosen cluster, and leaves nothing behind on it, even after Ctrl-C. */
export async function withCluster<Result>(
  flags: ClusterOptions,
  work: (cluster: Cluster, signal: AbortSignal) => Promise<Result>,
): Promise<Result> {
  const interrupt = new AbortController();
  let working: Promise<Result> | undefined;
  onInterrupt(async () => {
    interrupt.abort(new NotJudgedError('Interrupted.'));
    await working?.catch(() => undefined);
  });
  const cluster = await chooseCluster(flags, progress);
  working = work(cluster, interrupt.signal).finally(() => cluster.close());
  return working;
}
