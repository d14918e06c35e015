import type { ClusterOffer } from '@/lib/contract/socket';
import { clusterRefuses, type Obstacle } from '@/lib/core/faults/obstacles';
import type { Fault } from '@/lib/core/scenario/types';
import type { Translator } from '@/lib/i18n';

export function obstacleText(t: Translator, obstacle: Obstacle | undefined): string | undefined {
  if (obstacle === 'needs-ack' || obstacle === 'no-broker-faults') return t(`faults.obstacle.${obstacle}`);
  return obstacle && t(`settings.rule.fault-${obstacle}`);
}

export function clusterObstacle(
  t: Translator,
  faults: Fault[],
  cluster: ClusterOffer | undefined,
): string | undefined {
  return clusterRefuses(faults, cluster) ? obstacleText(t, 'no-broker-faults') : undefined;
}
