import { ascending } from '@/lib/collections';
import type { ConsumerSettings } from '@/lib/core/scenario/types';
import { range } from '@/lib/range';
import type { LogRecord, Logs } from '../logs';
import type { Process } from './members';
import type { Handling, Progress } from './progress';

/** `missed`: the group has gone past it, and nobody has it in hand. `hidden`: this reader never gets it. */
export type RecordState =
  | Handling
  | 'unread'
  | 'delivered'
  | 'inHand'
  | 'wouldRepeat'
  | 'wouldBeLost'
  | 'missed'
  | 'marker'
  | 'hidden';

/** The messages for which a member's death would change the outcome. */
export interface Stake {
  wouldRepeat: number[];
  wouldBeLost: number[];
}

/**
 * What a death would cost now. The successor reads on from `resumesAt`. So what is booked from there on comes
 * again, and what is unbooked before it never does. A commit that is still on its way is not counted on.
 */
export class Stakes {
  constructor(
    private readonly partitions: Progress[],
    private readonly logs: Logs,
    private readonly settings: ConsumerSettings | undefined,
  ) {}

  /** With `of`, for the death of that process alone. */
  in(progress: Progress, of?: Process): Stake {
    const { resumesAt, handled, position, log, owner } = progress;
    const isOwn = !of || of === owner;
    const ahead = isOwn ? range(resumesAt, handled.length - 1) : [];
    const unread = isOwn && position !== undefined ? range(position, resumesAt - 1) : [];
    const messagesIn = (offsets: number[], state: RecordState): number[] =>
      offsets
        .filter((offset) => this.stateOf(progress, offset) === state)
        .flatMap((offset) => handled[offset]?.message ?? log.records[offset]?.message ?? []);
    return {
      wouldRepeat: ascending(messagesIn(ahead, 'wouldRepeat')),
      wouldBeLost: ascending(messagesIn([...progress.inHand(of), ...unread], 'wouldBeLost')),
    };
  }

  inAll(of?: Process): Stake {
    const stakes = this.partitions.map((progress) => this.in(progress, of));
    return {
      wouldRepeat: ascending(...stakes.map(({ wouldRepeat }) => wouldRepeat)),
      wouldBeLost: ascending(...stakes.map(({ wouldBeLost }) => wouldBeLost)),
    };
  }

  stateOf(progress: Progress, offset: number): RecordState {
    const { log, position, resumesAt } = progress;
    const record = log.records[offset];
    const handling = progress.handled[offset]?.handling;
    if (handling === 'skipped' || handling === 'deadLettered')
      return progress.isInHand(offset) ? 'inHand' : handling;
    if (handling) return offset >= resumesAt && !(record && this.isHidden(record)) ? 'wouldRepeat' : handling;
    if (record?.event.type === 'marker') return 'marker';
    if (record && this.isHidden(record)) return 'hidden';
    const isInHand = progress.isInHand(offset);
    const isSafe = offset >= resumesAt || !record || this.hasOtherChance(record);
    if (isSafe) return isInHand ? 'inHand' : 'unread';
    if (isInHand || offset >= (position ?? Number.POSITIVE_INFINITY)) return 'wouldBeLost';
    // Until somebody has begun to read, `latest` is no place yet.
    return progress.begunAt === undefined ? 'unread' : 'missed';
  }

  private isHidden({ transaction }: LogRecord): boolean {
    return transaction?.state === 'aborted' && this.settings?.['isolation.level'] === 'read_committed';
  }

  /** Another copy of its message is booked, or a successor would still read one. */
  private hasOtherChance(record: LogRecord): boolean {
    return this.logs.recordsOf('input', record.message).some((copy) => {
      const progress = this.partitions[copy.event.partition];
      if (copy === record || copy.cut || !progress) return false;
      const isBooked = progress.handled[copy.offset]?.handling.startsWith('booked');
      return isBooked || (copy.offset >= progress.resumesAt && !this.isHidden(copy));
    });
  }
}
