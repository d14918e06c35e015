import type { Entry } from '../containers/source';
import { type Binder, type Binding, bindersOf, bindingsOf, KAFKA, keysFor, STREAM } from '../spring/bindings';
import {
  DEFAULT_ATTEMPTS,
  LISTENER_DEFAULTS,
  listenerRemarks,
  transactionNotes,
  withTransactionPrefix,
} from '../spring/clients';
import { Properties } from '../spring/properties';
import { hasChange } from '../spring/releases';
import { streamsBinder } from '../spring/streams-binder';
import { bare } from '../text';
import type { CheckOptions } from '../types';
import {
  type ConsumerDraft,
  type Dialect,
  type Draft,
  type DraftRemarks,
  frameworkDefaults,
  type Given,
} from './dialect';
import { isRandom, placeInMaps } from './keys';
import { springBoot } from './spring-boot';

const BINDER = `${KAFKA}.binder`;
const TRANSACTION = `${BINDER}.transaction`;

function prefixesOf({ properties }: Binder): Given[] {
  return properties.unlessEmpty(`${TRANSACTION}.transaction-id-prefix`, 'transactional.id');
}

/** The defaults for all bindings, then the binding's own. */
function levels(root: string, name: string | undefined, role: string): string[] {
  return [`${root}.default.${role}`, ...(name ? [`${root}.bindings.${name}.${role}`] : [])];
}

/** What the file leaves to the code. */
function doubts({ type, properties }: Binder, own: string[]): DraftRemarks['undecided'] {
  const entry = own.flatMap((prefix) => properties.root.values(`${prefix}.transaction-manager`)).at(-1);
  return [
    ...(type === null ? [{ code: 'whichBinder' } as const] : []),
    ...(entry?.value ? [{ code: 'ownTransactionManager', entry } as const] : []),
  ];
}

/** Null where a record that keeps failing is kept, or where the code decides. */
function attemptsOf({ name, binder }: Binding, application: Properties): string | null {
  const winning = (root: string, key: string, properties: Properties): string | null | undefined =>
    properties.text(...levels(root, name, 'consumer').map((prefix) => `${prefix}.${key}`));
  const [hasDeadLetters, handler] = ['enable-dlq', 'common-error-handler-bean-name'].map((key) =>
    winning(KAFKA, key, binder.properties),
  );
  const [attempts, isBatch] = ['max-attempts', 'batch-mode'].map((key) => winning(STREAM, key, application));
  const isTransactional = prefixesOf(binder).length > 0;
  if (hasDeadLetters === 'true' || handler || (isBatch === 'true' && isTransactional)) return null;
  if (isBatch === 'true' || (attempts === '1' && !isTransactional)) return DEFAULT_ATTEMPTS;
  return /^\d+$/.test(attempts ?? '') ? (attempts as string) : '3';
}

function consumerSettings({ properties }: Binder, name: string | undefined, options: CheckOptions): Given[] {
  const merged = [
    ...properties.bootConsumer(),
    ...properties.consumerMap(`${BINDER}.configuration`, `${BINDER}.consumer-properties`),
  ];
  const isOff = properties.winningText(merged, 'enable.auto.commit') === 'false';
  return [
    ...LISTENER_DEFAULTS,
    ...merged,
    // The binder drops auto-commit from all but the binding's own map.
    ...(isOff ? [] : frameworkDefaults({ 'enable.auto.commit': 'false' })),
    ...(hasChange(options, 'listenerAckMode')
      ? properties.unlessEmpty('spring.kafka.listener.ack-mode', 'ack-mode')
      : []),
    ...levels(KAFKA, name, 'consumer').flatMap((prefix) => [
      ...properties.consumerMap(`${prefix}.configuration`),
      // Releases before 4.0 also have this switch for it.
      ...(properties.text(`${prefix}.auto-commit-offset`) === 'false'
        ? frameworkDefaults({ 'ack-mode': 'manual' })
        : []),
      ...properties.unlessEmpty(`${prefix}.ack-mode`, 'ack-mode'),
    ]),
  ];
}

function consumerOf(
  binding: Binding,
  application: Properties,
  anchor: Entry,
  options: CheckOptions,
): ConsumerDraft {
  const { name, binder } = binding;
  const hasGroup =
    application.text(`${STREAM}.default.group`, `${STREAM}.bindings.${name}.group`) !== undefined;
  const given = [
    ...frameworkDefaults({
      'auto.offset.reset': hasGroup ? 'earliest' : 'latest',
      'auto.commit.interval.ms': '100',
    }),
    ...consumerSettings(binder, name, options),
    ...levels(KAFKA, name, 'consumer')
      .flatMap((prefix) => binder.properties.unlessEmpty(`${prefix}.start-offset`, 'auto.offset.reset'))
      .map((each) => ({ ...each, translate: bare })),
  ];
  const ownMaps = levels(KAFKA, name, 'consumer').map((prefix) => `${prefix}.configuration`);
  return {
    hasNoLastingGroup:
      isRandom(application.root.values(`${STREAM}.bindings.${name}.group`)) ||
      (!hasGroup && !binder.properties.root.map(...ownMaps).some(({ rest }) => rest === 'group.id')),
    dialect: 'cloud-stream',
    name,
    client: 'java',
    given: [...prefixesOf(binder), ...given],
    undecided: doubts(binder, levels(KAFKA, name, 'consumer')),
    ...listenerRemarks(binder.properties, given, attemptsOf(binding, application)),
    anchor,
    // The binder drops some keys from all maps but the binding's own.
    place: placeInMaps('', `${levels(KAFKA, name, 'consumer').at(-1)}.configuration`),
  };
}

function producerMaps(own: string[]): string[] {
  return [
    `${BINDER}.configuration`,
    `${BINDER}.producer-properties`,
    ...own.map((prefix) => `${prefix}.configuration`),
  ];
}

/** In the order of BindingUtils.createProducerConfigs. */
function producerSettings(binder: Binder, own: string[], options: CheckOptions): Given[] {
  const { properties } = binder;
  const given = [
    ...frameworkDefaults({ acks: hasChange(options, 'acksAll') ? 'all' : '1', 'linger.ms': '0' }),
    ...properties.typed(`${BINDER}.required-acks`, 'acks'),
    ...own.flatMap((prefix) => properties.unlessEmpty(`${prefix}.batch-timeout`, 'linger.ms')),
    ...properties.bootProducer(),
    ...properties.producerMap(...producerMaps(own)),
  ];
  return withTransactionPrefix(given, prefixesOf(binder));
}

/** `path` precedes each key. */
function placeIn(path: string[], producer: string, consumer: string): Draft['place'] {
  return (setting, value) => {
    const place =
      setting === 'transactional.id'
        ? { path: TRANSACTION.split('.'), key: 'transaction-id-prefix', value: `${value}-` }
        : placeInMaps(producer, consumer)(setting, value);
    return { ...place, path: [...path, ...place.path] };
  };
}

type Output = Pick<Binding, 'binder'> & Partial<Binding>;
type Input = Binding & { draft: ConsumerDraft };

function producerOf(
  { name, binder }: Output,
  input: Input | undefined,
  anchor: Entry,
  options: CheckOptions,
): Draft {
  const { properties } = binder;
  const isManaged = prefixesOf(binder).length > 0;
  const ownLevels = levels(KAFKA, name, 'producer');
  // A transactional binder has one producer for all bindings, and ignores their own settings.
  const own = isManaged ? [`${TRANSACTION}.producer`] : ownLevels;
  const given = producerSettings(binder, own, options);
  const isSameBinder = input?.binder.name === binder.name;
  const names = [name, isSameBinder ? input?.name : undefined].filter((each) => each !== undefined);
  const allowing = ownLevels.map((prefix) => `${prefix}.allow-non-transactional`);
  // A variable's underscore is a dot, so it cannot stand for the dash in a map's name.
  const mapOf = (role: string): string => `${BINDER}.${role}${anchor.variable ? '' : '-'}properties`;
  return {
    dialect: 'cloud-stream',
    name,
    client: 'java',
    given: [...given, ...consumerSettings(input?.binder ?? binder, input?.name, options)],
    hasConsumer: input !== undefined,
    input: input?.name,
    offsetsInTransaction: isManaged && isSameBinder,
    undecided: doubts(binder, ownLevels),
    notes: transactionNotes(properties, given, isManaged || !input, allowing),
    scope: [
      ...properties.root
        .at('spring.kafka')
        .entries.filter(({ key }) => !/\.(streams|admin|retry)\./.test(key)),
      ...keysFor(binder, KAFKA, names),
      ...names.flatMap((each) => properties.root.at(`${STREAM}.bindings.${each}`).entries),
    ],
    passedOn: properties.passedOn(producerMaps(own)),
    anchor: (binder.path.length > 0 && properties.root.entries.at(-1)) || anchor,
    place: placeIn(binder.path, mapOf('producer'), mapOf('consumer')),
    placeAlone: placeIn(
      name && !isManaged ? [] : binder.path,
      `${own.at(-1)}.configuration`,
      `${levels(KAFKA, input?.name, 'consumer').at(-1)}.configuration`,
    ),
  };
}

export const cloudStream: Dialect = (source, options) => {
  const application = new Properties(source, options);
  const stream = application.root.at(STREAM);
  const anchor = stream.at('kafka').entries.at(-1) ?? stream.entries.at(-1);
  if (!anchor) return null;
  const bindings = bindingsOf(application);
  const ofStreams = bindings.filter(({ binder }) => binder.type === 'streams');
  const processors = streamsBinder(application, ofStreams);
  const channels = bindings.filter(({ binder }) => binder.type === 'kafka' || binder.type === null);
  const inputs = channels
    .filter(({ isInput }) => isInput)
    .map((binding) => ({ ...binding, draft: consumerOf(binding, application, anchor, options) }));
  const outputs: Output[] = channels.filter(({ isInput }) => !isInput);
  const binder = bindersOf(application)();
  // StreamBridge sends without a binding in the file.
  const sendsUnbound =
    (inputs.length === 0 && processors.length === 0 && bindings.length === 0) ||
    (inputs.length > 0 &&
      producerSettings(binder, levels(KAFKA, undefined, 'producer'), options).some(({ entry }) => entry));
  if (outputs.length === 0 && sendsUnbound && binder.type !== 'other') outputs.push({ binder });
  const producers = outputs.map((output) =>
    producerOf(output, inputs.find(({ owner }) => owner === output.owner) ?? inputs[0], anchor, options),
  );
  if (producers.length + inputs.length + processors.length === 0) return null;
  // Boot's own KafkaTemplate can be used beside the bindings, and takes none of the binder's keys.
  const template = application.root.at('spring.kafka.template').isEmpty ? null : springBoot(source, options);
  return {
    producers: [...producers, ...[...processors, template].flatMap((reading) => reading?.producers ?? [])],
    consumers: [...inputs.map(({ draft }) => draft), ...processors.flatMap(({ consumers }) => consumers)],
  };
};
