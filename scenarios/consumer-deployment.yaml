version: 1
title: Members that come and go in good order book each transfer once
topic: {partitions: 3}
application: {keys: 0}
consumer: {members: 2, bookingMs: 50, start: after-producer, heartbeat.interval.ms: 200, partition.assignment.strategy: roundrobin}
faults:
- {kind: add-consumer, message: 2}
- {kind: remove-consumer, message: 6}
expect:
  log: {}
  ledger: {}
