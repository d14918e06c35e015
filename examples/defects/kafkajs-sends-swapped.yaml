# A race, so it has no `expect`. Run it with `--repeat 10` to see both outcomes.
version: 1
title: Overlapping sends leave in another order, without any fault
topic: { partitions: 3 }
application: { messages: 4, batchSize: 3, keys: 3, awaitEachSend: false }
