version: 1
title: A static member restarts without a rebalance
client: java
topic: {partitions: 3}
application: {keys: 0}
consumer: {members: 2, bookingMs: 50, start: after-producer, heartbeat.interval.ms: 200, static: true}
faults:
- {kind: remove-consumer, message: 4, ms: 300}
expect:
  log: {}
  ledger: {}
