import type { Entry } from '../containers/source';
import {
  type Dialect,
  type Draft,
  type DropEmpty,
  emptyAsUnset,
  frameworkDefaults,
  type Given,
  type Place,
} from './dialect';
import { consumerKeys, entriesUnder, isConsumerSetting, namesUnder, producerKeys, typed } from './keys';
import { bootConsumer, bootProducer, withTransactionPrefix } from './spring-boot';

const ROOT = 'spring.cloud.stream';
const KAFKA = `${ROOT}.kafka`;
const BINDER = `${KAFKA}.binder`;
const TRANSACTION = `${BINDER}.transaction`;

function directionOf(entries: Entry[], binding: string): 'in' | 'out' {
  const has = (key: string): boolean =>
    [ROOT, KAFKA].some((root) =>
      entriesUnder(entries, `${root}.bindings.${binding}`).some((entry) =>
        entry.key.split('.').includes(key),
      ),
    );
  if (/-out-\d+$/.test(binding) || has('producer')) return 'out';
  return /-in-\d+$|input/i.test(binding) || has('consumer') || has('group') ? 'in' : 'out';
}

function consumerOf(entries: Entry[], binding = ''): Given[] {
  const own = [`${KAFKA}.default.consumer`, `${KAFKA}.bindings.${binding}.consumer`];
  return [
    ...bootConsumer(entries),
    ...consumerKeys(entries, `${BINDER}.configuration`),
    ...consumerKeys(entries, `${BINDER}.consumer-properties`),
    ...own.flatMap((prefix) => [
      ...consumerKeys(entries, `${prefix}.configuration`),
      ...typed(entries, prefix, 'ack-mode', 'ack-mode'),
    ]),
  ];
}

/** A transactional binder has one producer for all bindings, and ignores their own settings. */
function producerOf(entries: Entry[], binding: string | undefined, dropEmpty: DropEmpty): Given[] {
  const prefixes = dropEmpty(typed(entries, TRANSACTION, 'transaction-id-prefix', 'transactional.id'));
  const own =
    prefixes.length > 0
      ? [`${TRANSACTION}.producer`]
      : [`${KAFKA}.default.producer`, `${KAFKA}.bindings.${binding}.producer`];
  const given = [
    ...frameworkDefaults({ acks: '1', 'linger.ms': '0' }),
    ...typed(entries, BINDER, 'required-acks', 'acks'),
    ...bootProducer(entries, dropEmpty),
    ...producerKeys(entries, `${BINDER}.configuration`),
    ...producerKeys(entries, `${BINDER}.producer-properties`),
    ...own.flatMap((prefix) => producerKeys(entries, `${prefix}.configuration`)),
  ];
  return withTransactionPrefix(given, prefixes);
}

/** A named binder holds the same keys once more, below its `environment`. */
function unwrapped(entries: Entry[]): Entry[] {
  const wrapper = /^spring\.cloud\.stream\.binders\.[^.]+\.environment\./;
  const inner = entries.filter(({ key }) => wrapper.test(key));
  return [...entries, ...inner.map((entry) => ({ ...entry, key: entry.key.replace(wrapper, '') }))];
}

export const cloudStream: Dialect = (source, options) => {
  const dropEmpty = emptyAsUnset(source, options);
  const entries = unwrapped(source.entries);
  const streams = new Set(entriesUnder(entries, `${KAFKA}.streams`));
  const all = entriesUnder(entries, ROOT).filter((entry) => !streams.has(entry));
  const kafka = [...entriesUnder(entries, 'spring.kafka'), ...entriesUnder(all, KAFKA)];
  const anchor = kafka.at(-1) ?? all.at(-1);
  const isOtherBinder =
    kafka.length === 0 && entries.some(({ key, value }) => /rabbit|pubsub|kinesis|solace/i.test(key + value));
  if (
    all.length === 0 ||
    !anchor ||
    isOtherBinder ||
    (streams.size > 0 && entriesUnder(all, KAFKA).length === 0)
  )
    return null;
  const bindings = [...new Set([ROOT, KAFKA].flatMap((root) => namesUnder(all, `${root}.bindings`)))];
  const inputs = bindings.filter((binding) => directionOf(all, binding) === 'in');
  const outputs = bindings.filter((binding) => !inputs.includes(binding));
  const hasConsumer = inputs.length > 0;
  // StreamBridge sends without a binding in the file.
  const sendsUnbound = !hasConsumer || producerOf(entries, undefined, dropEmpty).some(({ entry }) => entry);
  const producers = (outputs.length > 0 || !sendsUnbound ? outputs : [undefined]).map((name): Draft => {
    const others = bindings.filter((binding) => binding !== name && binding !== inputs[0]);
    const foreign = new Set(
      others.flatMap((binding) =>
        [ROOT, KAFKA].flatMap((root) => entriesUnder(all, `${root}.bindings.${binding}`)),
      ),
    );
    return {
      dialect: 'cloud-stream',
      name,
      client: 'java',
      given: [...producerOf(entries, name, dropEmpty), ...consumerOf(entries, inputs[0])],
      hasConsumer,
      scope: [...new Set([...kafka, ...entriesUnder(all, `${ROOT}.bindings`)])].filter(
        (entry) => !foreign.has(entry),
      ),
      anchor,
      place(setting, value): Place {
        if (setting === 'transactional.id')
          return { path: TRANSACTION.split('.'), key: 'transaction-id-prefix', value: `${value}-` };
        const map = isConsumerSetting(setting) ? 'consumer-properties' : 'producer-properties';
        return { path: [...BINDER.split('.'), map], key: setting, value };
      },
    };
  });
  return { producers, hasConsumer };
};
