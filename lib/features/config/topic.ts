import type { Entry } from './containers/source';
import { bare, lineAt } from './text';
import type { CheckOptions, Setting, TopicCheck } from './types';

/** A topic's own setting, or a broker's default for its topics. */
const MIN_INSYNC = /topic.*mininsyncreplicas$|^(spec(kafka)?config|kafka(cfg)?)mininsyncreplicas$/;
const REPLICATION =
  /^(?!.*(offset|transaction|storage|status|history|confluent|errors|dlq|checkpoint|heartbeat))(?=.*(topic|kafka|^replication|sourceconnector)).*replicationfactor$/;

/** What the user says, else what the file hints at. Kafka's usual three replicas are only an assumption. */
export function topicOf(text: string, entries: Entry[], options: CheckOptions): TopicCheck {
  const setting = (name: Setting['name'], stated: number | undefined, pattern: RegExp): Setting => {
    if (stated !== undefined) return { name, value: String(stated), origin: 'assumed' };
    const hint = entries.findLast(({ key, value }) => /^[1-9]\d?$/.test(value) && pattern.test(bare(key)));
    if (!hint) return { name, value: name === 'replication.factor' ? '3' : null, origin: 'assumed' };
    return { name, value: hint.value, origin: 'assumed', key: hint.written, line: lineAt(text, hint.at) };
  };
  const replication = setting('replication.factor', options.replicationFactor, REPLICATION);
  const minimum = setting('min.insync.replicas', options.minInsyncReplicas, MIN_INSYNC);
  return {
    replicationFactor: Number(replication.value),
    minInsyncReplicas: minimum.value === null ? [1, 2] : [Number(minimum.value)],
    settings: [minimum, replication],
  };
}
