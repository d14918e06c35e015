import type { Configs } from '../configs/definition';
import { type TopicRules, topicRulesOf } from '../configs/topic-configs';
import type { Surroundings } from './partition';
import { TopicPartition } from './topic-partition';

/** A client's topic. One that is deleted and created again has its old name and a new id (KIP-516). */
export class Topic {
  readonly partitions: TopicPartition[] = [];
  rules: TopicRules;

  constructor(
    readonly name: string,
    readonly id: string,
    public configs: Configs,
    private readonly surroundings: Surroundings,
  ) {
    this.rules = topicRulesOf(configs);
  }

  /** Takes the replicas of each new partition; the first one leads. */
  grow(assignments: number[][]): void {
    for (const replicas of assignments)
      this.partitions.push(new TopicPartition(replicas, this, this.surroundings));
  }

  configure(configs: Configs): void {
    this.configs = configs;
    this.rules = topicRulesOf(configs);
    for (const partition of this.partitions) partition.reconfigure(partition.rules.replicas);
  }
}
