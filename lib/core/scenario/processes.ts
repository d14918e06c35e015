import type { Scenario } from './types';

const BRING_A_SUCCESSOR = ['crash-producer', 'zombie-producer', 'crash-consumer', 'remove-consumer'];
const BRING_A_MEMBER = ['add-consumer', 'pause-consumer'];
/** More are started when they are needed. */
const MOST_NEWCOMERS = 2;

/** How many processes of the applications a run needs at once. A live press or change may ask for a successor. */
export function processesOf({ consumer, faults, changes, application }: Scenario, stream: boolean): number {
  const succeeds =
    stream ||
    changes.length > 0 ||
    application.onError === 'restart' ||
    faults.some(({ kind }) => BRING_A_SUCCESSOR.includes(kind));
  const newcomers = faults.filter(({ kind }) => BRING_A_MEMBER.includes(kind)).length;
  return 1 + (consumer?.members ?? 0) + (succeeds ? 1 : 0) + Math.min(newcomers, MOST_NEWCOMERS);
}
