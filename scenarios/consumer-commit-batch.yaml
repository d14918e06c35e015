version: 1
title: 'Commit after each poll: a crash repeats what that poll returned'
consumer: {commit: batch, start: after-producer}
faults:
- {kind: crash-consumer, message: 4}
expect:
  log: {}
  ledger:
    duplicated: [1, 2, 3, 4]
clients:
  librdkafka:
    expect:
      log: {}
      ledger:
        duplicated: [4]
