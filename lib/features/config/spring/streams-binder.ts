import type { Entry } from '../containers/source';
import type { Draft, Given, Reading } from '../dialects/dialect';
import { winnerOf } from '../dialects/dialect';
import { skipNotes, streamsReading } from '../dialects/streams';
import { type Binding, STREAM, STREAMS } from './bindings';
import type { Properties } from './properties';

const BINDER = `${STREAMS}.binder`;

/** StreamsConfig's keys for one function, in the order of KafkaStreamsBinderSupportAutoConfiguration. */
function streamsKeys(application: Properties, owner?: string, input?: Binding): Entry[] {
  const plain = (path: string, properties = application): Entry[] =>
    properties.root.map(path).map(({ entry, rest }) => ({ ...entry, key: rest }));
  const prefixed = (role: string, given: Given[]): Entry[] =>
    given.flatMap(({ name, entry }) => (entry ? [{ ...entry, key: `${role}.${name}` }] : []));
  const maps = (role: string): string[] => [`${BINDER}.configuration`, `${BINDER}.${role}-properties`];
  const consumer = [...application.bootConsumer(), ...application.consumerMap(...maps('consumer'))];
  const producer = [...application.bootProducer(), ...application.producerMap(...maps('producer'))];
  const shared = ['spring.kafka.properties', 'spring.kafka.streams.properties', `${BINDER}.configuration`];
  // Boot's consumer always has an isolation level. It replaces any earlier one, and its prefix beats any without.
  const isolation = winnerOf(consumer, 'isolation.level');
  const consumed = consumer.filter((given) => given.name !== 'isolation.level' || given === isolation);
  return [
    ...shared.flatMap((path) => plain(path)).filter(({ key }) => key !== 'consumer.isolation.level'),
    ...prefixed('consumer', consumed),
    ...prefixed('producer', producer),
    ...plain(`${BINDER}.functions.${owner}.configuration`),
    ...(input?.binder.name ? plain(`${BINDER}.configuration`, input.binder.properties) : []),
    ...['default', `bindings.${input?.name}`].flatMap((own) =>
      plain(`${STREAMS}.${own}.consumer.configuration`),
    ),
  ].filter(({ key }) => key !== 'isolation.level');
}

function processorOf(application: Properties, owner?: string, input?: Binding, name?: string): Reading {
  const own = (input?.binder.properties ?? application).root.at(STREAMS).entries;
  const anchor = (own.at(-1) ?? application.root.at(STREAM).entries.at(-1)) as Entry;
  const { producers, consumers } = streamsReading(streamsKeys(application, owner, input));
  const placeIn =
    (path: string[]): Draft['place'] =>
    (setting, value) => ({ ...(producers[0] as Draft).place(setting, value), path });
  const binder = BINDER.split('.');
  const placed = {
    name,
    anchor,
    place: placeIn([...(input?.binder.path ?? []), ...binder, 'configuration']),
    placeAlone: owner ? placeIn([...binder, 'functions', owner, 'configuration']) : undefined,
  };
  return {
    producers: producers.map((draft) => ({ ...draft, ...placed, input: name })),
    consumers: consumers.map((draft) => ({
      ...draft,
      ...placed,
      notes: skipNotes(
        own.filter(({ key }) => !/\.bindings\./.test(key) || key.includes(`.${input?.name}.`)),
      ),
    })),
  };
}

/** Each function is a Streams application of its own. `bindings` are those that the Streams binder serves. */
export function streamsBinder(application: Properties, bindings: Binding[]): Reading[] {
  if (bindings.length === 0 && application.root.at(STREAMS).isEmpty) return [];
  const configured = application.root.at(`${BINDER}.functions`).names();
  const owners = [...new Set([...bindings.map(({ owner }) => owner), ...configured])];
  return (owners.length > 0 ? owners : [undefined]).map((owner) => {
    const own = bindings.filter((binding) => binding.owner === owner);
    const input = own.find(({ isInput }) => isInput) ?? own[0];
    return processorOf(application, owner, input, owners.length > 1 ? owner : undefined);
  });
}
