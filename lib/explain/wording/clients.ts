import { CLIENTS } from '@/lib/core/clients/profile';
import type { ClientId, ClientObstacles } from '@/lib/core/clients/types';
import type { Translator } from '@/lib/i18n';

/** What keeps this client from running, if anything does. */
export function clientObstacleText(
  t: Translator,
  client: ClientId,
  obstacles: ClientObstacles,
): string | undefined {
  const obstacle = obstacles[client];
  return obstacle && t(`clients.obstacle.${obstacle}`, { client: CLIENTS[client].name });
}
