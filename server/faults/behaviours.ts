import type { FaultKind } from '@/lib/core/faults/catalogue';
import type { Fault } from '@/lib/core/scenario/types';
import { abortTransaction } from './abort-transaction';
import { addConsumer } from './add-consumer';
import { crashConsumer } from './crash-consumer';
import { crashLeader } from './crash-leader';
import { crashProducer } from './crash-producer';
import { delayAck } from './delay-ack';
import { delayRequest } from './delay-request';
import type { Disturbances } from './disturbances';
import { failAfterWrite } from './fail-after-write';
import { failBooking } from './fail-booking';
import type { FaultBehaviour, Strike } from './fault';
import { loseAck } from './lose-ack';
import { loseRequest } from './lose-request';
import { outage } from './outage';
import { pauseConsumer } from './pause-consumer';
import { reject } from './reject';
import { removeConsumer } from './remove-consumer';
import { slowBooking } from './slow-booking';
import { stallReplication } from './stall-replication';
import { stopFollowers } from './stop-followers';
import { zombieProducer } from './zombie-producer';

const BEHAVIOURS: { [Kind in FaultKind]: FaultBehaviour<Kind> } = {
  'lose-request': loseRequest,
  'lose-ack': loseAck,
  'delay-request': delayRequest,
  'delay-ack': delayAck,
  reject,
  'fail-after-write': failAfterWrite,
  outage,
  'crash-producer': crashProducer,
  'zombie-producer': zombieProducer,
  'abort-transaction': abortTransaction,
  'crash-consumer': crashConsumer,
  'pause-consumer': pauseConsumer,
  'slow-booking': slowBooking,
  'fail-booking': failBooking,
  'add-consumer': addConsumer,
  'remove-consumer': removeConsumer,
  'crash-leader': crashLeader,
  'stall-replication': stallReplication,
  'stop-followers': stopFollowers,
};

export function strikeOf(fault: Fault, context: Disturbances): Strike {
  return (BEHAVIOURS[fault.kind] as FaultBehaviour<FaultKind>)(fault, context);
}
