import { CLIENTS } from '@/lib/core/clients/profile';
import type { ChildClientId, Tool } from '@/lib/core/clients/types';
import type { DriverLease } from '@/server/clients/driver';
import type { Progress } from '@/server/processes/cache';
import { MissingTool } from '@/server/processes/missing-tool';
import { childClient } from './client';
import type { Installer } from './installer';
import { javaInstaller } from './java';
import { librdkafkaInstaller } from './librdkafka';
import { WarmDrivers } from './warm-drivers';

const INSTALLERS: Record<ChildClientId, Installer> = { java: javaInstaller, librdkafka: librdkafkaInstaller };

/** Children belong to the process, and serve all its runs. */
const installed = new Map<ChildClientId, WarmDrivers>();
const withTheirTools = new Set<ChildClientId>();

/** What the user must install before this client can run. What was missing is looked for anew. */
export async function missingToolOf(client: ChildClientId): Promise<Tool | undefined> {
  try {
    if (!withTheirTools.has(client)) await INSTALLERS[client].check();
    withTheirTools.add(client);
    return undefined;
  } catch (error) {
    if (error instanceof MissingTool) return error.tool;
    throw error;
  }
}

async function driversOf(client: ChildClientId, progress: Progress): Promise<WarmDrivers> {
  const known = installed.get(client);
  if (known) return known;
  const launch = await INSTALLERS[client].install(progress);
  // Another run may have asked meanwhile.
  const drivers = installed.get(client) ?? new WarmDrivers(launch);
  installed.set(client, drivers);
  return drivers;
}

/** Resolves once so many children wait for the run. One that needs more starts them when it does. */
export async function leaseChildren(
  client: ChildClientId,
  count: number,
  progress: Progress,
): Promise<DriverLease> {
  const drivers = await driversOf(client, progress);
  const reserved = await drivers.reserve(count);
  return {
    driver: (options, listener) => {
      const child = reserved.shift() ?? drivers.take();
      child.onLost = listener.fail;
      return childClient(CLIENTS[client], child, options, () => drivers.giveBack(child));
    },
    release: () => {
      for (const child of reserved.splice(0)) drivers.giveBack(child);
    },
  };
}
