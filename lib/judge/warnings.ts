import { warnings as english } from '@/lib/i18n/en/warnings';
import { settingsAt } from '@/lib/scenario/changes';
import { needsAnswer } from '@/lib/scenario/rules';
import type { Scenario } from '@/lib/scenario/types';
import type { Warning, WarningCode } from './types';

const HABITS: WarningCode[] = [
  'kafkajs-commit-not-retried',
  'kafkajs-one-in-flight-reorders',
  'kafkajs-resend-deduplicated',
];

/** A habit differs from the Java client without being wrong. Null for a warning that is not about KafkaJS. */
export function kafkaJsKindOf(code: WarningCode): 'defect' | 'habit' | null {
  if (!code.startsWith('kafkajs-')) return null;
  return HABITS.includes(code) ? 'habit' : 'defect';
}

/** A result's `message` is always English; the pages translate by code. */
export function warningOn(code: WarningCode, messages: Iterable<number>): Warning[] {
  const sorted = [...messages].sort((a, b) => a - b);
  const kind = kafkaJsKindOf(code);
  const message = `${kind ? `${english.kind[kind]}: ` : ''}${english.code[code]}`;
  return sorted.length > 0 ? [{ code, message, messages: sorted }] : [];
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
