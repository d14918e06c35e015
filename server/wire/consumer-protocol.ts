import { ConsumerProtocolAssignment } from './generated/consumer-protocol-assignment';
import { ConsumerProtocolSubscription } from './generated/consumer-protocol-subscription';
import { Reader } from './reader';
import type { Field } from './schema';
import { unlessMalformed } from './wire-error';
import { Writer } from './writer';

// What consumers put into the opaque bytes of a classic group's JoinGroup and SyncGroup. Each begins with its version.

export const CONSUMER_PROTOCOL_TYPE = 'consumer';
/** A later version only adds fields at the end. */
const LAST_VERSION = 3;

type Subscription = typeof ConsumerProtocolSubscription.fallback;
type Assignment = typeof ConsumerProtocolAssignment.fallback;

function read<Value>({ codec }: Field<Value>, bytes: Buffer): (Value & { version: number }) | null {
  return unlessMalformed(() => {
    const reader = new Reader(bytes);
    const version = Math.max(0, Math.min(reader.int16(), LAST_VERSION));
    return { ...codec.read(reader, { version, flexible: false }), version };
  });
}

function write<Value>({ codec }: Field<Value>, version: number, value: Partial<Value>): Buffer {
  const writer = new Writer().int16(version);
  codec.write(writer, value as Value, { version, flexible: false });
  return writer.finish();
}

/** These two give null for other bytes. */
export const readSubscription = (bytes: Buffer): (Subscription & { version: number }) | null =>
  read(ConsumerProtocolSubscription, bytes);
export const readAssignment = (bytes: Buffer): Assignment | null => read(ConsumerProtocolAssignment, bytes);

export const writeSubscription = (version: number, subscription: Partial<Subscription>): Buffer =>
  write(ConsumerProtocolSubscription, version, subscription);
export const writeAssignment = (version: number, assignment: Partial<Assignment>): Buffer =>
  write(ConsumerProtocolAssignment, version, assignment);
