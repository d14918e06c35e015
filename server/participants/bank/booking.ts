import pLimit, { type LimitFunction } from 'p-limit';
import { isRefusalByGroup } from '@/lib/core/kafka/errors';
import type { ConsumerSettings } from '@/lib/core/scenario/types';
import {
  type ClientRecord,
  type Consumer,
  Crashed,
  errorNameOf,
  type Position,
  type Producer,
} from '@/server/clients/driver';
import type { RunNames } from '@/server/cluster/cluster';
import { DoneBefore } from './done-before';
import type { Delivered } from './ledger';

export type BookingOutcome = 'booked' | 'skip' | 'dead-letter';

export interface Clients {
  consumer: Consumer;
  producer: Producer;
}

export interface Job {
  record: Delivered;
  content: ClientRecord;
  clients: Clients;
  /** It rises with each failover of the process. */
  stint: number;
}

/** The process, and the world outside Kafka. Each call waits while the process is frozen, and throws once it is dead. */
export interface BookingContext {
  settings: ConsumerSettings;
  names: RunNames;
  proceed(): Promise<void>;
  /** Before anything is done with a record. */
  arrive(record: Delivered): Promise<void>;
  book(record: Delivered): Promise<BookingOutcome>;
  /** Between booking and committing, in whichever order they come. */
  between(record: Delivered): Promise<void>;
  finished(record: Delivered): void;
  /** The group has refused its commit. */
  refused(record: Delivered, error: string): Promise<void>;
  awaitMarkers(): Promise<void>;
  changed(): void;
  fail(error: unknown): void;
}

const after = ({ partition, offset }: Position): Position => ({ partition, offset: offset + 1 });

/** Books, writes and commits in the order that `commit` names, for one process. */
export class Booking {
  /** The record that was under way may be committed already, and would then never come again. */
  resumeAt: Position | undefined;
  private readonly doneBefore = new DoneBefore();
  private readonly notBooked = new Map<number, BookingOutcome>();
  private readonly workers: LimitFunction | undefined;
  /** KafkaJS mixes up the sequence numbers of sends that overlap, and that would pass for the group's doing. */
  private readonly oneWriteAtATime = pLimit(1);
  private readonly inBackground = new Set<Promise<void>>();
  /** What the workers could not write, because their client had given up. */
  private readonly unwritten: Job[] = [];
  /** The last record of each partition that the present poll has returned. */
  private polled = new Map<number, Job>();

  constructor(private readonly context: BookingContext) {
    const { workers } = context.settings;
    this.workers = workers > 1 ? pLimit(workers) : undefined;
  }

  /** How much the workers have not finished. */
  get backlog(): number {
    return this.inBackground.size;
  }

  beginPoll(): void {
    this.polled = new Map();
  }

  /** With workers, it resolves once they have the record. */
  async handle(job: Job): Promise<void> {
    const { context, workers } = this;
    const { commit } = context.settings;
    if (!workers) await context.arrive(job.record);
    if (commit === 'transaction') return this.inTransaction(job);
    if (commit === 'before') {
      this.resumeAt = job.record;
      if (!(await this.commitOrGoBack([job], job.record))) {
        this.resumeAt = undefined;
        return;
      }
    }
    if (workers) this.runInBackground(workers(() => this.work(job)));
    else await this.work(job);
    this.resumeAt = undefined;
    if (commit === 'batch') this.polled.set(job.record.partition, job);
  }

  /** With workers, the commit waits for all that they have been given so far, and the consumer does not. */
  async endPoll(): Promise<void> {
    const jobs = [...this.polled.values()];
    this.beginPoll();
    if (jobs.length === 0) return;
    if (this.workers) this.runInBackground(Promise.all(this.inBackground).then(() => this.commitAside(jobs)));
    else await this.commitOrGoBack(jobs);
  }

  async finishWrites(producer: Producer): Promise<void> {
    for (let job = this.unwritten[0]; job; job = this.unwritten[0]) {
      await this.writeOnce({ ...job, clients: { ...job.clients, producer } });
      this.unwritten.shift();
    }
  }

  private async work(job: Job): Promise<void> {
    const { context, workers } = this;
    const { commit } = context.settings;
    if (workers) await context.arrive(job.record);
    if (commit === 'before') await this.between(job);
    await this.book(job);
    if (workers) await this.writeOnce(job).catch(() => this.unwritten.push(job));
    else await this.writeOnce(job);
    if (commit !== 'before') await this.between(job);
    if (commit === 'after') await (workers ? this.commitAside([job]) : this.commitOrGoBack([job]));
    context.finished(job.record);
  }

  private async inTransaction(job: Job): Promise<void> {
    const { context } = this;
    const { record, clients } = job;
    await context.awaitMarkers();
    await clients.producer.begin();
    await this.book(job);
    await this.write(job);
    await this.between(job);
    try {
      await clients.producer.sendOffset(context.names.group, context.names.input, after(record));
      await clients.producer.commit();
      context.finished(record);
    } catch (error) {
      await this.noteRefusal(job, error);
      await clients.producer.abort();
      await clients.consumer.goBack(error, record);
    }
  }

  private book({ record, stint }: Job): Promise<void> {
    return this.doneBefore.unlessDone('book', record, stint, async () => {
      const outcome = await this.context.book(record);
      if (outcome === 'booked') this.notBooked.delete(record.message);
      else this.notBooked.set(record.message, outcome);
    });
  }

  private between({ record, stint }: Job): Promise<void> {
    return this.doneBefore.unlessDone('between', record, stint, () => this.context.between(record));
  }

  private writeOnce(job: Job): Promise<void> {
    return this.doneBefore.unlessDone('write', job.record, job.stint, () => this.write(job));
  }

  private async write({ record, content, clients: { producer } }: Job): Promise<void> {
    const { settings, names, proceed } = this.context;
    const outcome = this.notBooked.get(record.message) ?? 'booked';
    if (outcome === 'skip' || (outcome === 'booked' && !settings.output)) return;
    await this.oneWriteAtATime(async () => {
      await proceed();
      await producer.send(outcome === 'booked' ? names.output : names.deadLetter, [content]);
    });
  }

  /** Resolves with the error, if the group refused it. The jobs are of one client. */
  private async commit([job, ...others]: Job[]): Promise<unknown> {
    if (!job) return undefined;
    await this.context.proceed();
    try {
      await job.clients.consumer.commit([job, ...others].map(({ record }) => after(record)));
      return undefined;
    } catch (error) {
      await this.noteRefusal(job, error);
      return error;
    }
  }

  private async commitOrGoBack(jobs: Job[], again?: Position): Promise<boolean> {
    const refusal = await this.commit(jobs);
    if (refusal) await jobs[0]?.clients.consumer.goBack(refusal, again);
    return !refusal;
  }

  /** A worker cannot steer the consumer. Whatever becomes of its commit, a later one makes up for it. */
  private async commitAside(jobs: Job[]): Promise<void> {
    await this.commit(jobs).catch(() => undefined);
  }

  /** Throws any other error on. */
  private async noteRefusal({ record }: Job, error: unknown): Promise<void> {
    if (!isRefusalByGroup(errorNameOf(error))) throw error;
    await this.context.refused(record, errorNameOf(error));
  }

  private runInBackground(work: Promise<void>): void {
    const tracked = work
      .catch((error: unknown) => error instanceof Crashed || this.context.fail(error))
      .then(() => {
        this.inBackground.delete(tracked);
        this.context.changed();
      });
    this.inBackground.add(tracked);
  }
}
