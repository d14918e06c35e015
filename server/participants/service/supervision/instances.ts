import { getOrAdd } from '@/lib/collections';
import { NoSecondInstanceError, NotJudgedError } from '@/lib/core/judge/not-judged';
import { commandEndText, isFailure } from '@/lib/core/judge/own-client';
import { LIMITS } from '@/lib/limits';
import { range } from '@/lib/range';
import { endSession } from '@/server/participants/group/end-session';
import type { RunContext } from '@/server/participants/participant';
import type { KafkaProxy } from '@/server/proxy/proxy';
import type { Origin } from '@/server/proxy/readers/reader';
import { sleep } from '@/server/runtime/clock';
import { LOOPBACK } from '@/server/wire/sockets';
import { GRACE_MS, startCommand, whyNotStarted } from '../command';
import { Instance, type InstanceContext } from './instance';
import type { ServicePlan } from './plan';
import { pollUntil } from './waiting';

/** The kernel closes a dead process's sockets at once. */
const HANG_UP_MS = 2000;
/** What a fault delays for longer meets the successor, as it would in production. */
const LAST_REQUESTS_MS = 500;

export const OUT_OF_REACH =
  'so it runs outside the process group of its command, as under docker run. Start the program itself.';

export interface InstancesContext extends Pick<InstanceContext, 'consumersOf'> {
  run: RunContext;
  plan: ServicePlan;
  proxy: KafkaProxy;
  dir: string;
  /** 0 picks a free one. */
  port: number;
  hasWorkLeft(): boolean;
  /** Between an instance's end and its successor's start. */
  takeStock(instance: number): Promise<unknown>;
}

/** Starts the service's instances, and a successor for each that must have one. Each place has its own door of the proxy. */
export class Instances {
  readonly all: Instance[] = [];
  private readonly byConnection = new Map<number, Instance | undefined>();
  private readonly entrances = new Map<number, Promise<number>>();
  /** Places whose instances take their address from acklab. */
  private readonly entered = new Set<number>();
  private readonly hangUps = new Map<Instance, Promise<void>>();
  private underWay = 0;
  private restarts = 0;

  constructor(private readonly context: InstancesContext) {}

  get living(): Instance[] {
    return this.all.filter(({ isAlive }) => isAlive);
  }

  /** One is being started, ended or replaced, or is frozen. */
  get isInFlux(): boolean {
    return (
      this.underWay > 0 || this.all.some((one) => (one.end ? !this.hangUps.has(one) : one.fate !== undefined))
    );
  }

  /** Undefined for a client of one of the shell commands. */
  at({ door, connection }: Origin): Instance | undefined {
    return getOrAdd(this.byConnection, connection, () => this.all.findLast(({ place }) => place === door));
  }

  async addressOf(place: number): Promise<string> {
    const { proxy, port } = this.context;
    const throughOwn = (): number => {
      this.entered.add(place);
      return place;
    };
    // A service with a fixed address comes through the first entrance in every instance.
    const throughFirst = (): number =>
      (port > 0 && this.living.findLast((one) => !this.entered.has(one.place))?.place) || 1;
    const entrance = getOrAdd(this.entrances, place, () =>
      place === 1 ? proxy.openEntrance(port, throughFirst) : proxy.openEntrance(0, throughOwn),
    );
    return `${LOOPBACK}:${await entrance}`;
  }

  async start(reason: Instance['reason'], place = this.freePlace()): Promise<Instance> {
    const { run, plan, dir } = this.context;
    const surroundings = { bootstrap: await this.addressOf(place), dir, instance: place };
    run.signal.throwIfAborted();
    const group = startCommand(plan.command, surroundings, ['ignore', 'pipe', 'pipe']);
    const context = { ...this.context, emit: run.emit, log: plan.log };
    const instance = new Instance(this.all.length + 1, place, reason, group, context);
    this.all.push(instance);
    void instance.ended.then(({ error }) => {
      if (error) run.fail(new NotJudgedError(`${whyNotStarted(plan.command, error)}.`));
      else this.inBackground(this.succeed(instance));
    });
    return instance;
  }

  /** Resolves once its connections have closed. */
  kill(instance: Instance, message: number): Promise<void> {
    instance.kill(message);
    return instance.ended.then(() => this.hangUpOf(instance));
  }

  /** Does at once what the time-outs of its sessions would do. A static member is waited for, as in production. */
  async endSessionsOf(instance: Instance): Promise<void> {
    const { run } = this.context;
    for (const { group, membership, isStatic, place, number, sessionMs } of instance.consumers) {
      if (!group || !membership.memberId || membership.state === 'outside' || isStatic) continue;
      const hasEnded = await endSession(run, group, membership.memberId);
      if (hasEnded && place && instance.fate !== 'done')
        run.emit({ type: 'session-ended', consumer: number, timeoutMs: sessionMs });
    }
  }

  /** A fault may kill one as it closes, and then there is a successor. */
  async shutDown(): Promise<void> {
    await Promise.all(this.living.map((instance) => instance.shutDown(GRACE_MS)));
    await pollUntil(this.context.run, () => !this.isInFlux);
  }

  inBackground(work: Promise<unknown>): void {
    this.underWay++;
    work.catch(this.context.run.fail).finally(() => this.underWay--);
  }

  private freePlace(): number {
    const taken = this.all.filter((one) => !one.end || this.isReplaced(one)).map(({ place }) => place);
    return range(1, taken.length + 1).find((place) => !taken.includes(place)) ?? 1;
  }

  private isReplaced({ fate }: Instance): boolean {
    return fate === 'crash' || fate === 'shutdown';
  }

  private hangUpOf(instance: Instance): Promise<void> {
    const { run, proxy } = this.context;
    const awaitHangUp = async (): Promise<void> => {
      const hasHungUp = await pollUntil(run, () => !proxy.hasClientsAt(instance.place), HANG_UP_MS);
      if (!hasHungUp && this.isReplaced(instance))
        throw new NotJudgedError(`The service's connections outlived its end, ${OUT_OF_REACH}`);
    };
    return getOrAdd(this.hangUps, instance, awaitHangUp);
  }

  private async succeed(instance: Instance): Promise<void> {
    const { run, proxy, takeStock } = this.context;
    await this.hangUpOf(instance);
    await Promise.race([proxy.drain(instance.place), sleep(run.runtime.clock, LAST_REQUESTS_MS, run.signal)]);
    await this.endSessionsOf(instance);
    const reason = instance.fate ?? (this.mustRestart(instance) ? 'exit' : 'done');
    if (reason === 'done') return;
    // Its successor would do the same, or else the transaction's time-out.
    for (const id of instance.transactionalIds)
      if (!this.living.some(({ transactionalIds }) => transactionalIds.has(id)))
        await run.session.abortAbandoned(id);
    await takeStock(instance.number);
    if (reason === 'exit') await pollUntil(run, () => !run.faults.isDisturbing);
    await sleep(run.runtime.clock, instance.successorAfterMs, run.signal);
    await this.start(reason, instance.place);
  }

  /** For one that has ended by itself. */
  private mustRestart(instance: Instance): boolean {
    const { run, hasWorkLeft } = this.context;
    const { end = { status: 0, signal: null }, consumers } = instance;
    const hasCommitted = consumers.some(({ readings }) =>
      [...readings.values()].some(({ offered }) => offered >= 0),
    );
    if (instance.reason === 'second' && !hasCommitted && (end.status !== 0 || consumers.length === 0))
      throw new NoSecondInstanceError(
        `A second instance could not run beside the first: it ended with ${commandEndText(end)}. ACKLAB_INSTANCE can give each its own port or folder.`,
      );
    if (!run.faults.hasStruck || this.living.length > 0) return false;
    if (!hasWorkLeft() && !isFailure(end, run.scenario.expect.command)) return false;
    if (++this.restarts <= LIMITS.restarts) return true;
    throw new NotJudgedError(
      `After the fault the service ended again and again, the last time with ${commandEndText(end)}. acklab restarts it ${LIMITS.restarts} times.`,
    );
  }
}
