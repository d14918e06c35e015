import { randomBytes } from 'node:crypto';
import type fc from 'fast-check';
import { DEFAULT_SCENARIO } from '@/lib/core/scenario/defaults';
import type { Cluster } from '@/server/cluster/cluster';
import { GROUP_PARTITIONS, type GroupStep, groupSteps } from './group-steps';
import { runGroupSteps } from './groups';
import { Line } from './line';
import { PARTITIONS, producerSteps, type Step } from './producer-steps';
import { runProducerSteps } from './producers';
import { type TopicStep, topicSteps } from './topic-steps';
import { Topics } from './topics';

export type Program =
  | { family: 'producers'; steps: Step[] }
  | { family: 'groups'; steps: GroupStep[] }
  | { family: 'topics'; steps: TopicStep[] };

export const PROGRAMS = {
  producers: producerSteps.map((steps): Program => ({ family: 'producers', steps })),
  groups: groupSteps.map((steps): Program => ({ family: 'groups', steps })),
  topics: topicSteps.map((steps): Program => ({ family: 'topics', steps })),
} satisfies Record<Program['family'], fc.Arbitrary<Program>>;

const TURNS = ['producers', 'groups', 'producers', 'groups', 'topics'] as const;

export function familyOf(seed: number): Program['family'] {
  return TURNS[seed % TURNS.length] ?? 'producers';
}

/** What a cluster made of a program: one answer for each step, then each partition's log as it was watched. */
export interface Transcript {
  answers: string[];
  logs: string[];
}

export async function interpret(cluster: Cluster, program: Program): Promise<Transcript> {
  const session = await cluster.open({
    runId: randomBytes(6).toString('hex'),
    topic: {
      ...DEFAULT_SCENARIO.topic,
      partitions: program.family === 'groups' ? GROUP_PARTITIONS : PARTITIONS,
    },
    output: false,
    consumer: false,
    transactions: true,
    brokerFaults: false,
    signal: new AbortController().signal,
  });
  const line = new Line(session);
  try {
    if (program.family === 'producers') return await runProducerSteps(line, program.steps);
    const answers = await (program.family === 'groups'
      ? runGroupSteps(line, program.steps)
      : new Topics(line).run(program.steps));
    return { answers, logs: [] };
  } finally {
    line.close();
    await session.close();
  }
}
