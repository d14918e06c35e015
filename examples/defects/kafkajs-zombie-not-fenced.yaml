version: 1
title: A member that has lost its partition still commits its transaction
application: { messages: 1 }
consumer: { commit: transaction, heartbeat.interval.ms: 200 }
faults:
  - { kind: pause-consumer, message: 1 }
expect:
  log: {}
  output: { duplicated: [1] }
  ledger: { duplicated: [1] }
