import { parseScenario } from '@/lib/core/scenario/parse';
import { embeddedCluster } from '@/server/cluster/embedded/embedded-cluster';
import { runnerOn } from '@/server/simulation/planned-run';

export async function viewOf(scenario, cluster = embeddedCluster()) {
  return (await runnerOn(cluster)(parseScenario(scenario), new AbortController().signal)).view;
}
