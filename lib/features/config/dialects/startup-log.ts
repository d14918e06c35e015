import { isAtLeast } from '../clients/client';
import { hasIdempotenceBug } from '../clients/java';
import type { Entry } from '../containers/source';
import { IN_FLIGHT, type SettingName, type UnknownCode } from '../types';
import { type ConsumerDraft, type Dialect, type Draft, type Given, remarkOn, winnerOf } from './dialect';
import { consumerKeys, producerKeys } from './keys';

/** Before 3.0 these are printed as they are by default, though idempotence or a transaction then raises them. */
const OLD_DEFAULTS: Partial<Record<SettingName, string>> = { acks: '1', 'enable.idempotence': 'false' };

/** A log prints defaults like any other value, yet the client treats these differently when they are written. */
function isDefault({ name, value }: Given, version?: string): boolean {
  if (name === 'delivery.timeout.ms') return value === '120000';
  if (!version || isAtLeast(version, '3.0.0')) return false;
  return (
    OLD_DEFAULTS[name] === value || (name === 'retries' && value === '0' && !isAtLeast(version, '2.1.0'))
  );
}

const place: Draft['place'] = (key, value) => ({ path: [], key, value });

type Printed = Pick<Draft, 'given' | 'undecided'>;

/** What the printed values leave open about idempotence. */
function readingOf(given: Given[], version?: string): Printed {
  const find = (name: SettingName): Given | undefined => given.find((each) => each.name === name);
  const [acks, idempotence] = [find('acks'), find('enable.idempotence')];
  const waitsForAll = /^(all|-1)$/.test(acks?.value ?? '');
  const isTransactional = (find('transactional.id')?.value ?? 'null') !== 'null';
  const isOn = idempotence?.value === 'true';
  const conflicts = !waitsForAll || find('retries')?.value === '0' || Number(find(IN_FLIGHT)?.value) > 5;
  const doubt = (code: UnknownCode): Printed => ({
    given,
    undecided: [{ code, entry: idempotence?.entry, key: 'enable.idempotence', detail: version }],
  });
  if (!acks || (waitsForAll && !idempotence)) return doubt('logCutShort');
  if (!version)
    return (isOn && conflicts) || (isTransactional && !isOn) ? doubt('logWithoutVersion') : { given };
  if (!hasIdempotenceBug(version) || !isOn || isTransactional) return { given };
  // These releases print true for a default that they do not apply. Had it been written, a conflict would have stopped them.
  return conflicts ? { given: given.filter((each) => each !== idempotence) } : doubt('logHidesIdempotence');
}

function printedConsumer(entries: Entry[]): Omit<ConsumerDraft, 'dialect' | 'client'> {
  const given = consumerKeys(entries, 'consumer');
  const isBrokerTimed = /^consumer$/i.test(winnerOf(given, 'group.protocol')?.value ?? '');
  const noGroup = entries.find(({ key, value }) => key === 'consumer.group.id' && /^(null)?$/.test(value));
  return {
    // It prints these defaults even where it would refuse them as settings.
    given: given.filter(({ name }) => !(isBrokerTimed && /^(session|heartbeat)/.test(name))),
    undecided: remarkOn('noGroup', noGroup),
    anchor: entries[0],
    place,
  };
}

export const startupLog: Dialect = (
  { syntax, roles, entries, neighbour, version: printed },
  { clientVersion },
) => {
  if (syntax !== 'log') return null;
  const [role] = roles ?? [];
  const name = entries.find(({ key }) => key === `${role}.client.id`)?.value || undefined;
  const common = { dialect: 'startup-log', name, client: 'java' } as const;
  if (role === 'consumer') return { producers: [], consumers: [{ ...common, ...printedConsumer(entries) }] };
  const [anchor] = entries;
  if (!anchor) return { producers: [], consumers: [] };
  const version = clientVersion ?? printed;
  const printedValues = producerKeys(entries, 'producer').map(
    (each): Given => (isDefault(each, version) ? { ...each, origin: 'client-default' } : each),
  );
  const { given, undecided } = readingOf(printedValues, version);
  const producer: Draft = {
    ...common,
    given: [...given, ...consumerKeys(neighbour ?? [], 'consumer')],
    undecided,
    hasConsumer: neighbour !== undefined,
    scope: [],
    anchor,
    place,
  };
  return { producers: [producer], consumers: [] };
};
