import { ERROR_CODES } from '@/lib/core/kafka/errors';
import type { Clock } from '@/server/runtime/clock';
import { COORDINATOR_REPLICAS } from '../placement';
import { Seat } from './coordinators/seat';
import {
  type Claim,
  type MarkerTarget,
  OFFSETS_PARTITION,
  type PartitionName,
  type Transaction,
} from './coordinators/transaction';
import { TransactionCoordinator } from './coordinators/transaction-coordinator';
import { GroupCoordinator } from './groups/group-coordinator';
import type { GroupOffset, GroupRecord } from './groups/stored';
import { Brokers } from './replication/brokers';
import { Controller } from './replication/controller';
import { SETTINGS } from './settings';
import { Waits } from './waits';

/** Far from the epochs and sequences that it is shown beside. */
const FIRST_PRODUCER_ID = 1000;

const OFFSETS_CONFIGS = new Map([
  ['cleanup.policy', 'compact'],
  ['min.insync.replicas', String(SETTINGS.groupLogMinIsr)],
]);

const NO_GROUP_COORDINATOR: MarkerTarget = {
  isWritable: false,
  writeMarker: () => Promise.resolve(ERROR_CODES.NOT_LEADER_OR_FOLLOWER),
};

/** `errorCode` is undefined while there is no coordinator. */
function forLeader(errorCode: number = ERROR_CODES.COORDINATOR_NOT_AVAILABLE): number {
  if (errorCode === ERROR_CODES.NOT_COORDINATOR) return ERROR_CODES.COORDINATOR_NOT_AVAILABLE;
  return errorCode === ERROR_CODES.PRODUCER_FENCED ? ERROR_CODES.INVALID_PRODUCER_EPOCH : errorCode;
}

/** Three brokers and their coordinators, without any socket. */
export class ClusterState {
  readonly brokers = new Brokers();
  readonly waits: Waits;
  readonly controller: Controller;
  readonly groups: Seat<GroupRecord, GroupCoordinator>;
  readonly transactions: Seat<Transaction, TransactionCoordinator>;
  readonly offsetListeners: ((offset: GroupOffset) => void)[] = [];
  private nextProducerId = FIRST_PRODUCER_ID;

  constructor(readonly clock: Clock) {
    const waits = new Waits(clock);
    this.waits = waits;
    this.controller = new Controller({ brokers: this.brokers, clock, waits });
    const onOffset = (offset: GroupOffset): void => {
      for (const listener of this.offsetListeners) listener(offset);
    };
    this.groups = new Seat(
      this.controller.createInternalPartition(COORDINATOR_REPLICAS.groups, SETTINGS.groupLogMinIsr),
      clock,
      (log) => new GroupCoordinator(log, { waits, controller: this.controller, onOffset }),
      (coordinator) => coordinator.resign(),
    );
    // Clients list this topic, and their patterns match it. The coordinator keeps its records to itself.
    this.controller.createTopic(OFFSETS_PARTITION.topic, [COORDINATOR_REPLICAS.groups], OFFSETS_CONFIGS);
    const { newProducerId, markerTarget } = this;
    this.transactions = new Seat(
      this.controller.createInternalPartition(
        COORDINATOR_REPLICAS.transactions,
        SETTINGS.transactionLogMinIsr,
      ),
      clock,
      (log) => new TransactionCoordinator(log, { waits, newProducerId, markerTarget }),
    );
  }

  readonly newProducerId = (): number => this.nextProducerId++;

  /** The classic protocol: a leader asks the transaction coordinator whether the producer has added its partition. */
  verify(claim: Claim, name: PartitionName): number {
    return forLeader(this.transactions.current?.verify(claim, name));
  }

  /** Protocol 2: the leader adds it, and waits a little if the last transaction is still ending. */
  async addImplicitly(claim: Claim, name: PartitionName): Promise<number> {
    const deadline = this.clock.now() + SETTINGS.implicitAddMs;
    const isFree = (): boolean => !this.transactions.current?.isBusy(claim.transactionalId);
    for (;;) {
      const errorCode = forLeader(await this.transactions.current?.addPartitions(claim, [name]));
      if (errorCode !== ERROR_CODES.CONCURRENT_TRANSACTIONS) return errorCode;
      if (!(await this.waits.until(isFree, deadline - this.clock.now()))) return errorCode;
    }
  }

  private readonly markerTarget = ({ topic, partition }: PartitionName): MarkerTarget | undefined => {
    if (topic === OFFSETS_PARTITION.topic) return this.groups.current?.offsets ?? NO_GROUP_COORDINATOR;
    return this.controller.find(topic, partition);
  };
}
