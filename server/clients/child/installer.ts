import type { Progress } from '@/server/processes/cache';
import type { Launch } from './driver-process';

/** Gets one client library onto this machine. Both throw a MissingTool where the user must install something. */
export interface Installer {
  /** Fetches nothing. */
  check(): Promise<void>;
  /** Fetches what is not in the user's cache yet. */
  install(progress: Progress): Promise<Launch>;
}
