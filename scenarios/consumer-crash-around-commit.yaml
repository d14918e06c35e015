version: 1
title: A crash books twice only if the commit was not stored
consumer: {commit: after}
faults:
- {kind: crash-consumer, message: 4, when: before-commit}
- {kind: crash-consumer, message: 7, when: after-commit}
expect:
  log: {}
  ledger:
    duplicated: [4]
