import type { CommandEnd, Emit, EventOf } from '@/lib/core/events/types';
import { commandEndText } from '@/lib/core/judge/own-client';
import type { ProcessGroup } from '@/server/processes/process-group';
import type { Consumer } from '../consumers/consumer';
import type { ServiceLog } from './service-log';

export interface InstanceContext {
  emit: Emit;
  log: ServiceLog;
  consumersOf(instance: number): Consumer[];
}

type Signal = EventOf<'instance-signalled'>['signal'];

/** One start of the service's command. It tells what befalls it, also for each of its consumers. */
export class Instance {
  readonly startedAt = performance.now();
  /** Resolves once it has ended, for whatever reason. */
  readonly ended: ProcessGroup['ended'];
  connectedAt: number | undefined;
  frozenAt: number | undefined;
  /** The message at which it was stopped, to be killed in a moment. */
  haltedAt: number | undefined;
  /** Why acklab ends it: by a fault, or because the run is over. */
  fate: 'crash' | 'shutdown' | 'done' | undefined;
  successorAfterMs = 0;
  end: CommandEnd | undefined;
  readonly transactionalIds = new Set<string>();

  constructor(
    readonly number: number,
    readonly place: number,
    readonly reason: EventOf<'instance-started'>['reason'],
    private readonly group: ProcessGroup,
    private readonly context: InstanceContext,
  ) {
    context.emit({ type: 'instance-started', instance: number, place, reason });
    if (number > 1) context.log.add('acklab', `Started instance ${number}.`);
    for (const stream of [group.process.stdout, group.process.stderr])
      context.log.follow(stream, String(number));
    this.ended = group.ended.then((end) => {
      this.noteEnd({ status: end.status, signal: end.signal });
      return end;
    });
  }

  get consumers(): Consumer[] {
    return this.context.consumersOf(this.number);
  }

  get isAlive(): boolean {
    return this.end === undefined && this.fate !== 'crash';
  }

  noteRequest(): void {
    if (this.connectedAt === undefined)
      this.context.emit({ type: 'instance-connected', instance: this.number });
    this.connectedAt ??= performance.now();
  }

  halt(message: number): void {
    this.haltedAt = message;
    this.group.signal('SIGSTOP');
  }

  kill(message: number): void {
    if (!this.isAlive) return;
    void this.group.kill();
    this.fate = 'crash';
    this.tell('SIGKILL', message);
    this.tellEach((consumer) => ({ type: 'consumer-crashed', consumer, message }));
    for (const { membership } of this.consumers) membership.isDead = true;
  }

  freeze(message: number): void {
    this.group.signal('SIGSTOP');
    this.frozenAt = performance.now();
    this.tell('SIGSTOP', message);
    this.tellEach((consumer) => ({ type: 'consumer-frozen', consumer, message }));
  }

  wake(): void {
    this.frozenAt = undefined;
    if (!this.isAlive) return;
    this.group.signal('SIGCONT');
    this.tell('SIGCONT');
    this.tellEach((consumer) => ({ type: 'consumer-woke', consumer }));
  }

  /** Without a message, because the run is over. */
  async shutDown(graceMs: number, message?: number): Promise<void> {
    if (!this.isAlive || this.fate) return;
    if (this.frozenAt !== undefined) this.wake();
    this.fate = message === undefined ? 'done' : 'shutdown';
    this.tell('SIGTERM', message);
    this.tellEach((consumer) => ({ type: 'consumer-stopping', consumer, ...(message && { message }) }));
    await this.group.shutDown(graceMs);
  }

  /** The run has no more use for it. */
  discard(): Promise<void> {
    this.fate ??= 'done';
    return this.group.kill();
  }

  private noteEnd(end: CommandEnd): void {
    this.end = end;
    this.context.emit({ type: 'instance-ended', instance: this.number, ...end });
    if (!this.fate)
      this.context.log.add('acklab', `Instance ${this.number} ended with ${commandEndText(end)}.`);
    if (this.fate !== 'crash') this.tellEach((consumer) => ({ type: 'consumer-stopped', consumer }));
    for (const { membership } of this.consumers) membership.isDead = true;
  }

  private tell(signal: Signal, message?: number): void {
    this.context.emit({
      type: 'instance-signalled',
      instance: this.number,
      signal,
      ...(message && { message }),
    });
    this.context.log.add('acklab', `Sent ${signal} to instance ${this.number}.`);
  }

  private tellEach(eventOf: (consumer: number) => Parameters<Emit>[0]): void {
    for (const { number, place } of this.consumers) if (place) this.context.emit(eventOf(number));
  }
}
