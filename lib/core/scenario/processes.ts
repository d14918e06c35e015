import type { Scenario } from './types';

const BRING_A_SUCCESSOR = ['crash-producer', 'zombie-producer', 'crash-consumer'];

/** How many processes of the applications a run needs at once. A live press or change may ask for a successor. */
export function processesOf({ consumer, faults, changes, application }: Scenario, stream: boolean): number {
  const succeeds =
    stream ||
    changes.length > 0 ||
    application.onError === 'restart' ||
    faults.some(({ kind }) => BRING_A_SUCCESSOR.includes(kind));
  return 1 + (consumer ? 1 : 0) + (succeeds ? 1 : 0);
}
