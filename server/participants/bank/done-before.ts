import type { Delivered } from './ledger';

type Step = 'book' | 'write' | 'between';

/**
 * What one process has done under clients that have since given up. The Java client finds a moved coordinator and
 * keeps its position. KafkaJS asks the old one until it gives up, and its replacement reads from the last commit.
 * What one and the same client reads again, as after a rebalance, is done again.
 */
export class DoneBefore {
  /** By partition and offset. After an unclean election, an offset can hold another message. */
  private readonly steps: Record<Step, { messages: number[]; clients: number[] }[]> = {
    book: [],
    write: [],
    between: [],
  };

  /** `client` counts the clients of the process. */
  async unlessDone(
    step: Step,
    { message, partition, offset }: Delivered,
    client: number,
    work: () => unknown,
  ): Promise<void> {
    const done = this.steps[step][partition] ?? { messages: [], clients: [] };
    this.steps[step][partition] = done;
    if (done.messages[offset] !== message || done.clients[offset] === client) await work();
    done.messages[offset] = message;
    done.clients[offset] = client;
  }
}
