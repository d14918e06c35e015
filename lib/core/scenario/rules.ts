import { followersNeeded, hitsProcess, lackOf, needsBank } from '@/lib/core/faults/obstacles';
import { applyChange } from './changes';
import { producerProblems } from './client-rules';
import { consumerProblems } from './consumer-rules';
import { type KeyPath, pathText, ruleProblem, type ScenarioProblem } from './problem';
import type { Fault, Scenario } from './types';

function rangeProblems(message: number | undefined, messages: number, at: KeyPath): ScenarioProblem[] {
  if (message === undefined || message <= messages) return [];
  const cause = `there is no message ${message}: the scenario sends ${messages} (application.messages)`;
  return [ruleProblem('message-out-of-range', at, cause)];
}

function lackProblems(fault: Fault, scenario: Scenario, at: KeyPath): ScenarioProblem[] {
  const lack = lackOf(fault, scenario);
  if (!lack) return [];
  const causes = {
    'needs-transaction': 'this fault needs a producer with a transactional.id',
    'needs-consumer': `${'request' in fault ? 'request: offset-commit' : fault.kind} needs a consumer; add "consumer: {}"`,
    'needs-followers': `${fault.kind} needs a replication.factor of at least ${followersNeeded(fault) + 1}`,
  };
  return [ruleProblem(`fault-${lack}`, at, causes[lack])];
}

function faultProblems(scenario: Scenario, messages: number): ScenarioProblem[] {
  return scenario.faults.flatMap((fault, index) => {
    const at = ['faults', index];
    if ((fault.message === undefined) === (fault.probability === undefined)) {
      return [ruleProblem('fault-needs-trigger', at, 'a fault takes either a message or a probability')];
    }
    return [
      ...rangeProblems(fault.message, messages, [...at, 'message']),
      ...lackProblems(fault, scenario, at),
    ];
  });
}

function topicProblems({ faults }: Scenario): ScenarioProblem[] {
  const cause = 'only a fault for acklab proxy can name a topic';
  return faults.flatMap(({ topic }, index) =>
    topic === undefined ? [] : ruleProblem('fault-names-topic', ['faults', index, 'topic'], cause),
  );
}

function changeProblems(scenario: Scenario, messages: number): ScenarioProblem[] {
  return scenario.changes.flatMap((change, index) => {
    const at = ['changes', index];
    if (change.application?.messages !== undefined) {
      const cause = 'the number of messages cannot change during a run';
      return [ruleProblem('change-of-message-count', [...at, 'application', 'messages'], cause)];
    }
    if (change.network?.transactionProtocol !== undefined) {
      const cause = 'the transaction protocol cannot change during a run';
      return [ruleProblem('change-of-protocol', [...at, 'network', 'transactionProtocol'], cause)];
    }
    return [
      ...rangeProblems(change.message, messages, [...at, 'message']),
      ...(change.producer
        ? producerProblems({ ...scenario, ...applyChange(scenario, change) }, [...at, 'producer'])
        : []),
    ];
  });
}

function expectProblems({ expect, consumer }: Scenario): ScenarioProblem[] {
  if (expect.command !== undefined) {
    return [ruleProblem('expect-needs-part', ['expect', 'command'], 'only acklab proxy runs a command')];
  }
  if (expect.ledger && !consumer) {
    return [ruleProblem('expect-needs-part', ['expect', 'ledger'], 'without a consumer there is no ledger')];
  }
  if (expect.output && !consumer?.output) {
    return [
      ruleProblem(
        'expect-needs-part',
        ['expect', 'output'],
        'without consumer.output there is no output topic',
      ),
    ];
  }
  return [];
}

/** `messages` is the highest message number that a fault or a change may name. */
export function ruleProblems(scenario: Scenario, messages: number): ScenarioProblem[] {
  return [
    ...producerProblems(scenario),
    ...consumerProblems(scenario),
    ...changeProblems(scenario, messages),
    ...faultProblems(scenario, messages),
    ...topicProblems(scenario),
    ...expectProblems(scenario),
  ];
}

/** How much of a user's program acklab has hold of, beyond its connections. */
export type Reach = Partial<Record<'process' | 'output' | 'ledger', boolean>>;

export function ownClientProblems(scenario: Scenario, reach: Reach): ScenarioProblem[] {
  const refusal = (path: KeyPath, what: string, need: string): ScenarioProblem => ({
    code: 'needs-actor',
    path,
    message: `${pathText(path)}: ${what} needs ${need}`,
  });
  const refusals = [
    ...scenario.faults.flatMap((fault, index) => {
      const at = ['faults', index];
      if (needsBank(fault))
        return refusal(at, fault.kind, "acklab's own producer or consumer; use acklab run");
      return hitsProcess(fault) && !reach.process
        ? refusal(at, fault.kind, 'a command; put it after --')
        : [];
    }),
    ...(['output', 'ledger'] as const).flatMap((part) =>
      scenario.expect[part] && !reach[part]
        ? refusal(['expect', part], 'it', part === 'ledger' ? '--booked' : '--output')
        : [],
    ),
  ];
  if (refusals.length > 0) return refusals;
  // Whether the program has a consumer, or uses transactions, shows only once it runs.
  return faultProblems(scenario, Number.POSITIVE_INFINITY).filter(
    ({ code }) => code !== 'fault-needs-transaction' && code !== 'fault-needs-consumer',
  );
}

export function usesTransactions({ producer, changes, consumer }: Scenario): boolean {
  const producers = [producer, ...changes.map((change) => change.producer)];
  return consumer?.commit === 'transaction' || producers.some((settings) => settings?.['transactional.id']);
}

/** All that keeps it from being run as planned. A cluster whose size is not known refuses only when it is asked. */
export function problemsOn(cluster: { brokers?: number } | undefined, scenario: Scenario): ScenarioProblem[] {
  const { brokers = Number.POSITIVE_INFINITY } = cluster ?? {};
  const problems = ruleProblems(scenario, scenario.application.messages);
  if (scenario.topic['replication.factor'] <= brokers) return problems;
  return [
    ruleProblem('too-few-brokers', ['topic', 'replication.factor'], `the cluster has ${brokers} brokers`),
    ...problems,
  ];
}
