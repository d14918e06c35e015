import type { Values } from './clients/client';
import { type Committing, committing, isAutoCommit } from './clients/consumer-rules';
import type { DialectName } from './types';

/** When a framework commits, by its settings. Undefined leaves the answer to the client's own rule. */
type Rule = (values: Values) => Committing | undefined;

/** After KafkaMessageListenerContainer, which calls its listener on the thread that polls. */
const listenerContainer: Rule = (values) => {
  if (isAutoCommit(values)) return undefined;
  if (values.isOneOf('transactional.id', /./))
    return committing(values, 'transaction', 'offsetsInTransaction', 'transactional.id');
  if (values.isOneOf('ack-mode', /^manual/i)) return committing(values, 'manual', 'manualAck', 'ack-mode');
  return values.isSet('ack-mode')
    ? committing(values, 'after', 'commitsAfterListener', 'ack-mode')
    : undefined;
};

const streams: Rule = (values) =>
  values.isOneOf('processing.guarantee', /^exactly/)
    ? committing(values, 'transaction', 'offsetsInTransaction', 'processing.guarantee')
    : committing(values, 'after', 'commitsAfterFlush', 'processing.guarantee');

/** The connector polls into a queue, from which the application takes its records. */
const smallRye: Rule = (values) => {
  if (isAutoCommit(values)) return committing(values, 'auto-early', 'pollsAhead', 'enable.auto.commit');
  if (values.isOneOf('commit-strategy', /^(throttled|)$/i))
    return committing(values, 'after', 'commitsAcknowledged', 'commit-strategy');
  if (values.isOneOf('commit-strategy', /^latest$/i))
    return committing(values, 'after', 'commitsLatest', 'commit-strategy');
  // `ignore` leaves it to a transaction, `checkpoint` to a state store, and any other name is that of a bean.
  return committing(values, 'manual', 'manualCommit', 'commit-strategy');
};

/** A sink task may hold what it was given until its next flush. */
const sink: Rule = (values) =>
  values.isSet('enable.auto.commit') && isAutoCommit(values)
    ? committing(values, 'auto-early', 'sinkBuffers', 'enable.auto.commit')
    : committing(values, 'after', 'commitsAfterFlush', 'enable.auto.commit');

/** KafkaConsumerActor fills the stream's buffer, and polls on. */
const alpakka: Rule = (values) =>
  isAutoCommit(values)
    ? committing(values, 'auto-early', 'pollsAhead', 'enable.auto.commit')
    : committing(values, 'manual', 'streamCommits', 'enable.auto.commit');

const mirrorMaker: Rule = (values) =>
  values.isOneOf('exactly.once.support', /^(enabled|required)$/i)
    ? committing(values, 'transaction', 'offsetsInTransaction', 'exactly.once.support')
    : committing(values, 'after', 'mirrorStoresPosition', 'exactly.once.support');

export const FRAMEWORK_COMMITS: Partial<Record<DialectName, Rule>> = {
  'spring-boot': listenerContainer,
  'cloud-stream': listenerContainer,
  // Code sets Spring's ack mode beside the client's keys.
  plain: listenerContainer,
  streams,
  quarkus: smallRye,
  connect: sink,
  alpakka,
  'mirror-maker': mirrorMaker,
};

/** These poll on while the work is under way, or adapt how much they take on. */
export const KEEPS_POLLING: DialectName[] = ['streams', 'quarkus', 'alpakka', 'mirror-maker'];
