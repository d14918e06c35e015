version: 1
title: The retry of a message without a key goes to another partition
topic: { partitions: 2 }
application: { messages: 1, keys: 0 }
faults:
  - { kind: fail-after-write, message: 1, error: REQUEST_TIMED_OUT }
expect:
  log: { duplicated: [1] }
