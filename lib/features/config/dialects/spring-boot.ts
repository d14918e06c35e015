import type { Role } from '../containers/source';
import {
  DEFAULT_ATTEMPTS,
  LISTENER_DEFAULTS,
  listenerRemarks,
  transactionNotes,
  withTransactionPrefix,
} from '../spring/clients';
import { Properties } from '../spring/properties';
import type { SettingName } from '../types';
import type { ConsumerDraft, Dialect, Draft, Given, Place } from './dialect';
import { isRandom, placeInMaps } from './keys';

const KAFKA = 'spring.kafka';
const PRODUCER = `${KAFKA}.producer`;
const CONSUMER = `${KAFKA}.consumer`;

function place(name: SettingName, value: string): Place {
  if (name === 'transactional.id')
    return { path: PRODUCER.split('.'), key: 'transaction-id-prefix', value: `${value}-` };
  if (/^(isolation\.level|auto\.offset\.reset|enable\.auto\.commit|max\.poll\.records)$/.test(name))
    return { path: CONSUMER.split('.'), key: name.replaceAll('.', '-'), value };
  return placeInMaps(`${PRODUCER}.properties`, `${CONSUMER}.properties`)(name, value);
}

function listenerOf(properties: Properties, prefixes: Given[]): ConsumerDraft {
  const given = [
    ...prefixes,
    ...LISTENER_DEFAULTS,
    ...properties.bootConsumer(),
    ...properties.unlessEmpty(`${KAFKA}.listener.ack-mode`, 'ack-mode'),
  ];
  // A retry topic ends in a dead-letter topic, and a batch that is rolled back is tried without end.
  const isKept =
    properties.isOn(`${KAFKA}.retry.topic.enabled`) ||
    (prefixes.length > 0 && /^batch$/i.test(properties.text(`${KAFKA}.listener.type`) ?? ''));
  const remarks = listenerRemarks(properties, given, isKept ? null : DEFAULT_ATTEMPTS);
  const hasNoLastingGroup = isRandom(properties.root.values(`${CONSUMER}.group-id`));
  return { dialect: 'spring-boot', client: 'java', given, hasNoLastingGroup, ...remarks };
}

export const springBoot: Dialect = (source, options) => {
  const properties = new Properties(source, options);
  const kafka = properties.root.at(KAFKA);
  const [first] = kafka.entries;
  if (!first) return null;
  const has = (part: string): boolean => !kafka.at(part).isEmpty;
  const prefixes = properties.typed(`${PRODUCER}.transaction-id-prefix`, 'transactional.id');
  const isManaged = prefixes.length > 0;
  const given = withTransactionPrefix(properties.bootProducer(), prefixes);
  const listener = listenerOf(properties, prefixes);
  const isUsed = (role: Role): boolean => has(role) || (options.injected?.includes(role) ?? false);
  const hasConsumer = isUsed('consumer') || has('listener');
  const consumers = hasConsumer
    ? [
        {
          ...listener,
          scope: [...kafka.at('consumer').entries, ...kafka.at('listener').entries],
          anchor: kafka.at('consumer').entries.at(-1) ?? first,
          place,
        },
      ]
    : [];
  const hasSharedSetting = given.some(({ name }) =>
    /^(acks|enable\.idempotence|transactional\.id)$/.test(name),
  );
  if (!isUsed('producer') && !has('template') && (has('streams') || (hasConsumer && !hasSharedSetting)))
    return { producers: [], consumers };
  const foreign = new Set(['streams', 'admin', 'retry'].flatMap((part) => kafka.at(part).entries));
  const producer: Draft = {
    dialect: 'spring-boot',
    client: 'java',
    given: [...given, ...listener.given.filter((each) => !prefixes.includes(each))],
    hasConsumer,
    offsetsInTransaction: isManaged,
    // A container that does not start takes the whole application down.
    refusals: hasConsumer ? listener.refusals : [],
    notes: transactionNotes(properties, given, isManaged, [`${KAFKA}.template.allow-non-transactional`]),
    scope: kafka.entries.filter((entry) => !foreign.has(entry)),
    passedOn: properties.passedOn(),
    anchor: kafka.at('producer').entries.at(-1) ?? first,
    place,
  };
  return { producers: [producer], consumers };
};
