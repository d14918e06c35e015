import { NotJudgedError } from '@/lib/core/judge/not-judged';
import type { RunContext } from '@/server/participants/participant';
import type { Instance } from './instance';
import type { Instances } from './instances';
import type { ServicePlan } from './plan';
import type { Progress } from './progress';
import type { Truth } from './truth';
import { pollUntil } from './waiting';

/** Asking may lock the service's database, so one that is at work is asked less and less often. */
const FIRST_LOOK_MS = 250;

export const TAKE_THE_ADDRESS =
  'It must take the address from KAFKA_BOOTSTRAP_SERVERS or {bootstrap}, or else have the one that --port names.';

export interface DoneContext {
  run: RunContext;
  plan: ServicePlan;
  instances: Instances;
  progress: Progress;
  truth: Truth;
  isDriving(): boolean;
}

/** Knows when a service that does not end by itself is done, and else what it is still waited for. */
export class Done {
  private askedAt = Number.NEGATIVE_INFINITY;
  private readonly ready = new Set<Instance>();

  constructor(private readonly context: DoneContext) {}

  /** True if the service has fallen quiet, and false if it has ended or `stop` has aborted. */
  async reached(stop: AbortSignal): Promise<boolean> {
    const { run, instances, progress, truth, isDriving } = this.context;
    const isOver = (): boolean =>
      stop.aborted || (instances.living.length === 0 && !instances.isInFlux && !isDriving());
    for (;;) {
      await pollUntil(run, () => isOver() || this.isTimeToAsk());
      if (isOver()) return false;
      this.askedAt = performance.now();
      if (await truth.ask()) progress.touch();
      if (this.askedAt - progress.lastActiveAt >= this.quietNeededMs()) return true;
      // This answer is the newest that there is.
      this.askedAt = Math.max(this.askedAt, progress.lastActiveAt);
    }
  }

  /** The error for a run that has used up its time, unless it only waits out the quiet. */
  timeOut(sinceMs: number): NotJudgedError | undefined {
    const { plan, progress } = this.context;
    const isStillActive = progress.quietMs < sinceMs;
    const cause =
      this.awaited() ??
      progress.workLeft ??
      (isStillActive ? 'finished: it keeps writing, or --booked keeps changing.' : undefined);
    if (!cause || (Number.isFinite(this.quietNeededMs()) && !isStillActive)) return undefined;
    return new NotJudgedError(`Within ${plan.timeoutMs / 1000} s (--timeout), the service never ${cause}`);
  }

  private isTimeToAsk(): boolean {
    const { plan, progress } = this.context;
    const { lastActiveAt, firstFetchedAt } = progress;
    const sinceAskedMs = performance.now() - this.askedAt;
    if (!this.awaited() && !progress.workLeft)
      return this.askedAt < lastActiveAt
        ? sinceAskedMs >= Math.min(plan.idleMs, FIRST_LOOK_MS)
        : sinceAskedMs >= plan.idleMs;
    if (firstFetchedAt === undefined) return false;
    const pauseMs = Math.min(plan.idleMs, Math.max(FIRST_LOOK_MS, this.askedAt - firstFetchedAt));
    return Math.min(sinceAskedMs, performance.now() - firstFetchedAt) >= pauseMs;
  }

  /**
   * After a fault, a commit may never be tried again. What is then missing is lost only if no living reader may still
   * be at work on it.
   */
  private quietNeededMs(): number {
    const { run, plan, progress, truth } = this.context;
    if (this.awaited()) return Number.POSITIVE_INFINITY;
    const isMissing = run.isAnyMissing() || truth.isIncomplete;
    if (!progress.workLeft) return isMissing ? plan.patienceMs : plan.idleMs;
    const mayRest = run.faults.hasStruck && progress.hasReadAll && !(isMissing && progress.holdsRecords);
    return mayRest ? plan.patienceMs : Number.POSITIVE_INFINITY;
  }

  /** As it goes on from "The service never". */
  private awaited(): string | undefined {
    const { run, instances, progress, isDriving } = this.context;
    if (instances.all.every(({ connectedAt }) => connectedAt === undefined))
      return `connected. ${TAKE_THE_ADDRESS}`;
    if (isDriving()) return 'saw --drive end.';
    if (instances.isInFlux || !instances.living.every((instance) => this.isReady(instance)))
      return 'got back to work after the fault.';
    return run.faults.isDisturbing || progress.awaitsAnswer ? 'saw the fault end.' : undefined;
  }

  /** A successor with nothing to send may never connect, so it gets twice the time that the first instance took. */
  private isReady(instance: Instance): boolean {
    const { instances, plan } = this.context;
    const [first = instance] = instances.all;
    const startMs = (first.connectedAt ?? performance.now()) - first.startedAt;
    const isReady = instances.all.some(
      (other) => other !== instance && other.consumers.some(({ place }) => place),
    )
      ? instance.consumers.some(({ place, isAtWork }) => place && isAtWork)
      : instance.connectedAt !== undefined ||
        performance.now() - instance.startedAt > 2 * startMs + plan.idleMs;
    if (isReady) this.ready.add(instance);
    return this.ready.has(instance);
  }
}
