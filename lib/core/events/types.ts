import type { EventBody, RunEvent } from './schema';

export type { ClusterEventBody, EventBody, RunEvent } from './schema';

export type EventOf<Type extends RunEvent['type']> = Extract<RunEvent, { type: Type }>;

export type Emit = (event: EventBody) => void;

export type Environment = EventOf<'started'>['environment'];
export type ClusterKind = Environment['cluster'];
export type ClockKind = Environment['clock'];
export type PartitionRef = Pick<EventOf<'batch'>, 'topic' | 'partition'>;
export type TopicRole = PartitionRef['topic'];
/** In the order in which a message reaches them. */
export const TOPIC_ROLES: TopicRole[] = ['input', 'output', 'deadLetter'];
export type AdoptedRole = EventOf<'partition-adopted'>['topic'];
export type ServiceParts = NonNullable<EventOf<'started'>['service']>;
export type GroupSum = Omit<EventOf<'group-summed'>, 'type' | 't'>;
export type SentBatch = EventOf<'request'>['batches'][number];
export type BatchFacts = Omit<SentBatch, 'partition' | 'attempt'>;
export type PartitionAnswer = EventOf<'answered'>['partitions'][number];
export type Outcome = EventOf<'told'>['outcome'];
export type CommandEnd = Pick<EventOf<'command-ended'>, 'status' | 'signal'>;

/** The `client` of a run in which a program of the user's sends, behind `acklab proxy`. */
export const OWN_CLIENT = 'own';

export function isOwnClient(environment: Environment | undefined): boolean {
  return environment?.client === OWN_CLIENT;
}
