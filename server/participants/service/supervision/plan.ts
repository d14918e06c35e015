import type { AdoptedRole, ServiceParts } from '@/lib/core/events/types';
import { isStreamsTopic } from '../message-ids';
import type { InputRecord } from '../record-numbers';
import type { ServiceLog } from './service-log';

/** How acklab runs a service of the user's. The texts are shell commands. */
export interface ServicePlan {
  command: string[];
  /** `idFields` are where each of these records has its id. */
  input?: { topic: string; records: InputRecord[]; idFields: string[] };
  output?: string;
  deadLetter?: string;
  /** On the user's own cluster, the service may use no others. */
  groups: string[];
  booked?: string;
  accepted?: string;
  before?: string;
  drive?: string;
  idleMs: number;
  /** The same while a message is missing. */
  patienceMs: number;
  timeoutMs: number;
  /** It is one run of several, so what it finds from the start may be an earlier one's. */
  isOneOfMany: boolean;
  log: ServiceLog;
  onReady?(bootstrap: string): void;
}

export function partsOf({ input, output, deadLetter, booked, accepted }: ServicePlan): ServiceParts {
  return {
    input: input !== undefined,
    output: output !== undefined,
    deadLetter: deadLetter !== undefined,
    ledger: booked !== undefined,
    accepted: accepted !== undefined,
  };
}

/** Without `--input`, what the service writes is the run's input, and is owed to its output and its ledger. */
export function roleOf({ input, output, deadLetter, booked }: ServicePlan, topic: string): AdoptedRole {
  if (topic === output) return 'output';
  if (topic === deadLetter) return 'deadLetter';
  if (input) return topic === input.topic ? 'input' : 'other';
  return (output ?? booked) !== undefined && isStreamsTopic(topic) ? 'other' : 'input';
}
