import { ascending } from '@/lib/collections';
import { KAFKAJS } from '@/lib/core/clients/kafkajs';
import type { Defect } from '@/lib/core/clients/types';
import { needsAck } from '@/lib/core/faults/obstacles';
import { settingsAt } from '@/lib/core/scenario/changes';
import type { Scenario } from '@/lib/core/scenario/types';
import { warnings as english } from '@/lib/i18n/en/warnings';
import type { Warning, WarningCode } from './types';

/** Null for a warning that is not about KafkaJS. */
export function kafkaJsKindOf(code: WarningCode): Defect['kind'] | null {
  return KAFKAJS.defects.find((defect) => defect.code === code)?.kind ?? null;
}

/** A result's `message` is always English; the pages translate by code. */
export function warningOn(code: WarningCode, messages: Iterable<number>): Warning[] {
  const sorted = ascending(messages);
  const kind = kafkaJsKindOf(code);
  const message = `${kind ? `${english.kind[kind]}: ` : ''}${english.code[code]}`;
  return sorted.length > 0 ? [{ code, message, messages: sorted }] : [];
}

export function warningAbout(code: WarningCode, detail: string): Warning {
  return { code, message: `${english.code[code]} ${detail}`, messages: [], detail };
}

export function unfiredFaultWarnings(scenario: Scenario, fired: number[]): Warning[] {
  return scenario.faults.flatMap((fault, index): Warning[] => {
    if (fired[index]) return [];
    const about = { messages: fault.message === undefined ? [] : [fault.message], fault: index };
    const name = `Fault ${index + 1} (${fault.kind}) never fired`;
    if (needsAck(fault) && settingsAt(scenario, fault.message ?? 1).producer.acks === 0) {
      return [
        { code: 'fault-needs-ack', message: `${name}: with acks=0 there is no answer to hit.`, ...about },
      ];
    }
    return [{ code: 'fault-not-fired', message: `${name}, so this run says nothing about it.`, ...about }];
  });
}
