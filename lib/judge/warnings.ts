import { settingsAt } from '@/lib/scenario/changes';
import { needsAnswer } from '@/lib/scenario/rules';
import type { Scenario } from '@/lib/scenario/types';
import type { Warning, WarningCode } from './types';

/** The `message` of a result's warnings. The pages have their own texts, by code. */
const TEXTS: Record<Exclude<WarningCode, `fault-${string}`>, string> = {
  'unexplained-retry':
    'The client retried although no fault caused it: the request timeout is too short for this network, or the cluster was slow.',
  'machine-stalled':
    'This machine froze for long enough to have changed a timeout, so what happened here says nothing about Kafka.',
  'application-resend':
    'The second copy is no ordinary retry: it came under another producer id or sequence number, or after a success. Either the application sent it again, two records look alike, or the client renumbered a retry.',
  'client-sequence-reused':
    'A defect of the client, not of Kafka: it used one sequence number for different messages, so the broker dropped or refused the later one. KafkaJS is known to do this.',
  'kafkajs-sequence-reused':
    'KafkaJS defect: it used one sequence number for different messages, so the broker dropped or refused the later one. The Java client never gives a sequence number to other records under the same epoch.',
  'kafkajs-sequence-changed':
    'KafkaJS defect: it retried under a new sequence number, so the broker could not see the repeat. The Java client keeps the sequence number, and the message is stored once.',
  'kafkajs-aborted-sequence-reused':
    'KafkaJS defect: the new transaction reused a sequence number of the aborted one, so the only record is the aborted one. The Java client raises its epoch after such an abort, and stores the message.',
  'kafkajs-resend-deduplicated':
    "KafkaJS habit: it took the sequence number back after the error, so the application's resend passed for a retry and was dropped. With the Java client a second send() is a new record, and is stored twice.",
  'kafkajs-repartitioned-retry':
    'KafkaJS defect: it chose the partition anew for a retry, where the broker cannot see the repeat. The Java client keeps a batch in its partition.',
  'kafkajs-message-never-sent':
    'KafkaJS defect: send() resolved although no broker acknowledged the message, because a retry skips each broker that has answered once. The Java client tracks every batch.',
  'kafkajs-commit-not-retried':
    'KafkaJS habit: it never retries a commit, so the application got an error and the outcome stayed unknown. The Java client asks again until it has the answer or max.block.ms has passed.',
  'kafkajs-one-in-flight-reorders':
    'KafkaJS habit: one request in flight does not keep the order, because later sends go out during the back-off. With the Java client this setting keeps the order.',
  'kafkajs-idempotent-reorders':
    'KafkaJS defect: later sends overtook a retry despite idempotence. The Java client keeps the order with up to five requests in flight.',
  'kafkajs-aborted-record-delivered':
    'KafkaJS defect: its read_committed consumer delivered an aborted record. The Java client filters it out.',
};

export function warningOn(code: keyof typeof TEXTS, messages: Iterable<number>): Warning[] {
  const sorted = [...messages].sort((a, b) => a - b);
  return sorted.length > 0 ? [{ code, message: TEXTS[code], messages: sorted }] : [];
}

export function unfiredFaultWarnings(scenario: Scenario, fired: number[]): Warning[] {
  return scenario.faults.flatMap((fault, index): Warning[] => {
    if (fired[index]) return [];
    const about = { messages: fault.message === undefined ? [] : [fault.message], fault: index };
    const name = `Fault ${index + 1} (${fault.kind}) never fired`;
    if (needsAnswer(fault) && settingsAt(scenario, fault.message ?? 1).producer.acks === 0) {
      return [
        { code: 'fault-needs-ack', message: `${name}: with acks=0 there is no answer to hit.`, ...about },
      ];
    }
    return [{ code: 'fault-not-fired', message: `${name}, so this run says nothing about it.`, ...about }];
  });
}
