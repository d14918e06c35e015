version: 1
title: The broker drops a new message that has the sequence number of an old one
topic: { partitions: 2 }
producer: { enable.idempotence: true }
application: { messages: 2, keys: 0 }
faults:
  - { kind: fail-after-write, message: 1, error: REQUEST_TIMED_OUT }
expect:
  log: { lost: [2], duplicated: [1] }
