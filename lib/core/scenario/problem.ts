import type { z } from 'zod';

export type KeyPath = (string | number)[];

/** Rules that span several keys, which the Lab explains in the user's language. */
export type RuleCode =
  | 'idempotence-needs-acks-all'
  | 'idempotence-needs-retries'
  | 'idempotence-needs-five-in-flight'
  | 'client-lacks-setting'
  | 'client-lacks-assignor'
  | 'broker-decides'
  | 'transaction-needs-one-worker'
  | 'client-needs-more'
  | 'client-needs-less'
  | 'transaction-needs-idempotence'
  | 'message-out-of-range'
  | 'fault-needs-trigger'
  | 'fault-names-topic'
  | 'fault-needs-transaction'
  | 'fault-needs-consumer'
  | 'fault-needs-followers'
  | 'change-of-message-count'
  | 'change-of-protocol'
  | 'expect-needs-part'
  | 'too-few-brokers';

/** What the English message is made of, so that a page can say it in its own language. */
export type ProblemFacts =
  | { of: 'key'; home?: string; suggestion?: string; known: string[] }
  | { of: 'value'; value: unknown; issue: z.core.$ZodIssue }
  | { of: 'text'; flaw: 'yaml' | 'tab' | 'twice' | 'empty' | 'second' | 'encoding'; detail?: string };

export interface ScenarioProblem {
  code: RuleCode | 'syntax' | 'limit' | 'unknown-key' | 'bad-value' | 'needs-actor' | 'newer-version';
  path: KeyPath;
  /** English, and complete without the path. */
  message: string;
  /** Counted from 1; known only for a scenario that was read from text. */
  line?: number;
  facts?: ProblemFacts;
  /** What a refused value lies beyond. */
  bound?: number;
}

export class ScenarioError extends Error {
  override readonly name = 'ScenarioError';

  constructor(readonly problems: ScenarioProblem[]) {
    super(problems.map(({ line, message }) => (line ? `line ${line}: ${message}` : message)).join('\n'));
  }
}

export function pathText(path: KeyPath): string {
  return path.map((key, at) => (typeof key === 'number' ? `[${key}]` : at > 0 ? `.${key}` : key)).join('');
}

export function ruleProblem(code: RuleCode, path: KeyPath, cause: string): ScenarioProblem {
  return { code, path, message: `${pathText(path)}: ${cause}` };
}
