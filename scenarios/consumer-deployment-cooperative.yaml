version: 1
title: A cooperative rebalance moves only the partitions that must move
client: java
topic: {partitions: 3}
application: {keys: 0}
consumer: {members: 2, bookingMs: 50, start: after-producer, heartbeat.interval.ms: 200, partition.assignment.strategy: cooperative-sticky, deduplicate: true}
faults:
- {kind: add-consumer, message: 2}
- {kind: remove-consumer, message: 6}
expect:
  log: {}
  ledger: {}
