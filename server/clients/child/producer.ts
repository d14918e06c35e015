import type { Properties } from '@/lib/core/clients/types';
import type { Producer } from '@/server/clients/driver';
import { SeededPartitioner } from '@/server/clients/partitioner';
import type { Caller } from './protocol';

export function childProducer(call: Caller, config: Properties, seed: number): Producer {
  const partitioner = new SeededPartitioner(seed);
  const partitionCounts = new Map<string, number | null>();
  return {
    connect: async (topic) => {
      await call({ call: 'producer', config });
      if (topic) partitionCounts.set(topic, await call<number | null>({ call: 'metadata', topic }));
      if (config['transactional.id']) await call({ call: 'initTransactions' });
    },
    // The library has one buffer, which keeps the order of its sends.
    takeTurn: async () => undefined,
    partitionOf: async (key, index, partitions) => partitioner.predict(key, index, partitions),
    begin: () => call({ call: 'begin' }),
    send: (topic, records) => {
      const partitions = partitionCounts.get(topic);
      const placed = records.map((record) =>
        partitions && (record.key ?? record.partition ?? null) === null
          ? { ...record, partition: partitioner.next(partitions) }
          : record,
      );
      return call({ call: 'send', topic, records: placed });
    },
    sendOffset: (_group, topic, next) => call({ call: 'sendOffsets', topic, offsets: [next] }),
    commit: () => call({ call: 'commit' }),
    abort: () => call({ call: 'abort' }),
  };
}
