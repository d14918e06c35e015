import kafkajs, { type PartitionerArgs, type PartitionMetadata } from 'kafkajs';
import { range } from '@/lib/range';

const hashLikeJava = kafkajs.Partitioners.DefaultPartitioner();

/** KafkaJS's own rule, except that keyless messages start their round from the seed, not at random. */
export class SeededPartitioner {
  constructor(private turn: number) {}

  readonly choose = (args: PartitionerArgs): number => {
    const { key, partition } = args.message;
    if ((key ?? partition ?? null) !== null) return hashLikeJava(args);
    return this.turn++ % args.partitionMetadata.length;
  };

  predict(key: string | null, index: number, partitions: number): number {
    if (key === null) return (this.turn + index) % partitions;
    const partitionMetadata = range(0, partitions - 1).map(
      (partitionId) => ({ partitionId }) as PartitionMetadata,
    );
    return hashLikeJava({ topic: '', partitionMetadata, message: { key, value: null } });
  }
}
