import type { ClientId } from '@/lib/core/clients/types';
import type { Progress } from '@/server/processes/cache';
import type { DriverLease } from './driver';
import { kafkaJsClient } from './kafkajs/client';

/** The driver of a client, ready for so many processes of an application. */
export async function leaseDriver(
  client: ClientId,
  processes: number,
  progress: Progress,
): Promise<DriverLease> {
  if (client === 'kafkajs') return { driver: kafkaJsClient, release: () => undefined };
  const { leaseChildren } = await import('./child/drivers');
  return leaseChildren(client, processes, progress);
}
