import { isAtLeast } from '../clients/client';
import type { CheckOptions } from '../types';

/** The release of Spring Cloud Stream's Kafka binder that brought each change. */
export const SINCE = { listenerAckMode: '4.3.1', acksAll: '5.0.2' } as const;

/** The first release of each range in which the binder behaves alike. */
export const RELEASES = ['0.0.0', SINCE.listenerAckMode, SINCE.acksAll] as const;

export function hasChange({ frameworkVersion = '0' }: CheckOptions, change: keyof typeof SINCE): boolean {
  return isAtLeast(frameworkVersion, SINCE[change]);
}
