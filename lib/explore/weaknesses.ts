import type { RunEvent } from '@/lib/events/types';
import type { WarningCode } from '@/lib/judge/types';
import { type Finding, findingsOf } from '@/lib/verdict/findings';
import type { Trial } from './trial';

/** Those that begin with `kafkajs-` are the judge's warnings of the same name. */
const CLIENT_CAUSES = {
  lost: ['kafkajs-aborted-sequence-reused', 'kafkajs-sequence-reused', 'kafkajs-message-never-sent'],
  duplicated: ['kafkajs-sequence-changed', 'kafkajs-repartitioned-retry'],
  reordered: ['kafkajs-idempotent-reorders', 'kafkajs-one-in-flight-reorders'],
  writtenDespiteError: ['kafkajs-commit-not-retried'],
  phantom: ['kafkajs-aborted-record-delivered'],
} as const satisfies Record<string, WarningCode[]>;

export type Anomaly = keyof typeof CLIENT_CAUSES;

export type Cause =
  | (typeof CLIENT_CAUSES)[Anomaly][number]
  | 'never-arrived'
  | 'forgotten'
  | 'failover'
  | 'skipped'
  | 'client-retry'
  | 'successor-repeats'
  | 'resend-after-error'
  | 'zombie'
  | 'read-again'
  | 'read-uncommitted'
  | 'overtaken'
  | 'outcome-unknown'
  | 'unexplained';

/** A finding that the application was not truthfully told of, narrowed to the messages with one cause. */
export interface Weakness extends Finding {
  list: Anomaly;
  cause: Cause;
}

const REPEATS = {
  crash: 'successor-repeats',
  zombie: 'zombie',
  resend: 'resend-after-error',
  restart: 'resend-after-error',
} as const;

/** The message's Produce requests that reached a broker, each with the go of the application that made it. */
function arrivals(events: RunEvent[]): { go: Extract<RunEvent, { type: 'unit-begun' }> | undefined }[] {
  const forwarded = new Set(events.flatMap((event) => (event.type === 'forwarded' ? event.request : [])));
  return events.flatMap((event, index) => {
    if (event.type !== 'request' || event.api !== 'produce' || !forwarded.has(event.request)) return [];
    const goes = events.slice(0, index).filter((earlier) => earlier.type === 'unit-begun');
    return { go: goes.findLast(({ producer }) => producer === event.producer) };
  });
}

function causeOfLoss({ view }: Trial, events: RunEvent[]): Cause {
  if (events.findLast((event) => event.type === 'told')?.outcome === 'forgotten') return 'forgotten';
  if (arrivals(events).length === 0) return 'never-arrived';
  const killed = view.timeline.events.some((event) => event.type === 'broker' && event.state === 'killed');
  return killed ? 'failover' : 'unexplained';
}

function causeOfCopy(events: RunEvent[]): Cause {
  const goes = [...new Set(arrivals(events).map(({ go }) => go))];
  const again = goes.length > 1 ? goes.findLast((go) => go?.again)?.again : undefined;
  return again ? REPEATS[again] : 'client-retry';
}

function causeInConsumer(anomaly: Anomaly, events: RunEvent[]): Cause {
  if (anomaly === 'lost') return 'skipped';
  const offsets = events.flatMap((event) => (event.type === 'booked' ? event.offset : []));
  return anomaly === 'duplicated' && new Set(offsets).size < offsets.length
    ? 'read-again'
    : 'read-uncommitted';
}

function causeOf(trial: Trial, anomaly: Anomaly, message: number): Cause {
  const { warnings, verdict } = trial.result;
  const events = trial.view.timeline.of(message);
  const inLog = anomaly !== 'phantom' && verdict.log[anomaly].includes(message);
  const suspects = inLog ? CLIENT_CAUSES[anomaly] : CLIENT_CAUSES.phantom;
  const defect = suspects.find((suspect) =>
    warnings.some(({ code, messages }) => code === suspect && messages.includes(message)),
  );
  if (defect) return defect;
  if (!inLog) return causeInConsumer(anomaly, events);
  if (anomaly === 'lost') return causeOfLoss(trial, events);
  if (anomaly === 'duplicated') return causeOfCopy(events);
  return anomaly === 'reordered' ? 'overtaken' : 'outcome-unknown';
}

/** The gravest first. A message that failed or was aborted is none: the application knows, and the log agrees. */
export function weaknessesOf(trial: Trial): Weakness[] {
  return findingsOf(trial.view).flatMap((finding) => {
    const { list } = finding;
    if (list === 'failed' || list === 'aborted') return [];
    const causes = finding.messages.map((message) => causeOf(trial, list, message));
    return [...new Set(causes)].map((cause) => {
      const messages = finding.messages.filter((_, index) => causes[index] === cause);
      const surplus = Math.round((finding.surplus * messages.length) / finding.messages.length);
      return { ...finding, list, cause, messages, surplus };
    });
  });
}

export function kindOf({ list, cause }: Weakness): string {
  return `${list} ${cause}`;
}

export function isClientCause(cause: Cause): cause is Extract<Cause, WarningCode> {
  return cause.startsWith('kafkajs-');
}

/** A copy in the log that the ledger recognised, and that went nowhere else. */
export function isAbsorbed({ wording, messages }: Weakness, { result }: Trial): boolean {
  const { ledger, output } = result.verdict;
  const spread = [...(ledger?.duplicated ?? []), ...(output?.duplicated ?? [])];
  return (
    wording === 'storedAgain' && ledger !== null && !messages.some((message) => spread.includes(message))
  );
}
