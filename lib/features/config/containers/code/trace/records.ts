import type { Span } from '../../../text';
import { mayWaitBetween } from '../waiting';
import { type Reference, type Thing, thingsIn, type Value } from './heap';
import type { Memory } from './memory';

/** What happens to the records of one read, in the order of the code. */
export interface Round {
  /** What the read was called on. */
  receivers: Value[];
  /** The `go` statement that it runs under. */
  goroutine?: Span;
  steps: Step[];
}

interface Step {
  kind: 'work' | 'commit' | 'handOver';
  name: string;
  span: Span;
}

const HANDS_OVER =
  /^(submit|put|put_nowait|Thread|Process|(apply|map)_async|run_in_executor|create_task|ensure_future)$/;
/** These have one of those names, and do the work themselves. */
const WORKS =
  /((requests|httpx|session|client|db|table|cache|store)\.put|(?<!\b(multiprocessing|mp))\.Process)$/i;

export const lastWordOf = (callee: string): string => /\w*$/.exec(callee)?.[0] ?? '';

/** Follows a consumer's records, and whatever is made of them. */
export class Records {
  readonly rounds: Round[] = [];
  private readonly roundOf = new WeakMap<Thing, Round>();

  constructor(private readonly memory: Memory) {}

  private of(round: Round): Reference {
    const thing = { isOpen: true };
    this.roundOf.set(thing, round);
    return { kind: 'thing', thing };
  }

  /** The read from which one of these stems, or something in a list among them. */
  find(values: Value[]): Round | undefined {
    const things = values.flatMap((value) => (value.kind === 'thing' ? value.thing : []));
    const lists = things.filter(({ origin, type }) => origin && !type);
    const held = lists.flatMap((list) =>
      [...this.memory.fieldsOf(list).values()].flat().flatMap(({ values }) => values),
    );
    return [...things, ...thingsIn(held)].map((thing) => this.roundOf.get(thing)).find(Boolean);
  }

  read(receivers: Value[], goroutine?: Span): Reference {
    const round = { receivers, goroutine, steps: [] };
    this.rounds.push(round);
    return this.of(round);
  }

  /** An open value that is made from these. */
  madeFrom(values: Value[]): Reference {
    const round = this.find(values);
    return round ? this.of(round) : { kind: 'thing', thing: { isOpen: true } };
  }

  /** Work that begins on another goroutine than the read is handed over. */
  noteWork(round: Round | undefined, callee: string, span: Span, goroutine?: Span): void {
    const name = lastWordOf(callee);
    const handsOver = HANDS_OVER.test(name) && !WORKS.test(callee);
    if (round?.goroutine !== goroutine) round?.steps.push({ kind: 'handOver', name: 'go', span });
    else round?.steps.push({ kind: handsOver ? 'handOver' : 'work', name, span });
  }

  /** A commit without a record covers the last read of its client. */
  lastOf(receivers: Value[]): Round | undefined {
    const things = thingsIn(receivers);
    return this.rounds.findLast((round) => thingsIn(round.receivers).some((thing) => things.includes(thing)));
  }
}

/** The commit that all work of the round follows. */
export function earlyCommit({ steps }: Round): Step | undefined {
  const last = steps.findLastIndex(({ kind }) => kind === 'commit');
  const work = steps.findIndex(({ kind }) => kind !== 'commit');
  return work > last ? steps[last] : undefined;
}

/** The hand-over that a commit follows at once. */
export function committedHandOver({ steps }: Round, text: string): Step | undefined {
  const at = steps.findIndex(({ kind }) => kind === 'handOver');
  const [handOver, commit] = [steps[at], steps.slice(at).find(({ kind }) => kind === 'commit')];
  return handOver && commit && !mayWaitBetween(text, handOver.span.start, commit.span.start)
    ? handOver
    : undefined;
}
