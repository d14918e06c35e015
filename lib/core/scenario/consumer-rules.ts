import { groupTimesOf } from '@/lib/core/clients/group';
import { CLIENTS } from '@/lib/core/clients/profile';
import { CLIENT_IDS, type ClientId, type GroupKey } from '@/lib/core/clients/types';
import { hitsConsumer } from '@/lib/core/faults/obstacles';
import { differences } from './changes';
import { DEFAULT_CONSUMER } from './defaults';
import { ruleProblem, type ScenarioProblem } from './problem';
import { consumer as consumerSchema } from './settings';
import type { ConsumerSettings, Fault, Scenario } from './types';

export const GROUP_KEYS = Object.keys(consumerSchema.shape).filter(
  (key) => !(key in DEFAULT_CONSUMER),
) as GroupKey[];

/** With `group.protocol=consumer`, both clients that have it refuse these. */
export const CLASSIC_KEYS: GroupKey[] = [
  'session.timeout.ms',
  'heartbeat.interval.ms',
  'partition.assignment.strategy',
];

const LEAST_SESSION_MS = 1000;

export function consumerHasSetting(client: ClientId, key: keyof ConsumerSettings): boolean {
  const { defaults, hasStaticMembers } = CLIENTS[client].consumer;
  return key === 'static' ? hasStaticMembers : key in DEFAULT_CONSUMER || key in defaults;
}

function takesAssignors(client: ClientId, written: string): boolean {
  const { assignors, refusesMixedAssignors } = CLIENTS[client].consumer;
  const names = written.split(',');
  if (refusesMixedAssignors && names.length > 1 && names.includes('cooperative-sticky')) return false;
  return names.every((name) => assignors.some((own) => own === name));
}

function clientsThat(test: (client: ClientId) => boolean): string {
  return `it needs client: ${CLIENT_IDS.filter(test).join(' or ')}`;
}

function keyProblem(
  client: ClientId,
  consumer: ConsumerSettings,
  key: GroupKey | 'static',
): ScenarioProblem[] {
  const [at, value, { name }] = [['consumer', key], consumer[key], CLIENTS[client]];
  if (value === undefined || value === false) return [];
  if (!consumerHasSetting(client, key)) {
    const cause = `${name} has no such setting; ${clientsThat((other) => consumerHasSetting(other, key))}`;
    return [ruleProblem('client-lacks-setting', at, cause)];
  }
  if (consumer['group.protocol'] === 'consumer' && CLASSIC_KEYS.some((classic) => classic === key)) {
    const cause = `with group.protocol: consumer the broker decides this, and ${name} refuses the setting`;
    return [ruleProblem('broker-decides', at, cause)];
  }
  if (key !== 'partition.assignment.strategy' || takesAssignors(client, String(value))) return [];
  const cause = `${name} does not take ${value}; ${clientsThat((other) => takesAssignors(other, String(value)))}`;
  return [ruleProblem('client-lacks-assignor', at, cause)];
}

function timeProblems(client: ClientId, consumer: ConsumerSettings): ScenarioProblem[] {
  if (consumer['group.protocol'] === 'consumer') return [];
  const { name, consumer: profile } = CLIENTS[client];
  const times = groupTimesOf(client, consumer);
  const beyond = (key: GroupKey, wanted: 'least' | 'most', bound: number): ScenarioProblem[] => {
    const cause = `with these settings ${name} takes at ${wanted} ${bound}, and refuses ${consumer[key]}`;
    const code = wanted === 'least' ? 'client-needs-more' : 'client-needs-less';
    return [{ ...ruleProblem(code, ['consumer', key], cause), bound }];
  };
  const sessionMs = Math.max(times['session.timeout.ms'], LEAST_SESSION_MS);
  if (profile.pollIntervalBoundsSession && Number(times['max.poll.interval.ms']) < sessionMs)
    return beyond('max.poll.interval.ms', 'least', sessionMs);
  return times['heartbeat.interval.ms'] < sessionMs
    ? []
    : beyond('heartbeat.interval.ms', 'most', sessionMs - 1);
}

/** The consumer's settings that this client does not have, and those that it refuses to start with. */
export function consumerProblems({
  client,
  consumer,
}: Pick<Scenario, 'client' | 'consumer'>): ScenarioProblem[] {
  if (!consumer) return [];
  const problems = [...GROUP_KEYS, 'static' as const].flatMap((key) => keyProblem(client, consumer, key));
  if (consumer.commit === 'transaction' && consumer.workers > 1) {
    const cause = 'a member has one transaction at a time, so commit: transaction needs workers: 1';
    problems.push(ruleProblem('transaction-needs-one-worker', ['consumer', 'workers'], cause));
  }
  return problems.length > 0 ? problems : timeProblems(client, consumer);
}

/** Without the settings that the client lacks, and with the nearest number for each that it refuses. */
export function nearestConsumerFor(client: ClientId, consumer: ConsumerSettings): ConsumerSettings {
  const [problem] = consumerProblems({ client, consumer });
  if (!problem) return consumer;
  const key = problem.path[1] as keyof ConsumerSettings;
  const { [key]: _refused, ...others } = consumer;
  const nearest = { ...DEFAULT_CONSUMER, ...others, ...(problem.bound && { [key]: problem.bound }) };
  return nearestConsumerFor(client, nearest);
}

const KEYS_OF_A_LONE_CONSUMER = ['isolation.level', 'commit', 'output', 'deduplicate', 'start'];

export function isGroupFault(fault: Fault): boolean {
  return fault.kind === 'crash-consumer' ? fault.when !== undefined : hitsConsumer(fault);
}

/** Whether the group's own time-outs are part of what the scenario asks. Else it has one consumer, which may crash. */
export function isAboutGroup({ consumer, faults }: Pick<Scenario, 'consumer' | 'faults'>): boolean {
  if (!consumer) return false;
  const written = Object.keys(differences(DEFAULT_CONSUMER, consumer));
  return (
    consumer.commit === 'batch' ||
    written.some((key) => !KEYS_OF_A_LONE_CONSUMER.includes(key)) ||
    faults.some(isGroupFault)
  );
}
