# A race, so it has no `expect`. On the simulated clock, this seed shows it.
version: 1
seed: 1
title: After a cut connection, writes go to a broker that never led their partition
topic: { partitions: 6 }
application: { messages: 9, batchSize: 3, keys: 0, awaitEachSend: false }
network: { latencyMs: 50 }
faults:
  - { kind: reject, message: 1, error: NOT_ENOUGH_REPLICAS }
  - { kind: lose-ack, message: 9, holdMs: 30 }
