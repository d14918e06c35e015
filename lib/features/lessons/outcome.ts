import { mismatches } from '@/lib/core/judge/expectation';
import type { RunResult, Warning } from '@/lib/core/judge/types';
import type { RunView } from '@/lib/core/view/run-view';
import { type MeasureName, measure } from './measures';
import type { Option, Step } from './types';

/** Why a run says nothing about Kafka: a defect or habit of KafkaJS, a fault that missed, or a busy machine. */
export type Objection = 'kafkajs' | 'unfired' | 'disturbed';

/** These warnings tell what Kafka did, and take nothing from the run. */
const FINDINGS: Warning['code'][] = ['transaction-torn', 'consumer-stuck'];

export function objectionTo({ warnings }: RunResult): Objection | undefined {
  if (warnings.some(({ code }) => code.startsWith('kafkajs-'))) return 'kafkajs';
  if (warnings.some(({ code }) => code.startsWith('fault-'))) return 'unfired';
  return warnings.some(({ code }) => !FINDINGS.includes(code)) ? 'disturbed' : undefined;
}

export interface StepOutcome {
  reading: string;
  /** The option that the run bore out. There is none if it showed something else, or if there is an objection. */
  right: Option | undefined;
  objection: Objection | undefined;
  /** Where the run contradicts the explanation, which is then not shown. */
  contradictions: string[];
}

/** The answer to a step's question, read from a finished run. */
export function outcomeOf(step: Step, view: RunView): StepOutcome {
  const result = view.judge.result();
  const objection = objectionTo(result);
  const reading = measure(view, step.measure, step.message);
  const claims = Object.entries(step.claims).flatMap(([name, claimed]) => {
    const found = measure(view, name as MeasureName, step.message);
    return found === claimed ? [] : [`${name}: ${found} ≠ ${claimed}`];
  });
  const lists = mismatches(result).flatMap((mismatch) =>
    'list' in mismatch
      ? [`${mismatch.part}.${mismatch.list}: [${mismatch.actual}] ≠ [${mismatch.expected}]`]
      : [],
  );
  const right = objection ? undefined : step.options.find(({ is }) => is === reading);
  return { reading, right, objection, contradictions: [...claims, ...lists] };
}
