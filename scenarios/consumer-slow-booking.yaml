version: 1
title: A booking outlasts max.poll.interval.ms, and its poll is read again
client: java
consumer: {commit: batch, start: after-producer, max.poll.interval.ms: 1500}
faults:
- {kind: slow-booking, message: 4, ms: 2500}
expect:
  log: {}
  ledger:
    duplicated: [4]
clients:
  java:
    consumer: {max.poll.records: 2}
    expect:
      log: {}
      ledger:
        duplicated: [3, 4]
