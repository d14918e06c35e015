# A race, so it has no `expect`. On the simulated clock, this seed shows it.
version: 1
seed: 8
title: Overlapping sends leave in another order, without any fault
topic: { partitions: 3 }
application: { messages: 4, batchSize: 3, keys: 3, awaitEachSend: false }
