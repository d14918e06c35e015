import { ERROR_CODES } from '@/lib/core/kafka/errors';
import type { Clock } from '@/server/runtime/clock';
import { COORDINATOR_REPLICAS } from '../placement';
import { GroupCoordinator, type GroupOffset, type GroupRecord } from './coordinators/group-coordinator';
import { Seat } from './coordinators/seat';
import {
  type MarkerTarget,
  OFFSETS_PARTITION,
  type PartitionName,
  type ProducerIdentity,
  type Transaction,
} from './coordinators/transaction';
import { TransactionCoordinator } from './coordinators/transaction-coordinator';
import { Brokers } from './replication/brokers';
import { Controller } from './replication/controller';
import { SETTINGS } from './settings';
import { Waits } from './waits';

/** Far from the epochs and sequences that it is shown beside. */
const FIRST_PRODUCER_ID = 1000;

const NO_GROUP_COORDINATOR: MarkerTarget = {
  isWritable: false,
  writeMarker: () => Promise.resolve(ERROR_CODES.NOT_LEADER_OR_FOLLOWER),
};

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
      (log) => new GroupCoordinator(log, waits, onOffset),
      (coordinator) => coordinator.resign(),
    );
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

  /** Asks the transaction coordinator, wherever it is, whether the partition is part of the transaction. */
  verify(
    transactionalId: string,
    { producerId, producerEpoch }: ProducerIdentity,
    name: PartitionName,
  ): number {
    const claim = { transactionalId, producerId, producerEpoch };
    return this.transactions.current?.verify(claim, name) ?? ERROR_CODES.COORDINATOR_NOT_AVAILABLE;
  }

  private readonly markerTarget = ({ topic, partition }: PartitionName): MarkerTarget | undefined => {
    if (topic === OFFSETS_PARTITION.topic) return this.groups.current ?? NO_GROUP_COORDINATOR;
    return this.controller.find(topic, partition);
  };
}
