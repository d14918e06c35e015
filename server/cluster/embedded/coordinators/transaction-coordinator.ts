import { ERROR_CODES } from '@/lib/core/kafka/errors';
import type { Cancel } from '@/server/runtime/clock';
import type { Marker } from '@/server/wire/record-batch';
import type { Waits } from '../waits';
import type { StateLog } from './state-log';
import {
  type Claim,
  identityAfter,
  includesPartition,
  isEnding,
  LAST_EPOCH,
  type MarkerTarget,
  type PartitionName,
  type ProducerIdentity,
  type Transaction,
  wasUsedUp,
} from './transaction';

const { NONE, CONCURRENT_TRANSACTIONS, INVALID_PRODUCER_ID_MAPPING, INVALID_TXN_STATE, PRODUCER_FENCED } =
  ERROR_CODES;

interface Services {
  waits: Waits;
  newProducerId(): number;
  /** Undefined for a partition whose topic is gone. */
  markerTarget(name: PartitionName): MarkerTarget | undefined;
}

type Grant = { errorCode: number } & Partial<ProducerIdentity>;

/**
 * Both of Kafka's transaction protocols. In the classic one (KIP-98), a commit or an abort leaves the epoch as it is, so a
 * late one can end the next transaction. Protocol 2 (KIP-890) raises the epoch each time. Each request picks its own.
 */
export class TransactionCoordinator {
  /** Unlike the log's own values, these change only once a write has been acknowledged. */
  private readonly transactions = new Map<string, Transaction>();
  private readonly writing = new Set<string>();
  private readonly timeouts = new Map<string, Cancel>();
  /** Ids whose marker a partition has refused for good. */
  private readonly stuck = new Set<string>();

  constructor(
    private readonly log: StateLog<Transaction>,
    private readonly services: Services,
  ) {
    for (const [id, transaction] of log.values) this.enter(id, transaction);
  }

  describe(id: string): Transaction | undefined {
    return this.transactions.get(id);
  }

  list(): [id: string, transaction: Transaction][] {
    return [...this.transactions];
  }

  isBusy(id: string): boolean {
    const transaction = this.transactions.get(id);
    return this.writing.has(id) || (transaction !== undefined && isEnding(transaction));
  }

  get isIdle(): boolean {
    return [...this.transactions.keys()].every((id) => !this.isBusy(id));
  }

  /** Whether ending this id's transaction needs a leader or a replica that is not there. */
  isBlocked(id: string): boolean {
    const partitions = this.transactions.get(id)?.partitions ?? [];
    return this.stuck.has(id) || !this.log.isWritable || !partitions.every((name) => this.takesMarkers(name));
  }

  /** `claimed` is who the producer believes to be, if it only wants its epoch bumped. */
  async initProducerId(id: string, timeoutMs: number, claimed?: ProducerIdentity): Promise<Grant> {
    const known = this.transactions.get(id);
    if (this.writing.has(id)) return { errorCode: CONCURRENT_TRANSACTIONS };
    if (known && claimed && claimed.producerId !== known.producerId && !wasUsedUp(claimed, known))
      return { errorCode: PRODUCER_FENCED };
    if (known && isEnding(known)) return { errorCode: CONCURRENT_TRANSACTIONS };
    if (known?.state === 'Ongoing')
      return { errorCode: (await this.abortUnasked(id, known)) || CONCURRENT_TRANSACTIONS };

    const identity = this.nextIdentity(known, claimed);
    if (!identity) return { errorCode: PRODUCER_FENCED };
    const errorCode = await this.store(id, {
      previousProducerId:
        known?.producerId === identity.producerId ? known.previousProducerId : known?.producerId,
      ...identity,
      state: 'Empty',
      timeoutMs,
      startedAt: -1,
      partitions: [],
    });
    return errorCode ? { errorCode } : { errorCode, ...identity };
  }

  async addPartitions(claim: Claim, added: PartitionName[]): Promise<number> {
    if (this.writing.has(claim.transactionalId)) return CONCURRENT_TRANSACTIONS;
    const transaction = this.claimed(claim);
    if (typeof transaction === 'number') return transaction;
    if (isEnding(transaction)) return CONCURRENT_TRANSACTIONS;
    const partitions = [...transaction.partitions];
    for (const name of added) if (!includesPartition(partitions, name)) partitions.push(name);
    const isOngoing = transaction.state === 'Ongoing';
    if (isOngoing && partitions.length === transaction.partitions.length) return NONE;
    const startedAt = isOngoing ? transaction.startedAt : this.log.timers.now();
    return this.store(claim.transactionalId, { ...transaction, state: 'Ongoing', startedAt, partitions });
  }

  /** A leader's question before it opens a transaction in its log. */
  verify(claim: Claim, name: PartitionName): number {
    const transaction = this.claimed(claim);
    if (typeof transaction === 'number') return transaction;
    if (isEnding(transaction)) return CONCURRENT_TRANSACTIONS;
    return includesPartition(transaction.partitions, name) ? NONE : ERROR_CODES.TRANSACTION_ABORTABLE;
  }

  /** The classic protocol. It succeeds once the decision is stored, and the markers follow. */
  async end(claim: Claim, commit: boolean): Promise<number> {
    const transaction = this.claimed(claim);
    if (typeof transaction === 'number') return transaction;
    const prepared = commit ? 'PrepareCommit' : 'PrepareAbort';
    if (this.writing.has(claim.transactionalId) || transaction.state === prepared)
      return CONCURRENT_TRANSACTIONS;
    if (transaction.state === 'Ongoing')
      return this.store(claim.transactionalId, { ...transaction, state: prepared });
    return transaction.state === (commit ? 'CompleteCommit' : 'CompleteAbort') ? NONE : INVALID_TXN_STATE;
  }

  /** Protocol 2. It gives the identity for the next transaction, also to a repeat, which still has the old one. */
  async endAndBump(claim: Claim, commit: boolean): Promise<Grant> {
    const id = claim.transactionalId;
    const transaction = this.transactions.get(id);
    if (id === '') return { errorCode: ERROR_CODES.INVALID_REQUEST };
    if (!transaction) return { errorCode: INVALID_PRODUCER_ID_MAPPING };
    if (this.writing.has(id)) return { errorCode: CONCURRENT_TRANSACTIONS };
    const { state, producerId, producerEpoch } = transaction;
    const repeatsLast = wasUsedUp(claim, transaction) && producerEpoch === 0;
    if (claim.producerId !== producerId && !repeatsLast) return { errorCode: INVALID_PRODUCER_ID_MAPPING };
    if (
      state !== 'Empty' &&
      state !== 'Ongoing' &&
      (repeatsLast || claim.producerEpoch + 1 === producerEpoch)
    ) {
      if (commit !== state.endsWith('Commit')) return { errorCode: INVALID_TXN_STATE };
      return isEnding(transaction)
        ? { errorCode: CONCURRENT_TRANSACTIONS }
        : { errorCode: NONE, producerId, producerEpoch };
    }
    if (claim.producerEpoch !== producerEpoch || isEnding(transaction)) return { errorCode: PRODUCER_FENCED };
    // A producer cannot know whether a write that failed has begun its transaction, so it may always abort.
    if (commit && state !== 'Ongoing') return { errorCode: INVALID_TXN_STATE };
    const prepared = this.bumped(transaction, commit ? 'PrepareCommit' : 'PrepareAbort');
    const errorCode = await this.store(id, prepared);
    return errorCode ? { errorCode } : { errorCode, ...identityAfter(prepared) };
  }

  /** The claim's transaction, or the error code that refuses it. */
  private claimed({ transactionalId, producerId, producerEpoch }: Claim): Transaction | number {
    if (transactionalId === '') return ERROR_CODES.INVALID_REQUEST;
    const transaction = this.transactions.get(transactionalId);
    if (transaction?.producerId !== producerId) return INVALID_PRODUCER_ID_MAPPING;
    return transaction.producerEpoch === producerEpoch ? transaction : PRODUCER_FENCED;
  }

  private nextIdentity(
    known: Transaction | undefined,
    claimed: ProducerIdentity | undefined,
  ): (ProducerIdentity & { previousEpoch: number }) | null {
    if (known && claimed && claimed.producerEpoch !== known.producerEpoch) {
      const { producerId, producerEpoch, previousEpoch } = known;
      return claimed.producerEpoch === previousEpoch ? { producerId, producerEpoch, previousEpoch } : null;
    }
    if (!known || known.producerEpoch >= LAST_EPOCH) {
      return { producerId: this.services.newProducerId(), producerEpoch: 0, previousEpoch: -1 };
    }
    const previousEpoch = claimed?.producerEpoch ?? -1;
    return { producerId: known.producerId, producerEpoch: known.producerEpoch + 1, previousEpoch };
  }

  /** For a successor or a time-out. The higher epoch fences the producer, whichever protocol it speaks. */
  private abortUnasked(id: string, transaction: Transaction): Promise<number> {
    return this.store(id, this.bumped(transaction, 'PrepareAbort'));
  }

  /** The markers carry the higher epoch to the partitions. */
  private bumped(transaction: Transaction, state: Transaction['state']): Transaction {
    const previousEpoch = transaction.producerEpoch;
    return {
      ...transaction,
      state,
      producerEpoch: previousEpoch + 1,
      previousEpoch,
      nextProducerId: previousEpoch >= LAST_EPOCH ? this.services.newProducerId() : undefined,
      startedAt: transaction.state === 'Ongoing' ? transaction.startedAt : this.log.timers.now(),
    };
  }

  private async store(id: string, transaction: Transaction): Promise<number> {
    this.writing.add(id);
    const errorCode = await this.log.write([[id, transaction]], transaction.timeoutMs);
    this.writing.delete(id);
    if (errorCode === NONE) this.enter(id, transaction);
    this.services.waits.changed();
    return errorCode;
  }

  private enter(id: string, transaction: Transaction): void {
    const { timers } = this.log;
    const { fail } = this.services.waits;
    this.transactions.set(id, transaction);
    this.timeouts.get(id)?.();
    if (isEnding(transaction)) this.complete(id, transaction).catch(fail);
    if (transaction.state !== 'Ongoing') return;
    const timeOut = (): Promise<void> =>
      this.insist(id, transaction, () => this.abortUnasked(id, transaction)).catch(fail);
    this.timeouts.set(
      id,
      timers.after(transaction.startedAt + transaction.timeoutMs - timers.now(), timeOut),
    );
  }

  private async complete(id: string, transaction: Transaction): Promise<void> {
    const { producerId, producerEpoch, partitions } = transaction;
    const commit = transaction.state === 'PrepareCommit';
    const marker = { producerId, producerEpoch, commit, coordinatorEpoch: this.log.epoch };
    const written = await Promise.all(partitions.map((name) => this.deliver(marker, name)));
    if (written.includes(false)) {
      this.stuck.add(id);
      this.services.waits.changed();
      return;
    }
    const completed: Transaction = {
      ...transaction,
      ...identityAfter(transaction),
      state: commit ? 'CompleteCommit' : 'CompleteAbort',
      partitions: [],
      nextProducerId: undefined,
      previousProducerId:
        transaction.nextProducerId === undefined ? transaction.previousProducerId : producerId,
    };
    await this.insist(id, transaction, () => this.store(id, completed));
  }

  private async deliver(marker: Marker, name: PartitionName): Promise<boolean> {
    for (;;) {
      await this.services.waits.until(() => this.log.isOver || this.takesMarkers(name));
      if (this.log.isOver) return false;
      const errorCode = (await this.services.markerTarget(name)?.writeMarker(marker)) ?? NONE;
      if (errorCode === NONE || errorCode === ERROR_CODES.INVALID_PRODUCER_EPOCH) return errorCode === NONE;
    }
  }

  private takesMarkers(name: PartitionName): boolean {
    return this.services.markerTarget(name)?.isWritable ?? true;
  }

  /** Repeats a write of the coordinator's own until the id has left the state `from`. */
  private async insist(id: string, from: Transaction, write: () => Promise<number>): Promise<void> {
    const isDue = (): boolean => !this.log.isOver && this.transactions.get(id) === from;
    const isPossible = (): boolean => this.log.isWritable && !this.writing.has(id);
    while (isDue()) {
      if (isPossible()) await write();
      else await this.services.waits.until(() => !isDue() || isPossible());
    }
  }
}
