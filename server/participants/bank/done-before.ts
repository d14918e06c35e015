import type { Delivered } from './ledger';

type Step = 'book' | 'write' | 'between';

/**
 * What one process had done before a failover. The Java client finds a moved coordinator and keeps its position.
 * KafkaJS joins again, or gives up and is replaced, and then reads from the last commit. What a process reads again
 * within one stint, as after a rebalance, is done again.
 */
export class DoneBefore {
  /** By partition and offset. After an unclean election, an offset can hold another message. */
  private readonly steps: Record<Step, { messages: number[]; stints: number[] }[]> = {
    book: [],
    write: [],
    between: [],
  };

  async unlessDone(
    step: Step,
    { message, partition, offset }: Delivered,
    stint: number,
    work: () => unknown,
  ): Promise<void> {
    const done = this.steps[step][partition] ?? { messages: [], stints: [] };
    this.steps[step][partition] = done;
    if (done.messages[offset] !== message || done.stints[offset] === stint) await work();
    done.messages[offset] = message;
    done.stints[offset] = stint;
  }
}
