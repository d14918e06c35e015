import { CLIENT_RULES } from './clients';
import { KEY_LISTS, librdkafkaKey } from './clients/keys';
import type { Entry } from './containers/source';
import type { ClientDraft, Draft, DraftRemark, DraftRemarks } from './dialects/dialect';
import { remarkOn, winnerOf } from './dialects/dialect';
import type { Resolved } from './placeholders';
import { type Client, PRODUCER_SETTINGS, type RefusalCode } from './types';

/** Keys that a binding or a schema registry's client takes out first, and those that librdkafka does not list. */
const NOT_FOR_LIBRDKAFKA =
  /^(go|dotnet|schema\.registry|basic\.auth|bearer\.auth|test\.mock|client\.software|default\.topic)\./;
const LIBRDKAFKA_WORDS = new Set(Object.keys(KEY_LISTS.librdkafka.keys).map((key) => key.split('.')[0]));
const SERIALIZER = /(key|value)[._-]?serializer$/i;
const DESERIALIZER_CLASS = /^(org\.apache\.kafka|org\.springframework|io\.confluent)\.[\w.]+Deserializer$/;

/** librdkafka stops at a key that it does not know, where the other clients pass over it. */
function isForeign(key: string): boolean {
  return !librdkafkaKey(key) && !NOT_FOR_LIBRDKAFKA.test(key);
}

/** A key such as `topic` or `database.url` may be the application's, which takes it out of the file first. */
function looksLikeClientKey(key: string): boolean {
  const [first, second] = key.split('.');
  return (
    second !== undefined &&
    (first !== 'topic' || librdkafkaKey(key.slice('topic.'.length)) !== null) &&
    (LIBRDKAFKA_WORDS.has(first) || key in KEY_LISTS.java.producer || first === 'min')
  );
}

function foreignAmong(
  passed: (readonly [string, Entry])[],
): Required<Pick<DraftRemarks, 'refusals' | 'undecided'>> {
  const foreign = passed.filter(([key]) => isForeign(key));
  return {
    refusals: foreign
      .filter(([key]) => looksLikeClientKey(key))
      .map(([, entry]) => ({ code: 'unknownProperty', entry })),
    undecided: remarkOn('foreignKey', foreign.find(([key]) => !looksLikeClientKey(key))?.[1]),
  };
}

/** Of the last `key` for keys and the last for values, those that name a `wrong` class. */
function wrongClasses(
  scope: Entry[],
  key: RegExp,
  wrong: RegExp,
  resolve: (entry: Entry) => Resolved,
): Entry[] {
  const written = scope.filter((entry) => key.test(entry.key));
  const winners = new Map(written.map((entry) => [key.exec(entry.key)?.[1]?.toLowerCase(), entry]));
  return [...winners.values()].filter((entry) => wrong.test(resolve(entry).value));
}

function wrongSerializers({ scope }: Draft, resolve: (entry: Entry) => Resolved): DraftRemark<RefusalCode>[] {
  const own = scope.filter(({ key }) => !/consumer|incoming/i.test(key));
  return wrongClasses(own, SERIALIZER, DESERIALIZER_CLASS, resolve).map((entry) => ({
    code: 'notASerializer',
    entry,
  }));
}

function acksAsNumber({ given }: Draft): DraftRemark<RefusalCode>[] {
  const entry = winnerOf(given, 'acks')?.entry;
  return entry?.isNumber ? [{ code: 'acksNotText', entry, key: 'acks' }] : [];
}

/** The keys that decide no guarantee, yet can keep the client from starting. */
export function otherKeyRemarks(
  draft: Draft,
  client: Client,
  resolve: (entry: Entry) => Resolved,
): Required<Pick<DraftRemarks, 'refusals' | 'undecided'>> {
  // The client's rules read the producer's winning settings themselves.
  const read = new Set([...PRODUCER_SETTINGS, ...CLIENT_RULES[client].ownSettings]);
  const given = draft.given.filter(({ name }) => read.has(name));
  const settings = new Set(new Map(given.map(({ name, entry }) => [name, entry])).values());
  const pairs = (draft.passedOn ?? []).map(({ rest, entry }) => [rest, entry] as const);
  // librdkafka is given one key after the other, and Java only the last value of each.
  const passed = client === 'librdkafka' ? pairs : [...new Map(pairs)];
  const foreign = foreignAmong(client === 'librdkafka' ? passed : []);
  const unreadable = passed.filter(([key, entry]) => {
    if (settings.has(entry)) return false;
    const { value, missing } = resolve(entry);
    return !missing && CLIENT_RULES[client].read(key, value) === null;
  });
  return {
    refusals: [
      ...foreign.refusals,
      ...unreadable.map(([, entry]) => ({ code: 'badOtherValue' as const, entry })),
      ...(client === 'java' ? [...wrongSerializers(draft, resolve), ...acksAsNumber(draft)] : []),
    ],
    undecided: foreign.undecided,
  };
}

const DESERIALIZER = /(key|value)[._-]?deserializer$/i;
const SERIALIZER_CLASS = /^(org\.apache\.kafka|org\.springframework|io\.confluent)\.[\w.]+Serializer$/;

/** The same for a consumer. Java passes over a key that it does not know. */
export function otherConsumerKeyRemarks(
  { client, passedOn = [], scope = [] }: ClientDraft,
  resolve: (entry: Entry) => Resolved,
): Required<Pick<DraftRemarks, 'refusals' | 'undecided'>> {
  if (client === 'librdkafka') return foreignAmong(passedOn.map(({ rest, entry }) => [rest, entry]));
  const wrong = client === 'java' ? wrongClasses(scope, DESERIALIZER, SERIALIZER_CLASS, resolve) : [];
  return { refusals: wrong.map((entry) => ({ code: 'notADeserializer', entry })), undecided: [] };
}
