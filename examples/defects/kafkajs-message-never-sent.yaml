version: 1
title: send() succeeds for a message that no broker has acknowledged
topic: { partitions: 2 }
application: { messages: 3, batchSize: 3, keys: 0 }
faults:
  - { kind: lose-request, message: 1 }
expect:
  log: { lost: [1, 3], duplicated: [2] }
