import type { Entry } from '../containers/source';
import { namesUnder } from '../dialects/keys';
import { bare } from '../text';
import type { Properties } from './properties';
import { Section } from './section';

export const STREAM = 'spring.cloud.stream';
export const KAFKA = `${STREAM}.kafka`;
export const STREAMS = `${KAFKA}.streams`;

export interface Binder {
  /** Null where the file leaves open which binder it is. */
  type: 'kafka' | 'streams' | 'other' | null;
  name?: string;
  /** The application's keys, overlaid by those of the binder's `environment`. */
  properties: Properties;
  /** What precedes a key that is meant for this binder alone. */
  path: string[];
}

export interface Binding {
  name: string;
  isInput: boolean;
  /** The function that it feeds, or that feeds it. */
  owner?: string;
  binder: Binder;
}

const TYPES = /^(kafka|kstream|ktable|globalktable|rabbit|pubsub|kinesis|solace|pulsar|rocketmq)$/;
const FUNCTIONAL = /^(.+)-(in|out)-\d+$/;
/** Both Kafka binders take their connection from these, so they do not show which one is in use. */
const CONNECTION = /^(brokers|defaultbrokerport|jaas|configuration|autocreatetopics|replicationfactor)$/;

function typeNamed(type: string): Binder['type'] {
  if (/^(kstream|ktable|globalktable)$/.test(type)) return 'streams';
  // The reactive binder's rules are not modelled.
  return type === 'kafka' ? type : /kafka/i.test(type) ? null : 'other';
}

function declaredBinder(application: Properties, name: string): Binder {
  const prefix = `${STREAM}.binders.${name}`;
  const environment = application.root.at(`${prefix}.environment`);
  const isInheriting = application.isOn(`${prefix}.inherit-environment`, true);
  const type = TYPES.test(name) ? name : application.text(`${prefix}.type`);
  // Such a binder has a context of its own, which lacks Boot's relaxed way of filling placeholders.
  const inherited =
    isInheriting && !environment.isEmpty
      ? application.root.entries.map((entry) => ({ ...entry, exactNames: true }))
      : [];
  const root = Section.of(inherited).overlaidBy(environment);
  return {
    name,
    type: type ? typeNamed(type) : null,
    properties: environment.isEmpty ? application : application.within(root),
    path: environment.isEmpty ? [] : `${prefix}.environment`.split('.'),
  };
}

/** The binder of each name, and the one that serves a binding which names none (DefaultBinderFactory). */
export function bindersOf(application: Properties): (name?: string | null) => Binder {
  const stream = application.root.at(STREAM);
  const declared = stream
    .at('binders')
    .names()
    .map((name) => declaredBinder(application, name));
  const candidates = declared.filter(
    ({ name, type }) =>
      type !== 'streams' && application.isOn(`${STREAM}.binders.${name}.default-candidate`, true),
  );
  const undeclared = (type: Binder['type']): Binder => ({ type, properties: application, path: [] });
  const isElsewhere =
    stream.at('kafka').isEmpty &&
    application.root.entries.some(({ key }) => /rabbit|pubsub|kinesis|solace|pulsar|rocketmq/i.test(key));
  const unnamed = (): Binder => {
    if (candidates.length > 0) return candidates.length === 1 ? (candidates[0] as Binder) : undeclared(null);
    if (!isElsewhere) return undeclared('kafka');
    // Boot's Kafka keys may serve a KafkaTemplate beside another broker's binder.
    const isCertain = application.root.at('spring.kafka').isEmpty || !stream.at('rabbit').isEmpty;
    return undeclared(isCertain ? 'other' : null);
  };
  return (name = application.text(`${STREAM}.default-binder`)) => {
    if (name === undefined) return unnamed();
    const found = declared.find((binder) => binder.name === name);
    if (found || name === null) return found ?? undeclared(null);
    return undeclared(
      TYPES.test(name) && (name !== 'kafka' || candidates.length === 0) ? typeNamed(name) : null,
    );
  };
}

function bindingNames(application: Properties): string[] {
  const names = [STREAM, KAFKA, STREAMS].flatMap((root) => {
    const bindings = application.root.at(`${root}.bindings`);
    const variables = bindings.entries.filter(({ variable }) => variable);
    return variables.length === bindings.entries.length
      ? namesUnder(variables, `${root}.bindings`)
      : bindings.names();
  });
  return names.filter((name, index) => names.findIndex((other) => bare(other) === bare(name)) === index);
}

/** Which functions are written with Kafka Streams is settled by their code; the keys only give signs. */
function withStreamsBinder(bindings: Binding[], application: Properties): Binding[] {
  const { root } = application;
  if (root.at(STREAMS).isEmpty) return bindings;
  const siblingsOf = (binding: Binding): Binding[] =>
    bindings.filter(
      (other) => other === binding || (binding.owner !== undefined && other.owner === binding.owner),
    );
  const hasKeys = (binding: Binding, prefix: string): boolean =>
    siblingsOf(binding).some(({ name }) => !root.at(`${prefix}.bindings.${name}`).isEmpty);
  const signed = (binding: Binding): Binder['type'] | undefined => {
    if (application.text(`${STREAM}.bindings.${binding.name}.binder`) !== undefined)
      return binding.binder.type;
    if (hasKeys(binding, STREAMS) || !root.at(`${STREAMS}.binder.functions.${binding.owner}`).isEmpty)
      return 'streams';
    // A Streams function always has an input.
    const isSupplier = binding.owner !== undefined && !siblingsOf(binding).some(({ isInput }) => isInput);
    return hasKeys(binding, KAFKA) || (isSupplier && bindings.some(({ isInput }) => isInput))
      ? binding.binder.type
      : undefined;
  };
  const types = bindings.map(signed);
  const open = new Set(bindings.filter((_, index) => types[index] === undefined).map(({ owner }) => owner));
  const binderKeys = root.at(`${KAFKA}.binder`).names();
  const hasChannels = types.includes('kafka') || binderKeys.some((name) => !CONNECTION.test(bare(name)));
  const rest = !hasChannels || (open.size === 1 && !types.includes('streams')) ? 'streams' : null;
  return bindings.map((binding, index) => {
    const type = types[index] === undefined ? rest : types[index];
    return { ...binding, binder: { ...binding.binder, type } };
  });
}

export function bindingsOf(application: Properties): Binding[] {
  const binderNamed = bindersOf(application);
  const aliases = application.root.map(`${STREAM}.function.bindings`);
  const bindings = bindingNames(application).map((name): Binding => {
    const functional = aliases.findLast(({ entry }) => entry.value === name)?.rest ?? name;
    const [, owner, direction] = FUNCTIONAL.exec(functional) ?? [];
    const has = (key: string): boolean =>
      [STREAM, KAFKA, STREAMS].some(
        (root) => !application.root.at(`${root}.bindings.${name}.${key}`).isEmpty,
      );
    const isInput = direction
      ? direction === 'in'
      : !has('producer') && (/input/i.test(name) || has('consumer') || has('group'));
    const binder = application.text(`${STREAM}.default.binder`, `${STREAM}.bindings.${name}.binder`);
    return { name, isInput, owner, binder: binderNamed(binder) };
  });
  return withStreamsBinder(bindings, application);
}

/** The binder's keys below `prefix`, without those of other bindings. */
export function keysFor({ properties: { root } }: Binder, prefix: string, bindings: string[]): Entry[] {
  const [own, all] = [root.at(prefix), root.at(`${prefix}.bindings`)];
  const foreign = new Set([...all.entries, ...own.at('streams').entries]);
  return [
    ...own.entries.filter((entry) => !foreign.has(entry)),
    ...bindings.flatMap((name) => all.at(name).entries),
  ];
}
