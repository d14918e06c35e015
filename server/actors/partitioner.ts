import kafkajs, { type PartitionerArgs, type PartitionMetadata } from 'kafkajs';
import { range } from '@/lib/range';

const hashLikeJava = kafkajs.Partitioners.DefaultPartitioner();

/** KafkaJS's own rule, except that keyless messages start their round from the seed, not at random. */
export class SeededPartitioner {
  constructor(private turn: number) {}

  readonly choose = (args: PartitionerArgs): number => {
    if (args.message.key !== null && args.message.key !== undefined) return hashLikeJava(args);
    return this.turn++ % args.partitionMetadata.length;
  };

  /** Where a message will go that stands at `position` in the next send. */
  predict(key: string | null, position: number, partitions: number): number {
    if (key === null) return (this.turn + position) % partitions;
    const partitionMetadata = range(0, partitions - 1).map(
      (partitionId) => ({ partitionId }) as PartitionMetadata,
    );
    return hashLikeJava({ topic: '', partitionMetadata, message: { key, value: null } });
  }
}
