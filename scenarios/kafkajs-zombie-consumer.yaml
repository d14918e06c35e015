version: 1
title: KafkaJS lets a member that has lost its partition commit a transaction
consumer: {commit: transaction, start: after-producer, heartbeat.interval.ms: 200}
faults:
- {kind: pause-consumer, message: 10}
expect:
  log: {}
  output:
    duplicated: [10]
  ledger:
    duplicated: [10]
clients:
  java: &fenced
    expect:
      log: {}
      output: {}
      ledger:
        duplicated: [10]
  librdkafka: *fenced
