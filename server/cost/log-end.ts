import { setTimeout as sleep } from 'node:timers/promises';
import { ClusterError, type ClusterSession } from '@/server/cluster/cluster';
import { WireClient } from '@/server/wire/client';
import { ListOffsets } from '@/server/wire/generated/list-offsets';
import { Metadata } from '@/server/wire/generated/metadata';
import { CONSUMER, DEBUGGER, LATEST } from '@/server/wire/offset-queries';

/** The replica ids under which a broker tells its log's end, and its high watermark. */
const ASKING_FOR = { written: DEBUGGER, replicated: CONSUMER };
const PATIENCE_MS = 30_000;

type Mark = keyof typeof ASKING_FOR;

/** How far the run's one partition has got, asked past the proxy. Without acks, a client cannot tell. */
export class LogEnd {
  private constructor(
    private readonly leader: WireClient,
    private readonly topic: string,
  ) {}

  static async open(session: ClusterSession): Promise<LogEnd> {
    const topic = session.names.input;
    const any = new WireClient(await session.connect(session.brokers[0] as number));
    const { topics } = await any.call(Metadata, 1, { topics: [{ name: topic }] }).finally(() => any.close());
    const leader = topics[0]?.partitions[0]?.leader;
    if (leader === undefined) throw new ClusterError('The topic has no leader.');
    return new LogEnd(new WireClient(await session.connect(leader)), topic);
  }

  async offset(mark: Mark): Promise<number> {
    const { topics } = await this.leader.call(ListOffsets, 1, {
      replicaId: ASKING_FOR[mark],
      topics: [{ name: this.topic, partitions: [{ partition: 0, timestamp: LATEST }] }],
    });
    const row = topics[0]?.partitions[0];
    if (row?.errorCode !== 0) throw new ClusterError('The leader has changed, so nothing was measured.');
    return row.offset;
  }

  async reaches(mark: Mark, offset: number): Promise<void> {
    const deadline = performance.now() + PATIENCE_MS;
    while ((await this.offset(mark)) < offset) {
      if (performance.now() > deadline)
        throw new ClusterError('Messages did not reach the log, so nothing was measured.');
      await sleep(1);
    }
  }

  close(): void {
    this.leader.close();
  }
}
