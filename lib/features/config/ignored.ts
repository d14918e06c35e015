import { distance } from 'fastest-levenshtein';
import type { Entry, Role } from './containers/source';
import type { ConsumerDraft, Unread } from './dialects/dialect';
import { isConsumerSetting } from './dialects/keys';
import { knownKeyAtEnd } from './dialects/spellings';
import { bare, lineAt } from './text';
import { CONSUMER_SETTINGS, IN_FLIGHT, PRODUCER_SETTINGS, type SettingName } from './types';

const MOST_LISTED = 100;
const SETTINGS: Record<Role, readonly SettingName[]> = {
  producer: PRODUCER_SETTINGS,
  consumer: CONSUMER_SETTINGS,
};
const OFTEN_MISSPELT: Record<Role, SettingName[]> = {
  producer: ['enable.idempotence', 'transactional.id', IN_FLIGHT, 'delivery.timeout.ms'],
  consumer: ['enable.auto.commit', 'auto.offset.reset', 'isolation.level', 'max.poll.records'],
};

/** Levels below which a setting is plainly meant for the client, unlike `schema.registry.request.timeout.ms`. */
const CLIENT_LEVEL =
  /^(|kafka|producers?|consumers?|properties|props|config(uration)?|override|\w*producerproperties|streams|binder|listener)$/;

function meantBy({ key }: Entry, draft: ConsumerDraft, role: Role): SettingName | undefined {
  const found = knownKeyAtEnd(key);
  if (found) {
    const name = SETTINGS[role].find((each) => each === found.name);
    const level = bare(found.prefix.split('.').at(-1) ?? '');
    return name &&
      (CLIENT_LEVEL.test(level) || bare(draft.place?.(name, '').path.join() ?? '').includes(level))
      ? name
      : undefined;
  }
  if (role === 'producer' && /(^|\.)ack$/.test(key)) return 'acks';
  return OFTEN_MISSPELT[role].find((name) => {
    const wanted = bare(name);
    return [-1, 0, 1].some((more) => distance(bare(key).slice(-wanted.length - more), wanted) <= 2);
  });
}

function unreadKey(draft: ConsumerDraft, entry: Entry, role: Role): Unread[] {
  if (role === 'producer' && /(mininsyncreplicas|uncleanleaderelectionenable)$/.test(bare(entry.key))) {
    return /topic/i.test(entry.key) ? [] : [{ code: 'topicSetting', entry }];
  }
  const name = meantBy(entry, draft, role);
  if (!name || !draft.place) return [];
  // Only librdkafka has it, so there is no right place for it elsewhere.
  if (name === 'enable.auto.offset.store' && draft.client !== 'librdkafka') return [];
  const isConsumers = /consumer|listener/i.test(entry.key);
  if (isConsumers && /^(retr|request)/.test(name)) return [];
  const { path, key } = draft.place(name, '');
  const proper = [...path, key].join('.');
  return proper === entry.key ? [] : [{ code: 'notRead', entry, detail: proper }];
}

/** The keys that look as if they decided something, and do not. */
export function ignoredKeys(draft: ConsumerDraft, text: string, role: Role): Unread[] {
  const known = new Set([...draft.given, ...(draft.unread ?? [])].map(({ entry }) => entry?.at));
  const winners = new Map(draft.given.map((given) => [given.name, given]));
  const winning = new Set([...winners.values()].map(({ entry }) => entry));
  const overridden = draft.given.slice(-MOST_LISTED).flatMap(({ name, value, entry }): Unread[] => {
    const winner = winners.get(name);
    // Each of KafkaJS's sends keeps its own acks.
    const standsAlone = draft.dialect === 'kafkajs' && name === 'acks';
    if (isConsumerSetting(name) !== (role === 'consumer')) return [];
    if (!entry || winning.has(entry) || winner?.value === value || standsAlone) return [];
    if (!winner?.entry) return [{ code: 'forced', entry, detail: winner?.value }];
    return [{ code: 'overridden', entry, detail: String(lineAt(text, winner.entry.at)) }];
  });
  const unread = (draft.scope ?? [])
    .filter(({ at }) => !known.has(at))
    .flatMap((entry) => unreadKey(draft, entry, role));
  return [...(draft.unread ?? []), ...unread, ...overridden].slice(0, MOST_LISTED);
}
