import { applyChange } from './changes';
import { type KeyPath, pathText, type RuleCode, type ScenarioProblem } from './problem';
import type { Fault, FaultAction, FaultKind, ProducerSettings, Scenario } from './types';

const BROKER_FAULTS: FaultKind[] = ['crash-leader', 'stall-replication', 'stop-followers'];
const ACTOR_FAULTS: FaultKind[] = [
  'crash-producer',
  'zombie-producer',
  'abort-transaction',
  'crash-consumer',
];
const ANSWER_FAULTS: FaultKind[] = ['lose-ack', 'delay-ack', 'reject', 'fail-after-write'];

export function isBrokerFault(fault: { kind: FaultKind }): boolean {
  return BROKER_FAULTS.includes(fault.kind);
}

/** Such a fault happens inside acklab's own applications, so it cannot hit a client of the user's. */
export function needsActor(fault: { kind: FaultKind }): boolean {
  return ACTOR_FAULTS.includes(fault.kind);
}

/** With acks=0 the broker sends no answer, so such a fault has nothing to hit. */
export function needsAnswer(fault: FaultAction): boolean {
  if (fault.kind === 'crash-producer' || fault.kind === 'crash-leader') return fault.when === 'before-ack';
  return ANSWER_FAULTS.includes(fault.kind);
}

function problem(code: RuleCode, path: KeyPath, cause: string): ScenarioProblem {
  return { code, path, message: `${pathText(path)}: ${cause}` };
}

/** The combinations that a Kafka client refuses to start or to send with. */
export function producerProblems(producer: ProducerSettings, at: KeyPath = ['producer']): ScenarioProblem[] {
  if (!producer['enable.idempotence']) {
    if (producer['transactional.id'] === null) return [];
    const cause = 'a transactional.id needs enable.idempotence: true';
    return [problem('transaction-needs-idempotence', [...at, 'enable.idempotence'], cause)];
  }
  const feature = producer['transactional.id'] === null ? 'enable.idempotence' : 'a transactional.id';
  if (producer.acks !== 'all') {
    const cause = `${feature} needs acks: all, and KafkaJS refuses acks: ${producer.acks}`;
    return [problem('idempotence-needs-acks-all', [...at, 'acks'], cause)];
  }
  if (producer.retries === 0) {
    const cause = `${feature} needs at least one retry, and KafkaJS refuses retries: 0`;
    return [problem('idempotence-needs-retries', [...at, 'retries'], cause)];
  }
  return [];
}

function rangeProblems(message: number | undefined, messages: number, at: KeyPath): ScenarioProblem[] {
  if (message === undefined || message <= messages) return [];
  const cause = `there is no message ${message}: the scenario sends ${messages} (application.messages)`;
  return [problem('message-out-of-range', at, cause)];
}

/** What a fault needs of the rest of the scenario before it can ever fire. */
export function faultNeeds(fault: Fault, scenario: Scenario, at: KeyPath = ['faults']): ScenarioProblem[] {
  const producers = [scenario.producer, ...scenario.changes.map((change) => change.producer)];
  const endsTransaction =
    fault.kind === 'abort-transaction' || ('request' in fault && fault.request === 'end-txn');
  if (endsTransaction && !producers.some((producer) => producer?.['transactional.id'])) {
    return [problem('fault-needs-transaction', at, 'this fault needs a producer with a transactional.id')];
  }
  if (fault.kind === 'crash-consumer' && !scenario.consumer) {
    return [problem('fault-needs-consumer', at, 'crash-consumer needs a consumer; add "consumer: {}"')];
  }
  const followers =
    fault.kind === 'stall-replication' ? fault.followers : fault.kind === 'stop-followers' ? 1 : 0;
  if (followers >= scenario.topic['replication.factor']) {
    const cause = `${fault.kind} needs a replication.factor of at least ${followers + 1}`;
    return [problem('fault-needs-followers', at, cause)];
  }
  return [];
}

function faultProblems(scenario: Scenario, messages: number): ScenarioProblem[] {
  return scenario.faults.flatMap((fault, index) => {
    const at = ['faults', index];
    if ((fault.message === undefined) === (fault.probability === undefined)) {
      return [problem('fault-needs-trigger', at, 'a fault takes either a message or a probability')];
    }
    return [
      ...rangeProblems(fault.message, messages, [...at, 'message']),
      ...faultNeeds(fault, scenario, at),
    ];
  });
}

function changeProblems(scenario: Scenario, messages: number): ScenarioProblem[] {
  return scenario.changes.flatMap((change, index) => {
    const at = ['changes', index];
    if (change.application?.messages !== undefined) {
      const cause = 'the number of messages cannot change during a run';
      return [problem('change-of-message-count', [...at, 'application', 'messages'], cause)];
    }
    return [
      ...rangeProblems(change.message, messages, [...at, 'message']),
      ...(change.producer
        ? producerProblems(applyChange(scenario, change).producer, [...at, 'producer'])
        : []),
    ];
  });
}

function expectProblems({ expect, consumer }: Scenario): ScenarioProblem[] {
  if (expect.ledger && !consumer) {
    return [problem('expect-needs-part', ['expect', 'ledger'], 'without a consumer there is no ledger')];
  }
  if (expect.output && !consumer?.output) {
    return [
      problem('expect-needs-part', ['expect', 'output'], 'without consumer.output there is no output topic'),
    ];
  }
  return [];
}

/** `messages` is the highest message number that a fault or a change may name. */
export function ruleProblems(scenario: Scenario, messages: number): ScenarioProblem[] {
  return [
    ...producerProblems(scenario.producer),
    ...changeProblems(scenario, messages),
    ...faultProblems(scenario, messages),
    ...expectProblems(scenario),
  ];
}

export function ownClientProblems(scenario: Scenario): ScenarioProblem[] {
  const refusal = (path: KeyPath, what: string): ScenarioProblem => ({
    code: 'needs-actor',
    path,
    message: `${pathText(path)}: ${what} needs acklab's own producer or consumer; use acklab run`,
  });
  const refusals = [
    ...scenario.faults.flatMap((fault, index) =>
      needsActor(fault) ? [refusal(['faults', index], fault.kind)] : [],
    ),
    ...(['output', 'ledger'] as const).flatMap((part) =>
      scenario.expect[part] ? [refusal(['expect', part], 'it')] : [],
    ),
  ];
  if (refusals.length > 0) return refusals;
  // Whether the client uses transactions shows only once it runs.
  return faultProblems(scenario, Number.POSITIVE_INFINITY).filter(
    ({ code }) => code !== 'fault-needs-transaction',
  );
}

export function usesTransactions({ producer, changes, consumer }: Scenario): boolean {
  const producers = [producer, ...changes.map((change) => change.producer)];
  return consumer?.commit === 'transaction' || producers.some((settings) => settings?.['transactional.id']);
}
