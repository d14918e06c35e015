import { ruleProblems } from '@/lib/scenario/rules';
import type { Scenario } from '@/lib/scenario/types';
import { changedLines, type Overlay, overlay } from './settings';
import { allFired, type RunTrial, type Trial } from './trial';
import { isAbsorbed, weaknessesOf } from './weaknesses';

export interface Remedy {
  /** The settings that change, such as `acks=all`. */
  lines: string[];
  /** The run that survived the same faults with them. */
  trial: Trial;
}

/** What a team can change, the less intrusive first. Which of them helps is for the runs to show. */
function candidates({ producer, topic }: Scenario): Overlay[] {
  const acknowledged = {
    acks: 'all',
    retries: Math.max(producer.retries, producer.retries > 0 ? 0 : 5),
  } as const;
  const idempotent = { ...acknowledged, 'enable.idempotence': true };
  const replicas = Math.max(3, topic['replication.factor']);
  return [
    { producer: acknowledged },
    { producer: idempotent },
    { producer: acknowledged, topic: { 'replication.factor': replicas, 'min.insync.replicas': 2 } },
    { application: { awaitEachSend: true } },
    { application: { source: 'outbox' } },
    { consumer: { 'isolation.level': 'read_committed' } },
    { consumer: { commit: 'after', deduplicate: true } },
    { producer: { ...idempotent, 'transactional.id': producer['transactional.id'] ?? 'transfers' } },
    { application: { onError: 'restart' }, consumer: { deduplicate: true } },
  ];
}

/** The smallest change of settings that survives this scenario's faults, if one of the usual ones does. */
export async function findRemedy(
  failing: Scenario,
  run: RunTrial,
  signal: AbortSignal,
): Promise<Remedy | null> {
  const changed = candidates(failing)
    .map((candidate) => overlay({ ...failing, expect: {} }, candidate))
    .filter((scenario) => ruleProblems(scenario, scenario.application.messages).length === 0)
    .map((scenario) => ({ scenario, lines: changedLines(failing, scenario) }))
    .filter(({ lines }) => lines.length > 0)
    .sort((a, b) => a.lines.length - b.lines.length);
  for (const { scenario, lines } of changed) {
    const trial = await run(scenario, signal).catch(() => void signal.throwIfAborted());
    if (trial && allFired(trial) && weaknessesOf(trial).every((weakness) => isAbsorbed(weakness, trial)))
      return { lines, trial };
  }
  return null;
}
