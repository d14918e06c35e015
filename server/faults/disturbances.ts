import assert from 'node:assert';
import { setMaxListeners } from 'node:events';
import type { Emit } from '@/lib/core/events/types';
import type { FaultAction } from '@/lib/core/faults/catalogue';
import { hitsConsumer } from '@/lib/core/faults/obstacles';
import type { BrokerControl } from '@/server/cluster/cluster';
import type { Participant } from '@/server/participants/participant';
import type { Commit } from '@/server/proxy/commit';
import type { Exchange } from '@/server/proxy/exchange';
import { type Clock, sleep } from '@/server/runtime/clock';
import { BrokerOperations } from './broker-operations';

/** What faults may do to a run. It keeps track of what they have set going, so that healing can lift all of it. */
export class Disturbances {
  readonly brokers: BrokerOperations;
  /** When the last wait ends that is planned on the consumer's side. */
  waitsUntil = Number.NEGATIVE_INFINITY;
  private readonly lifting = new AbortController();
  private readonly consumersGone = new AbortController();
  private readonly background = new Set<Promise<void>>();
  private readonly cutOffs = new Map<Participant, number>();

  constructor(
    readonly clock: Clock,
    control: BrokerControl | null,
    private readonly participants: readonly Participant[],
    readonly emit: Emit,
    private readonly fail: (error: unknown) => void,
  ) {
    this.brokers = new BrokerOperations(control);
    setMaxListeners(0, this.lifting.signal, this.consumersGone.signal);
  }

  /** Ends early when the run heals. */
  readonly delay = (ms: number): Promise<void> => sleep(this.clock, ms, this.lifting.signal);

  /** Healing begins once the producer is done, which says nothing about the consumer. */
  delayFor(fault: FaultAction, ms: number): Promise<void> {
    return hitsConsumer(fault) ? this.consumerWait(ms) : this.delay(ms);
  }

  consumerWait(ms: number, signal = this.consumersGone.signal): Promise<void> {
    this.allow(ms);
    return sleep(this.clock, ms, signal);
  }

  allow(ms: number): void {
    this.waitsUntil = Math.max(this.waitsUntil, this.clock.elapsed() + ms);
  }

  endConsumerWaits(): void {
    this.consumersGone.abort();
  }

  /** Work that outlasts the hook. Healing waits for it, and its failure ends the run unjudged. */
  readonly inBackground = (work: Promise<void>): void => {
    const tracked = work.catch(this.fail).finally(() => this.background.delete(tracked));
    this.background.add(tracked);
  };

  /** Cuts and refuses its sender's connections until the result is called. Cut-offs may overlap. */
  readonly cutOffSender = async (exchange: Exchange): Promise<() => Promise<void>> => {
    const sender = this.senderOf(exchange);
    await this.countCutOffs(sender, 1);
    return () => this.countCutOffs(sender, -1);
  };

  /** Kills whoever sent it. Its connection is cut only once it is dead, so that it cannot notice. */
  crash(request: Exchange | Commit, instance: number, message: number): Promise<'cut'> | 'cut' {
    const dying = this.senderOf(request).kill?.(instance, message, request.origin);
    return dying ? dying.then(() => 'cut') : 'cut';
  }

  /** It is about to be killed, and must do nothing more until then. */
  halt(commit: Commit, message: number): void {
    this.senderOf(commit).halt?.(message, commit.origin);
  }

  get isBusy(): boolean {
    return this.background.size > 0;
  }

  /** Ends every delay now, and every later one at once. */
  endDelays(): void {
    this.lifting.abort();
  }

  async finished(): Promise<void> {
    while (this.background.size > 0) await Promise.all(this.background);
  }

  private senderOf({ origin: { participant } }: Exchange | Commit): Participant {
    const sender = this.participants.find(({ proxy }) => proxy.participant === participant);
    assert(sender, `A request came from ${participant}, which takes no part in the run.`);
    return sender;
  }

  private async countCutOffs(participant: Participant, change: 1 | -1): Promise<void> {
    const before = this.cutOffs.get(participant) ?? 0;
    this.cutOffs.set(participant, before + change);
    const active = before + change > 0;
    if (active === before > 0) return;
    this.emit({ type: 'outage', active });
    await participant.proxy.setCutOff(active);
  }
}
