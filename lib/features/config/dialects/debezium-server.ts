import type { Entry } from '../containers/source';
import { resolveValue } from '../placeholders';
import { type Dialect, type Draft, remarkOn } from './dialect';
import { entriesUnder, producerKeys, under } from './keys';

/** Where the sink's type and its settings stand: in the server's own file, and in the operator's resource. */
const IN_FILE = { type: 'debezium.sink.type', sink: 'debezium.sink.kafka' };
const IN_RESOURCE = { type: 'spec.sink.type', sink: 'spec.sink.config' };

/** After KafkaChangeConsumer, which hands its keys to one plain producer. No worker's defaults apply. */
export const debeziumServer: Dialect = (source, { variables }) => {
  const { entries, framework } = source;
  const { type, sink } = framework === 'debezium-server' ? IN_RESOURCE : IN_FILE;
  const map = `${sink}.producer`;
  const typed = entries.findLast(({ key }) => key === type);
  const own = entriesUnder(entries, sink);
  if (!typed && own.length === 0) return null;
  const { value = 'kafka', missing = false } = typed ? resolveValue(typed, source, variables) : {};
  if (value !== 'kafka' && !missing) return { producers: [], consumers: [] };
  const passedOn = under(entries, map);
  const producer: Draft = {
    dialect: 'debezium-server',
    client: 'java',
    given: producerKeys(entries, map),
    hasConsumer: false,
    scope: own.filter(({ key }) => !key.includes('wait.message')),
    passedOn,
    beginsNoTransaction: true,
    undecided: [
      ...remarkOn('whichSink', missing ? typed : undefined),
      ...remarkOn('settingsElsewhere', passedOn.length === 0 ? (typed ?? own[0]) : undefined),
    ],
    notes: [{ code: 'debeziumRepeats' }],
    anchor: (passedOn.at(-1)?.entry ?? typed ?? own[0]) as Entry,
    place: (key, value) =>
      framework
        ? { path: sink.split('.'), key: `producer.${key}`, value }
        : { path: map.split('.'), key, value },
  };
  return { producers: [producer], consumers: [] };
};
