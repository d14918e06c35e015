import kafkajs, { type PartitionerArgs, type PartitionMetadata } from 'kafkajs';
import { range } from '@/lib/range';

const hashLikeJava = kafkajs.Partitioners.DefaultPartitioner();

/** Keys are hashed as in Java. Keyless messages go round the partitions, from the one that the seed names. */
export class SeededPartitioner {
  constructor(private turn: number) {}

  readonly choose = (args: PartitionerArgs): number => {
    const { key, partition } = args.message;
    if ((key ?? partition ?? null) !== null) return hashLikeJava(args);
    return this.next(args.partitionMetadata.length);
  };

  next(partitions: number): number {
    return this.turn++ % partitions;
  }

  predict(key: string | null, index: number, partitions: number): number {
    if (key === null) return (this.turn + index) % partitions;
    const partitionMetadata = range(0, partitions - 1).map(
      (partitionId) => ({ partitionId }) as PartitionMetadata,
    );
    return hashLikeJava({ topic: '', partitionMetadata, message: { key, value: null } });
  }
}
