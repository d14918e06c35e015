import { MOST_IDEMPOTENT_IN_FLIGHT, ownProducerSettings, timeoutsOf } from '@/lib/core/clients/common';
import { CLIENTS } from '@/lib/core/clients/profile';
import { CLIENT_IDS, type ClientId, type KnownClient } from '@/lib/core/clients/types';
import { applyChange, changeTo } from './changes';
import { nearestConsumerFor } from './consumer-rules';
import { type KeyPath, ruleProblem, type ScenarioProblem } from './problem';
import type { ProducerSettings, Scenario, Settings } from './types';

const IN_FLIGHT = 'max.in.flight.requests.per.connection';

const IDEMPOTENCE_NEEDS = {
  acks: ['idempotence-needs-acks-all', 'acks: all'],
  retries: ['idempotence-needs-retries', 'at least one retry'],
  [IN_FLIGHT]: ['idempotence-needs-five-in-flight', 'at most 5 requests in flight'],
} as const;

/** The settings that not every client has. A scenario holds them only where they were written. */
const OWN_SETTINGS = ['linger.ms', 'delivery.timeout.ms'];

export function hasSetting(client: ClientId, key: string): boolean {
  return !OWN_SETTINGS.includes(key) || key in CLIENTS[client].defaults;
}

function foreignKeys(producer: Partial<ProducerSettings>, client: ClientId): string[] {
  return Object.entries(producer).flatMap(([key, value]) =>
    value === undefined || hasSetting(client, key) ? [] : [key],
  );
}

function idempotenceProblems(
  producer: ProducerSettings,
  client: KnownClient,
  at: KeyPath,
): ScenarioProblem[] {
  if (!producer['enable.idempotence']) {
    if (producer['transactional.id'] === null) return [];
    const cause = 'a transactional.id needs enable.idempotence: true';
    return [ruleProblem('transaction-needs-idempotence', [...at, 'enable.idempotence'], cause)];
  }
  const feature = producer['transactional.id'] === null ? 'enable.idempotence' : 'a transactional.id';
  const inFlight = producer[IN_FLIGHT];
  const [key] = client.refusedWithIdempotence({ ...producer, inFlight });
  if (!key) return [];
  const [code, needed] = IDEMPOTENCE_NEEDS[key];
  const cause = `${feature} needs ${needed}, and ${client.name} refuses ${key}: ${producer[key]}`;
  return [ruleProblem(code, [...at, key], cause)];
}

function rangeProblems(producer: ProducerSettings, client: KnownClient, at: KeyPath): ScenarioProblem[] {
  const timeouts = timeoutsOf(client, producer);
  return Object.entries({ ...producer, ...ownProducerSettings(client, producer) }).flatMap(([key, value]) => {
    const [least, most] = client.rangeOf(key, timeouts) ?? [];
    if (least === undefined || most === undefined || (Number(value) >= least && Number(value) <= most))
      return [];
    const [code, wanted, bound] =
      Number(value) < least
        ? (['client-needs-more', 'least', least] as const)
        : (['client-needs-less', 'most', most] as const);
    const cause = `with these settings ${client.name} takes at ${wanted} ${bound}, and refuses ${value}`;
    return [{ ...ruleProblem(code, [...at, key], cause), bound }];
  });
}

/** The settings that this client does not have, and those that it refuses to start or to send with. */
export function producerProblems(
  { producer, client: id }: Pick<Scenario, 'producer' | 'client'>,
  at: KeyPath = ['producer'],
): ScenarioProblem[] {
  const client = CLIENTS[id];
  const foreign = foreignKeys(producer, id).map((key) => {
    const cause = `${client.name} has no such setting; it needs client: ${CLIENT_IDS.filter((other) => hasSetting(other, key)).join(' or ')}`;
    return ruleProblem('client-lacks-setting', [...at, key], cause);
  });
  return [...foreign, ...idempotenceProblems(producer, client, at), ...rangeProblems(producer, client, at)];
}

function keptBy(client: ClientId, producer: ProducerSettings): ProducerSettings {
  const foreign = foreignKeys(producer, client);
  return Object.fromEntries(
    Object.entries(producer).filter(([key]) => !foreign.includes(key)),
  ) as ProducerSettings;
}

/** Each of these bounds those after it. */
const BOUNDED = [
  'transaction.timeout.ms',
  'request.timeout.ms',
  'retry.backoff.ms',
  'linger.ms',
  'delivery.timeout.ms',
  IN_FLIGHT,
] as const;

/** Without the settings that the client lacks, and with the nearest number for each that it refuses. The guarantee stays. */
export function nearestFor(id: ClientId, written: ProducerSettings): ProducerSettings {
  const client = CLIENTS[id];
  const producer = keptBy(id, written);
  for (const key of BOUNDED) {
    const [value, range] = [producer[key], client.rangeOf(key, timeoutsOf(client, producer))];
    if (value !== undefined && range) producer[key] = Math.min(range[1], Math.max(range[0], value));
  }
  const conflicts = client.refusedWithIdempotence({ ...producer, inFlight: producer[IN_FLIGHT] });
  if (producer['enable.idempotence'] && conflicts.includes(IN_FLIGHT))
    producer[IN_FLIGHT] = MOST_IDEMPOTENT_IN_FLIGHT;
  return producer;
}

/** How long the client tries to deliver one send. KafkaJS has no such limit. */
export function deadlineMs(client: ClientId, producer: ProducerSettings): number {
  return hasSetting(client, 'delivery.timeout.ms')
    ? ownProducerSettings(CLIENTS[client], producer)['delivery.timeout.ms']
    : Number.POSITIVE_INFINITY;
}

/** The same plan on another client, as near as that takes it, and without the old one's verdict. */
export function onClient(scenario: Scenario, client: ClientId): Scenario {
  if (client === scenario.client) return scenario;
  const suited = <Written extends Settings>(settings: Written): Written => ({
    ...settings,
    producer: nearestFor(client, settings.producer),
  });
  const base = suited(scenario);
  const changes = scenario.changes.map((change) =>
    changeTo(base, suited(applyChange(scenario, change)), change.message),
  );
  const { consumer } = scenario;
  return {
    ...base,
    ...(consumer && { consumer: nearestConsumerFor(client, consumer) }),
    client,
    changes,
    expect: {},
  };
}
