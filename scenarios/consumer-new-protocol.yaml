version: 1
title: With the consumer protocol too, a frozen member books what its heir has booked
client: java
consumer: {group.protocol: consumer, start: after-producer}
faults:
- {kind: pause-consumer, message: 4}
expect:
  log: {}
  ledger:
    duplicated: [4]
