version: 1
title: A frozen member wakes, and books what its heir has booked
consumer: {start: after-producer, session.timeout.ms: 6000, heartbeat.interval.ms: 200}
faults:
- {kind: pause-consumer, message: 2, ms: 100}
- {kind: pause-consumer, message: 4}
expect:
  log: {}
  ledger:
    duplicated: [4]
