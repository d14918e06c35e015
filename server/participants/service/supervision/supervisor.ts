import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onExit } from 'signal-exit';
import type { ClusterKind, EventBody } from '@/lib/core/events/types';
import { NotJudgedError } from '@/lib/core/judge/not-judged';
import { commandEndText } from '@/lib/core/judge/own-client';
import { LIMITS } from '@/lib/limits';
import { range } from '@/lib/range';
import type { RunContext } from '@/server/participants/participant';
import type { KafkaProxy } from '@/server/proxy/proxy';
import type { Origin, WireOffset } from '@/server/proxy/readers/reader';
import { sleep } from '@/server/runtime/clock';
import { type ConsumerHooks, Consumers, type Delivery } from '../consumers/consumers';
import type { Traffic } from '../traffic';
import { Done, TAKE_THE_ADDRESS } from './done';
import { Feeder } from './feeder';
import { Instances, OUT_OF_REACH } from './instances';
import { memberHooks } from './member-faults';
import type { ServicePlan } from './plan';
import { Progress } from './progress';
import { Shell } from './shell';
import { idList, Truth } from './truth';
import { pollUntil } from './waiting';

/** A service often opens its own port just after its first connection. */
const OPENING_MS = 500;
/** One whose client connects only when it has something to send gets its work after so many times `--idle`. */
const LAZY_START = 5;
/** What a process wrote before it was stopped has arrived by then. */
const FROZEN_AFTER_MS = 1000;

export interface SupervisorOptions {
  plan: ServicePlan;
  cluster: ClusterKind;
  port: number;
  /** All that the command line names. */
  topics: string[];
}

/** Takes a service of the user's through one run: it prepares, starts, feeds, hits and ends it, and asks what it has done. */
export class Supervisor implements ConsumerHooks {
  readonly consumers: Consumers;
  private readonly progress: Progress;
  private readonly dir = mkdtempSync(join(tmpdir(), 'acklab-service-'));
  private readonly removeDir = (): void => rmSync(this.dir, { recursive: true, force: true, maxRetries: 3 });
  private readonly forgetExitHook = onExit(this.removeDir);
  private instances: Instances | undefined;
  private feeder: Feeder | undefined;
  private shell: Shell | undefined;
  private truth: Truth | undefined;
  private isDriving = false;

  constructor(
    private readonly run: RunContext,
    private readonly traffic: Traffic,
    private readonly options: SupervisorOptions,
  ) {
    this.consumers = new Consumers(run, traffic, this);
    this.progress = new Progress(this.consumers, () => this.feeder);
  }

  async perform(proxy: KafkaProxy, stop: AbortSignal): Promise<void> {
    const { run, traffic, progress, dir } = this;
    const { plan, port } = this.options;
    const instances = new Instances({
      ...{ run, plan, proxy, dir, port },
      consumersOf: (instance) => this.consumers.roster.of(instance),
      hasWorkLeft: () => progress.workLeft !== undefined,
      takeStock: (instance) => truth.ask(instance),
    });
    const shell = new Shell({ bootstrap: await instances.addressOf(0), dir }, plan.log);
    const truth = new Truth(plan, shell, traffic.numbers, run.emit);
    const done = new Done({ run, plan, instances, progress, truth, isDriving: () => this.isDriving });
    Object.assign(this, { instances, shell, truth });
    run.signal.throwIfAborted();
    this.feeder = plan.input && new Feeder(run, traffic, plan.input);
    plan.onReady?.(await instances.addressOf(1));

    await this.withinTimeout('--before', this.prepare(shell, truth));
    await instances.start('first');
    this.limitTime(done).catch(run.fail);
    this.drive(instances, shell).catch(run.fail);
    let wasJustAsked: boolean;
    do {
      wasJustAsked = await done.reached(stop);
      if (!wasJustAsked) this.refuseUnfinished(instances, stop);
      await instances.shutDown();
    } while (instances.living.length > 0);
    await this.withinTimeout('--booked or --accepted', truth.askLast(wasJustAsked));
    const { end, fate } = instances.all.findLast((one) => one.fate === 'done') ?? instances.all.at(-1) ?? {};
    if (end) run.emit({ type: 'command-ended', ...end, stopped: fate !== undefined });
  }

  /** Once nothing more can reach the proxy. */
  conclude(): void {
    const { numbers, derived } = this.traffic;
    const { output } = this.options.plan;
    const advice = 'Name what carries the id of its input with --id-field, --id-key or --id-header.';
    if (derived.outputIds.neverSeen)
      throw new NotJudgedError(`No record in ${output} has ${derived.outputIds.neverSeen}. ${advice}`);
    if (derived.unknownIds.size > 0) {
      const alone = `Nothing else was written, so there is nothing to compare it with: name ${output} with --topic.`;
      throw new NotJudgedError(
        `${output} has ${idList(derived.unknownIds)}, which is no message's id. ${numbers.count > 0 ? advice : alone}`,
      );
    }
    this.truth?.conclude();
    if (numbers.ids.isNamed && numbers.count <= LIMITS.recordedMessages)
      this.run.emit({
        type: 'named',
        ids: range(1, numbers.count).map((one) => numbers.idTexts.get(one) ?? ''),
      });
  }

  async close(): Promise<void> {
    await Promise.all([this.shell?.close(), ...(this.instances?.all ?? []).map((one) => one.discard())]);
    this.forgetExitHook();
    this.removeDir();
  }

  add(event: EventBody): void {
    this.progress.add(event);
  }

  sawRequest(origin: Origin): void {
    const instance = this.instances?.at(origin);
    instance?.noteRequest();
    if (performance.now() - (instance?.frozenAt ?? Number.POSITIVE_INFINITY) > FROZEN_AFTER_MS)
      this.run.fail(new NotJudgedError(`The service went on after SIGSTOP, ${OUT_OF_REACH}`));
  }

  sawTransaction(id: string, origin: Origin): void {
    this.instances?.at(origin)?.transactionalIds.add(id);
  }

  /** A request of a shell command's client can set a crash off too. */
  async kill(message: number, origin: Origin): Promise<void> {
    const instance = this.instances?.at(origin) ?? this.instances?.living[0];
    if (instance) await this.instances?.kill(instance, message);
  }

  halt(message: number, origin: Origin): void {
    this.instances?.at(origin)?.halt(message);
  }

  instanceAt(origin: Origin): number | undefined {
    return this.instances?.at(origin)?.number;
  }

  uses(group: string): void {
    const { cluster, plan } = this.options;
    this.run.session.claim('group', group);
    if (cluster === 'external' && !plan.groups.includes(group))
      this.refuse(`The service uses the group ${JSON.stringify(group)}, which --group does not name.`);
  }

  asks(offset: WireOffset): void {
    const { cluster, topics } = this.options;
    if (cluster === 'external' && !topics.includes(offset.topic))
      this.refuse(
        `The service reads ${JSON.stringify(offset.topic)}, which neither --input nor --topic names.`,
      );
    // That run is about to be refused, and must leave the topic as it was.
    if (!this.isFromBefore(offset)) this.feeder?.asks(offset);
  }

  private isFromBefore(offset: WireOffset): boolean {
    return (this.traffic.topics.inInput(offset)?.offset ?? 0) < 0;
  }

  async delivering(number: number, deliveries: Delivery[], offsets: WireOffset[]): Promise<void> {
    const { run, instances, progress } = this;
    const { plan } = this.options;
    if (plan.input && offsets.some((from) => this.isFromBefore(from)))
      this.refuse(
        `The service asks for records that were in ${plan.input.topic} before this run. Name a topic that does not exist yet.`,
      );
    const instance = instances?.all[number - 1];
    const messages = deliveries.flatMap((delivery) => delivery.messages);
    if (!instances || !instance?.isAlive || instance.fate || messages.length === 0) return;
    await run.faults.at({
      name: 'taken',
      messages,
      messagesOn: (topic) =>
        deliveries.flatMap((delivery) => (delivery.topic === topic ? delivery.messages : [])),
      attempt: 1,
      partitionOf: async (message) =>
        deliveries.find((one) => one.messages.includes(message))?.partition ?? 0,
      member: memberHooks(instance, { run, plan, instances, progress }),
    });
  }

  moved(): void {
    this.progress.touch();
  }

  /** The answer that it was halted for may never have come. */
  commitEnded(number: number): void {
    const instance = this.instances?.all[number - 1];
    if (instance?.haltedAt !== undefined) instance.kill(instance.haltedAt);
  }

  private refuse(cause: string): never {
    const error = new NotJudgedError(cause);
    this.run.fail(error);
    throw error;
  }

  private async prepare(shell: Shell, truth: Truth): Promise<void> {
    const { before } = this.options.plan;
    const failure = before && (await shell.perform('--before', before));
    if (failure) throw new NotJudgedError(failure);
    await truth.refuseLeftovers();
  }

  private async drive(instances: Instances, shell: Shell): Promise<void> {
    const { run } = this;
    const { drive, idleMs } = this.options.plan;
    if (drive === undefined) return;
    this.isDriving = true;
    const isUp = (): boolean =>
      instances.all.some(({ connectedAt, end }) => (connectedAt ?? end) !== undefined);
    await pollUntil(run, isUp, LAZY_START * idleMs);
    await sleep(run.runtime.clock, OPENING_MS, run.signal);
    const failure = instances.living.length > 0 && (await shell.perform('--drive', drive));
    // A caller whose service is killed under it fails too.
    if (failure && !run.faults.hasStruck) throw new NotJudgedError(failure);
    this.progress.touch();
    this.isDriving = false;
  }

  private async limitTime(done: Done): Promise<void> {
    const { run } = this;
    await sleep(run.runtime.clock, this.options.plan.timeoutMs, run.signal);
    const since = performance.now();
    await pollUntil(run, () => {
      const error =
        this.instances?.living.some(({ fate }) => fate !== 'done') && done.timeOut(performance.now() - since);
      if (error) throw error;
      return false;
    });
  }

  private withinTimeout(what: string, work: Promise<void>): Promise<void> {
    const { timeoutMs } = this.options.plan;
    const late = new NotJudgedError(`${what} did not end within ${timeoutMs / 1000} s (--timeout).`);
    return work.finally(this.run.runtime.clock.after(timeoutMs, () => this.run.fail(late)));
  }

  /** For a service that has ended by itself, or that the user has had enough of. */
  private refuseUnfinished({ all }: Instances, stop: AbortSignal): void {
    const { end } = all.at(-1) ?? {};
    const how = stop.aborted || !end ? 'was stopped' : `ended with ${commandEndText(end)}`;
    const hasConnected = all.some(({ connectedAt }) => connectedAt !== undefined);
    // What it has accepted, it may have lost by ending before its client could connect.
    const mayHaveAccepted = this.options.plan.accepted !== undefined && end?.status === 0;
    if (!hasConnected && !mayHaveAccepted)
      throw new NotJudgedError(
        `The service ${how}, and never connected.${end?.status ? '' : ` ${TAKE_THE_ADDRESS}`}`,
      );
    const { workLeft } = this.progress;
    if (workLeft) throw new NotJudgedError(`The service ${how}, and never ${workLeft}`);
  }
}
