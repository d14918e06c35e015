import type { Caller, Origin, WirePartition } from '@/server/proxy/readers/reader';
import { partitionKey } from '@/server/wire/topics';
import type { Consumer } from './consumer';

/**
 * Finds the consumer behind a request. A Fetch names no group, a transaction's offsets come from a producer, and
 * several clients may go by their library's default client id.
 */
export class Roster {
  readonly all: Consumer[] = [];
  /** By connection and partition. */
  private readonly fetchers = new Map<string, Consumer>();

  constructor(private readonly create: (number: number, instance: number, origin: Origin) => Consumer) {}

  of(instance: number): Consumer[] {
    return this.all.filter((consumer) => consumer.instance === instance);
  }

  member(instance: number, caller: Caller): Consumer {
    const own = this.of(instance).filter(({ group }) => group === caller.groupId);
    const consumer =
      this.byMemberId(caller) ??
      own.find(({ connection }) => connection === caller.connection) ??
      own.find(
        ({ clientId, membership }) => clientId === caller.clientId && membership.state === 'outside',
      ) ??
      this.add(instance, caller);
    return Object.assign(consumer, { group: caller.groupId, connection: caller.connection });
  }

  committer(instance: number, caller: Caller, partitions: WirePartition[]): Consumer {
    const readers = this.of(instance).filter(({ readings }) =>
      partitions.some((one) => readings.has(partitionKey(one))),
    );
    const inGroup = readers.filter(({ group }) => group === caller.groupId);
    const consumer =
      this.byMemberId(caller) ??
      inGroup.find(({ owned }) => partitions.some((one) => owned.has(partitionKey(one)))) ??
      inGroup.at(-1) ??
      readers.findLast(({ group }) => group === null) ??
      this.add(instance, caller);
    return Object.assign(consumer, { group: caller.groupId });
  }

  fetcher(instance: number, origin: Origin, partition: WirePartition): Consumer {
    const [key, line] = [partitionKey(partition), `${origin.connection} ${partitionKey(partition)}`];
    const namesakes = this.of(instance).filter(({ clientId }) => clientId === origin.clientId);
    const owners = namesakes.filter(({ owned }) => owned.has(key));
    const known = this.fetchers.get(line);
    if (known && (owners.length === 0 || owners.includes(known))) return known;
    const consumer =
      owners.find(({ readings }) => !readings.has(key)) ??
      owners[0] ??
      namesakes.find(({ membership }) => !membership.memberId) ??
      this.add(instance, origin);
    this.fetchers.set(line, consumer);
    return consumer;
  }

  assign(owner: Consumer, partitions: WirePartition[]): void {
    owner.owned = new Set(partitions.map(partitionKey));
    for (const other of this.of(owner.instance))
      if (other !== owner && other.group === owner.group)
        for (const key of owner.owned) other.owned.delete(key);
  }

  private byMemberId({ groupId, memberId }: Caller): Consumer | undefined {
    if (!memberId) return undefined;
    return this.all.findLast(
      ({ group, membership }) => group === groupId && membership.memberId === memberId,
    );
  }

  private add(instance: number, origin: Origin): Consumer {
    const consumer = this.create(this.all.length + 1, instance, origin);
    this.all.push(consumer);
    return consumer;
  }
}
